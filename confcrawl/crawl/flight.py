"""Visiting many editions at once, with a bounded number in flight so that memory stays flat."""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from urllib.parse import urlsplit

from scrapy import signals
from scrapy.crawler import Crawler

from confcrawl.crawl.systems import Systems
from confcrawl.errors import ConfcrawlError
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition
from confcrawl.net.domains import provider
from confcrawl.net.urls import is_web_address
from confcrawl.signals import run_failed

_EDITIONS_PER_HOST = 3


class Flight:
    """An edition keeps its place until it has left the pipelines."""

    def __init__(self, crawler: Crawler, visit: Callable[[Edition], Awaitable[EditionItem]]) -> None:
        self._visit, self._systems = visit, Systems(crawler)
        self._at_once = crawler.settings.getint("CONCURRENT_SITES")
        self._places = asyncio.Semaphore(self._at_once)
        self._finished: asyncio.Queue[EditionItem | BaseException] = asyncio.Queue()
        self._running: set[asyncio.Task[None]] = set()
        for signal in (signals.item_scraped, signals.item_dropped, signals.item_error):
            crawler.signals.connect(self._free_place, signal)
        crawler.signals.connect(self._abandon, run_failed)

    async def items(self, editions: Sequence[Edition]) -> AsyncIterator[EditionItem]:
        lanes = _lanes(editions)
        self._running = {
            asyncio.create_task(self._work(lanes)) for _ in range(min(self._at_once, len(editions)))
        }
        try:
            for _ in editions:
                if isinstance(result := await self._finished.get(), BaseException):
                    raise result
                yield result
        finally:
            self._abandon()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def _work(self, lanes: Iterator[Iterator[Edition]]) -> None:
        try:
            for edition in itertools.chain.from_iterable(lanes):
                await self._places.acquire()
                item = await self._visit(edition)
                if self._systems.are_to_be_asked(item):
                    self._running.add(task := asyncio.create_task(self._ask_aside(item)))
                    task.add_done_callback(self._running.discard)
                else:
                    self._finished.put_nowait(item)
        except (ConfcrawlError, asyncio.CancelledError) as error:
            self._finished.put_nowait(error)

    async def _ask_aside(self, item: EditionItem) -> None:
        """Many editions share a system's host, so one that waits for it gives its place to another."""
        self._places.release()
        try:
            item.systems = await self._systems.ask(item)
            await self._places.acquire()
            self._finished.put_nowait(item)
        except BaseException as error:
            self._finished.put_nowait(error)

    def _free_place(self) -> None:
        self._places.release()

    def _abandon(self) -> None:
        for task in self._running:
            task.cancel()


def _lanes(editions: Sequence[Edition]) -> Iterator[Iterator[Edition]]:
    """A host answers one request at a time, so more of its editions would only take other hosts' places.

    The host with the most takes longest, so it begins first.
    """
    by_host: dict[str, list[Edition]] = defaultdict(list)
    for edition in editions:
        host = is_web_address(edition.url) and (provider(edition.url) or urlsplit(edition.url).hostname)
        by_host[host or edition.id].append(edition)
    for shared in sorted(by_host.values(), key=len, reverse=True):
        yield from [iter(shared)] * min(len(shared), _EDITIONS_PER_HOST)
