"""Stores the visit, in one transaction for the edition."""

import asyncio
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from confcrawl import clock
from confcrawl.errors import ConfcrawlError
from confcrawl.extensions.runs import RunRecorder
from confcrawl.schedule import Schedule
from confcrawl.signals import run_failed
from confcrawl.store.upsert import Visit, store_visit


class Upsert:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        adapter, recorder = ItemAdapter(item), RunRecorder.of(self._crawler)
        if recorder.run is None:  # `extract` has no database
            return item
        visit = Visit(
            run=recorder.run,
            edition_id=adapter["edition"].id,
            outcome=adapter["outcome"],
            detail=adapter["detail"],
            pages=adapter["pages"],
            failures=adapter["failures"],
            reading=Schedule() if adapter["outcome"].failed else adapter["schedule"],
            from_snapshots=getattr(self._crawler.spider, "reads_snapshots", False),
        )
        try:
            visit, stored = await asyncio.to_thread(recorder.database.run, store_visit, visit, clock.now())
        except ConfcrawlError as error:
            self._crawler.signals.send_catch_log(run_failed, error=error)
            raise DropItem(str(error), log_level="DEBUG") from None
        adapter.update(outcome=visit.outcome, detail=visit.detail, stored=stored)
        return item
