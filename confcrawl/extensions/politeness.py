"""Makes DOWNLOAD_DELAY a rest between requests. Scrapy counts from one's start: a slow host gets none."""

from time import monotonic
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler


class RestBetweenRequests:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        crawler.signals.connect(self._answered, signals.response_downloaded)
        # This one follows a failure too, but only after Scrapy has looked at the host's queue.
        crawler.signals.connect(self._answered, signals.request_left_downloader)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _answered(self, request: Request) -> None:
        if slot := self._crawler.engine.downloader.slots.get(request.meta["download_slot"]):
            slot.lastseen = monotonic()
