"""Keeps plain requests away from private addresses. `socks.py` does the same for the browser."""

import asyncio
import socket
from collections.abc import Sequence
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.interfaces import IHostnameResolver, IResolutionReceiver
from zope.interface import implementer

from confcrawl.base.networks import AddressPolicy
from confcrawl.download.failures import PageError
from confcrawl.model.edition import Outcome


async def permitted_addresses(host: str, policy: AddressPolicy) -> list[str]:
    """The addresses of `host` that may be reached. Raises PageError if there are none."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise PageError(Outcome.UNREACHABLE, "no such host") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if permitted := [address for address in addresses if policy.permits(address)]:
        return permitted
    raise PageError(
        Outcome.REFUSED,
        f"{addresses[0]} is not a public address; to crawl it, list it in CONFCRAWL_ALLOW_NETWORKS",
    )


class GuardMiddleware:
    """Refuses a request, or a redirect hop, with a reason that the user can read."""

    def __init__(self, crawler: Crawler) -> None:
        self._policy = AddressPolicy.parse(crawler.settings["ALLOW_NETWORKS"])
        self._cleared: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        host = urlparse_cached(request).hostname or ""
        if host not in self._cleared and "document" not in request.meta:
            await permitted_addresses(host, self._policy)
            self._cleared.add(host)


@implementer(IHostnameResolver)
class GuardedResolver:
    """Filters the very look-up that a connection uses: a name may answer otherwise the second time."""

    def __init__(self, reactor: Any, policy: AddressPolicy) -> None:
        self._reactor, self._policy = reactor, policy
        self._resolver = reactor.nameResolver

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        return cls(reactor, AddressPolicy.parse(crawler.settings["ALLOW_NETWORKS"]))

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
        receiver = _FilteringReceiver(resolutionReceiver, self._policy)
        return self._resolver.resolveHostName(
            receiver, hostName, portNumber, addressTypes, transportSemantics
        )


@implementer(IResolutionReceiver)
class _FilteringReceiver:
    def __init__(self, receiver: Any, policy: AddressPolicy) -> None:
        self._receiver, self._policy = receiver, policy

    def resolutionBegan(self, resolution: Any) -> None:
        self._receiver.resolutionBegan(resolution)

    def addressResolved(self, address: Any) -> None:
        if self._policy.permits(address.host):
            self._receiver.addressResolved(address)

    def resolutionComplete(self) -> None:
        self._receiver.resolutionComplete()
