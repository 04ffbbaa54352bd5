"""Every use of Scrapy's private parts, each for something that it has no public hook for.

Nothing is set unless it exists, so a release that renames one fails at once and not in silence.
tests/test_scrapy_internals.py checks them all, and the methods of scrapy-playwright that we override.
"""

from time import monotonic
from typing import Any

from scrapy import Request, signals
from scrapy.core.downloader.contextfactory import _ScrapyClientContextFactory
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler, _LenientHTTPClientParser
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import create_looping_call

from confcrawl.component import Component

_KEEP_ALIVE_SECONDS = 10  # with Twisted's four minutes, a quick night would run out of open files
_CHECK_SECONDS = 0.2
_LONGEST_HEADER = 256 * 1024  # as in Chromium; some security policies exceed Twisted's 16 KiB


def _replace(owner: object, name: str, value: object) -> None:
    getattr(owner, name)
    setattr(owner, name, value)


def set_up_connections(handler: HTTP11DownloadHandler, certificate_policy: object) -> None:
    """The setting DOWNLOADER_CLIENTCONTEXTFACTORY could name the policy, but it is deprecated."""
    _replace(handler, "_contextFactory", certificate_policy)
    _replace(handler._pool, "cachedConnectionTimeout", _KEEP_ALIVE_SECONDS)
    _replace(_LenientHTTPClientParser, "MAX_LENGTH", _LONGEST_HEADER)


def tls_options(crawler: Crawler) -> dict[str, Any]:
    """The versions and ciphers that the DOWNLOAD_TLS settings ask for."""
    return _ScrapyClientContextFactory.from_crawler(crawler)._get_cert_options_kwargs()


def unverified_tls(hostname: bytes, port: int) -> Any:
    return _ScrapyClientContextFactory(verify_certificates=False).creatorForNetloc(hostname, port)


def raise_delay(crawler: Crawler, request: Request, seconds: float) -> None:
    """The host of this request gets at least so much rest from now on."""
    downloader = crawler.engine.downloader
    key = downloader.get_slot_key(request)
    given = downloader.per_slot_settings.get(key, {})
    if seconds > given.get("delay", crawler.settings.getfloat("DOWNLOAD_DELAY")):
        # An idle slot is dropped, and made anew from these.
        downloader.per_slot_settings[key] = given | {"delay": seconds}
        if slot := downloader.slots.get(key):
            _replace(slot, "delay", seconds)


def has_items_in_pipelines(crawler: Crawler) -> bool:
    slot = crawler.engine.scraper.slot
    return slot is not None and not slot.is_idle()


class RestBetweenRequests(Component):
    """Makes DOWNLOAD_DELAY a rest after each answer. Scrapy counts it from the request's start."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._answered, signals.response_downloaded)
        # This one follows a failure too, but only after Scrapy has looked at the host's queue.
        crawler.signals.connect(self._answered, signals.request_left_downloader)

    def _answered(self, request: Request) -> None:
        if slot := self._crawler.engine.downloader.slots.get(request.meta["download_slot"]):
            _replace(slot, "lastseen", monotonic())


class CloseWhenDrained(Component):
    """Lets a crawl stop while items are still in the pipelines.

    Scrapy waits for them, but notices that they are through only if they came from a response.
    Ours all come from `Spider.start`, so it would wait for ever.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._watch = create_looping_call(self._check)
        crawler.signals.connect(self._opened, signals.spider_opened)
        crawler.signals.connect(self._watch.stop, signals.spider_closed)

    def _opened(self) -> None:
        self._watch.start(_CHECK_SECONDS)

    def _check(self) -> None:
        slot, spider = self._crawler.engine.scraper.slot, self._crawler.spider
        if slot and spider and slot.closing and not slot.closing.called and slot.is_idle():
            slot.closing.callback(spider)
