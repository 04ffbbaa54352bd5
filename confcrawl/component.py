from typing import Self

from scrapy.crawler import Crawler


class Component:
    """A Scrapy extension, middleware or pipeline whose constructor takes the crawler."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
