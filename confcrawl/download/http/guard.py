"""Keeps plain requests away from private addresses. `socks.py` does the same for the browser."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Self
from urllib.parse import SplitResult
from urllib.request import getproxies_environment

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer

from confcrawl.component import Component
from confcrawl.configuration import proxy_of
from confcrawl.download.failures import PageError
from confcrawl.download.http.lookups import addresses_of
from confcrawl.model.edition import Outcome
from confcrawl.net.networks import AddressPolicy

logger = logging.getLogger(__name__)

_BEHIND_A_PROXY_SECONDS = 2.0  # such a machine may have no name service for the web at all


@dataclass(frozen=True)
class Guard:
    policy: AddressPolicy
    proxy: SplitResult | None = None

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        return cls(AddressPolicy.parse(settings["ALLOW_NETWORKS"]), proxy_of(settings))

    async def permitted_addresses(self, host: str) -> list[str]:
        """Raises PageError if there are none."""
        addresses = await addresses_of(host)
        if permitted := [address for address in addresses if self.policy.permits(address)]:
            return permitted
        raise _refusal(addresses[0])

    async def check(self, host: str) -> None:
        """Raises PageError unless the host may be asked for. A proxy may pick any of its addresses."""
        if not self.proxy:
            await self.permitted_addresses(host)
            return
        addresses = []
        with suppress(PageError):
            addresses = await addresses_of(host, _BEHIND_A_PROXY_SECONDS)
        if refused := [address for address in addresses if not self.policy.permits(address)]:
            raise _refusal(refused[0])


def _refusal(address: str) -> PageError:
    reason = f"{address} is not a public address; to crawl it, list it in CONFCRAWL_ALLOW_NETWORKS"
    return PageError(Outcome.REFUSED, reason)


class GuardMiddleware(Component):
    """Refuses a request, or a redirect hop, with a reason that the user can read."""

    def __init__(self, crawler: Crawler) -> None:
        self._guard = Guard.from_settings(crawler.settings)
        if not self._guard.proxy and getproxies_environment().keys() & {"http", "https", "all"}:
            logger.warning(
                "The proxy variables in the environment are ignored. To crawl through a proxy, set PROXY_URL."
            )

    async def process_request(self, request: Request) -> None:
        if "document" not in request.meta:
            await self._guard.check(urlparse_cached(request).hostname or "")
            if self._guard.proxy:
                request.meta["proxy"] = self._guard.proxy.geturl()


@implementer(IHostnameResolver)
class GuardedResolver:
    """Filters the very look-up that a connection uses: a name may answer otherwise the second time."""

    def __init__(self, reactor: Any, guard: Guard) -> None:
        self._reactor, self._guard = reactor, guard
        self._lookups: set[asyncio.Task[None]] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        return cls(reactor, Guard.from_settings(crawler.settings))

    def install_on_reactor(self) -> None:
        self._reactor.installNameResolver(self)

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Sequence[Any] | None = None,
        transportSemantics: str = "TCP",
    ) -> Any:
        resolution = SimpleNamespace(name=hostName)
        resolutionReceiver.resolutionBegan(resolution)
        lookup = asyncio.ensure_future(self._answer(resolutionReceiver, hostName, portNumber, addressTypes))
        self._lookups.add(lookup)
        lookup.add_done_callback(self._lookups.discard)
        return resolution

    async def _answer(self, receiver: Any, host: str, port: int, kinds: Sequence[Any] | None) -> None:
        is_proxy = self._guard.proxy and host == self._guard.proxy.hostname
        with suppress(PageError):
            for address in await (addresses_of if is_proxy else self._guard.permitted_addresses)(host):
                kind = IPv6Address if ":" in address else IPv4Address
                if kinds is None or kind in kinds:
                    receiver.addressResolved(kind("TCP", address, port))
        receiver.resolutionComplete()
