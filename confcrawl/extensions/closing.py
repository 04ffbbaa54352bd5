"""Lets a crawl close while items are still in the pipelines.

Scrapy 2.19 waits for them, but notices that they are through only for items that came from a response.
Ours all come from `Spider.start`, so a stop at such a moment would wait for ever.
"""

from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import create_looping_call

_SECONDS = 0.2


class CloseWhenDrained:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        crawler.signals.connect(self._opened, signals.spider_opened)
        crawler.signals.connect(self._closed, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _opened(self) -> None:
        self._watch = create_looping_call(self._check)
        self._watch.start(_SECONDS)

    def _closed(self) -> None:
        self._watch.stop()

    def _check(self) -> None:
        slot, spider = self._crawler.engine.scraper.slot, self._crawler.spider
        if slot and spider and slot.closing and not slot.closing.called and slot.is_idle():
            slot.closing.callback(spider)
