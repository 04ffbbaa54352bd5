"""Turns the finished item into the edition record, which is what Scrapy's feeds write."""

from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from confcrawl.base import clock
from confcrawl.formats.record import edition_record
from confcrawl.signals import visit_finished


class ToRecord:
    def __init__(self, crawler: Crawler) -> None:
        self._signals = crawler.signals

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_item(self, item: Any) -> dict[str, Any]:
        adapter = ItemAdapter(item)
        self._signals.send_catch_log(visit_finished, item=item)
        schedule = adapter["stored"] or adapter["schedule"]
        return edition_record(adapter["edition"], schedule, clock.now())
