"""Stores the visit, in one transaction for the edition."""

from dataclasses import replace
from itertools import starmap
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from confcrawl.base import clock
from confcrawl.base.errors import ConfcrawlError
from confcrawl.extensions.runs import RunRecorder
from confcrawl.lexicon import vocabulary
from confcrawl.model.schedule import URL, Schedule
from confcrawl.model.walk import Walk
from confcrawl.navigation.relocation import better_link
from confcrawl.signals import run_failed
from confcrawl.store.rehearsal import rehearse
from confcrawl.store.snapshots import Page
from confcrawl.store.upsert import Rules, Visit, store_visit


class Upsert:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        adapter, recorder = ItemAdapter(item), RunRecorder.of(self._crawler)
        if not getattr(self._crawler.spider, "uses_database", False):
            return item
        recalled, root = adapter["recalled"], adapter["root_url"]
        sure = recalled.sure if recalled else _sure_of(adapter)
        pages = starmap(Page, recalled.pages) if recalled else map(Page.of, adapter["pages"])
        visit = Visit(
            run=recorder.run or 0,  # a dry run has none
            edition_id=adapter["edition"].id,
            began=adapter["began"],
            outcome=adapter["outcome"],
            detail=adapter["detail"],
            pages=list(pages),
            failures=adapter["failures"],
            sure=sure,
            findings=adapter["findings"],
            retry_after=adapter["retry_after"],
            from_snapshots=getattr(self._crawler.spider, "reads_snapshots", False),
            memory=adapter["remember"](item, sure) if adapter["remember"] else None,
            walk=Walk(root, sorted({value.evidence.page for value in sure.values()})) if root else None,
            description=adapter["description"],
            url=adapter["edition"].url,
        )
        rules, call = (
            Rules(recorder.most_rewrites, vocabulary.load().same_place, recorder.table),
            recorder.database.call,
        )
        try:
            if recorder.run is None:
                row_key = getattr(self._crawler.spider, "row_keys", {}).get(visit.edition_id)
                stored, adapter["rehearsal"] = await call(rehearse, visit, rules, row_key, clock.now())
            else:
                stored = await call(store_visit, visit, rules, clock.now())
        except ConfcrawlError as error:
            self._crawler.signals.send_catch_log(run_failed, error=error)
            raise DropItem(str(error), log_level="DEBUG") from None
        adapter.update(outcome=stored.visit.outcome, detail=stored.visit.detail, stored=stored.schedule)
        return item


def _sure_of(item: ItemAdapter) -> Schedule:
    schedule: Schedule = Schedule() if item["outcome"].failed else item["schedule"]
    if any(schedule.values()) and (link := better_link(item["edition"], item["pages"], vocabulary.load())):
        return replace(schedule, facts={**schedule.facts, URL: link})
    return schedule
