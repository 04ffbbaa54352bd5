"""Stores the visit, in one transaction for the edition."""

from dataclasses import replace
from itertools import starmap
from typing import Any

import msgspec
from itemadapter import ItemAdapter
from scrapy.exceptions import DropItem

from confcrawl import clock
from confcrawl.component import Component
from confcrawl.errors import ConfcrawlError
from confcrawl.extensions.runs import RunRecorder
from confcrawl.items import SiteReading
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Outcome
from confcrawl.model.evidence_paths import EvidencePaths
from confcrawl.model.memory import CachedReading, SiteMemory
from confcrawl.model.schedule import URL, Schedule
from confcrawl.navigation.relocation import better_link
from confcrawl.signals import run_failed
from confcrawl.store.crawls.snapshots import Snapshot
from confcrawl.store.writing.dry_run import dry_run_visit
from confcrawl.store.writing.upsert import Visit, WriteRules, store_visit


class Upsert(Component):
    async def process_item(self, item: Any) -> Any:
        adapter, recorder = ItemAdapter(item), RunRecorder.of(self._crawler)
        recalled, root = adapter["recalled"], adapter["root_url"]
        site = adapter["site_reading"] or SiteReading(
            adapter["schedule"], adapter["findings"], adapter["outcome"]
        )
        sure, sites_own = (_sure_of(adapter, each) for each in (adapter["schedule"], site.schedule))
        pages = starmap(Snapshot, recalled.pages) if recalled else map(Snapshot.of, adapter["pages"])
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
            from_snapshots=adapter["from_snapshots"],
            memory=_memory(adapter, site._replace(schedule=sites_own)),
            walk=EvidencePaths(root, sorted({value.evidence.page for value in sites_own.values()}))
            if root
            else None,
            description=adapter["description"],
            url=adapter["edition"].url,
            site_links=adapter["site_links"],
            systems=adapter["systems"],
        )
        rules, call = (
            WriteRules(recorder.most_rewrites, vocabulary.load().same_place, recorder.table),
            recorder.database.call,
        )
        try:
            if recorder.run is None:
                stored, adapter["dry_run_result"] = await call(
                    dry_run_visit, visit, rules, adapter["row_key"], clock.now()
                )
            else:
                stored = await call(store_visit, visit, rules, clock.now())
        except ConfcrawlError as error:
            self._crawler.signals.send_catch_log(run_failed, error=error)
            raise DropItem(str(error), log_level="DEBUG") from None
        adapter.update(outcome=stored.visit.outcome, detail=stored.visit.detail, stored=stored.schedule)
        return item


def _sure_of(item: ItemAdapter, schedule: Schedule) -> Schedule:
    if item["recalled"]:
        return schedule
    if item["outcome"].failed:
        return Schedule()
    if any(schedule.values()) and (link := better_link(item["edition"], item["pages"], vocabulary.load())):
        return replace(schedule, facts={**schedule.facts, URL: link})
    return schedule


def _memory(item: ItemAdapter, site: SiteReading) -> SiteMemory | None:
    """With the site's own reading in it, if an unchanged site would give the same again."""
    memory: SiteMemory | None = item["memory"]
    if not (memory and item["reading_key"]) or site.outcome in (Outcome.ERROR, Outcome.PARTIAL):
        return memory
    pages = [(page.url, page.digest) for page in item["pages"]]
    found = item["failures"], site.schedule, site.findings, item["site_links"]
    reading = CachedReading(item["reading_key"], site.outcome, item["detail"], pages, *found)
    return msgspec.structs.replace(memory, reading=reading)
