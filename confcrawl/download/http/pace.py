"""Scrapy paces requests by their download slot, of which each host has one."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from scrapy import Request

from confcrawl.net.domains import provider


class HostSlotMiddleware:
    """A redirect inherits its request's slot, so its own host would get it unpaced, beside any others."""

    def process_request(self, request: Request) -> None:
        if request.meta.get("redirect_times"):
            request.meta.pop("download_slot", None)


class ProviderTurns:
    """A provider's hosts are one server. They share no slot, so that one's Crawl-delay slows no other."""

    def __init__(self, rest: float) -> None:
        self._rest = rest
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def turn(self, url: str) -> AsyncIterator[None]:
        if not (name := provider(url)):
            yield
            return
        await self._locks[name].acquire()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(self._rest, self._locks[name].release)
