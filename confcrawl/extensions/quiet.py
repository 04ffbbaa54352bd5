"""Keeps a site's faults out of the log, and so out of cron's mail. The summary names each of them."""

import logging
from functools import cache
from typing import Self

from scrapy.crawler import Crawler
from twisted.logger import globalLogBeginner

_ABOUT_ONE_SITE = {
    "twisted": "while verifying certificate",
    "scrapy.core.downloader.handlers.http11": "",
    "scrapy.downloadermiddlewares.httpcompression": "",
}


class QuietSiteFaults:
    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if crawler.settings["LOG_LEVEL"] != "DEBUG":
            _install_filters()
        return cls()


@cache
def _install_filters() -> None:
    # Until it is told that logging has begun, Twisted also prints straight to standard error.
    globalLogBeginner.beginLoggingTo([], discardBuffer=True, redirectStandardIO=False)
    for name, words in _ABOUT_ONE_SITE.items():
        logging.getLogger(name).addFilter(_Without(words))


class _Without(logging.Filter):
    def __init__(self, words: str) -> None:
        super().__init__()
        self._words = words

    def filter(self, record: logging.LogRecord) -> bool:
        return self._words not in record.getMessage()
