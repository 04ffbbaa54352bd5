"""Turns the finished item into the edition record, which is what Scrapy's feeds write."""

from typing import Any

from itemadapter import ItemAdapter

from confcrawl import clock
from confcrawl.component import Component
from confcrawl.formats.records.editions import edition_record
from confcrawl.formats.records.types import EditionRecord
from confcrawl.signals import visit_finished


class ToRecord(Component):
    def process_item(self, item: Any) -> EditionRecord:
        adapter = ItemAdapter(item)
        self._crawler.signals.send_catch_log(visit_finished, item=item)
        schedule = adapter["stored"] or adapter["schedule"]
        return edition_record(adapter["edition"], schedule, clock.now())
