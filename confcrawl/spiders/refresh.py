"""The nightly crawl, seeded from the conference table."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from confcrawl.base import clock
from confcrawl.base.text import printable
from confcrawl.base.urls import is_web_address, page_key
from confcrawl.extensions.runs import RunRecorder
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.memory import Reading, SiteMemory
from confcrawl.model.schedule import Schedule
from confcrawl.navigation.lessons import Lessons
from confcrawl.spiders.base import EditionSpider
from confcrawl.spiders.fingerprints import Fingerprints
from confcrawl.spiders.source import Past, SiteSource
from confcrawl.store import editions, memories, snapshots, walks
from confcrawl.store.directory.seeding import seed
from confcrawl.store.due import is_near


class RefreshSpider(EditionSpider):
    """Visits every edition, or those named: `scrapy crawl refresh -a only=ABC:2027,XYZ`."""

    name = "refresh"
    uses_database = True

    def __init__(
        self,
        only: str | Sequence[Edition] | None = None,
        row_keys: Mapping[str, str] | None = None,
        force: bool | str = False,
        **kwargs: Any,
    ) -> None:
        """A dry run needs `row_keys`, the editions' rows in the directory's table."""
        super().__init__(**kwargs)
        self.row_keys = row_keys or {}
        self._only = only
        self._force = str(force).lower() not in ("false", "no", "0", "")
        self._lessons: Lessons | None = None
        self._learning = asyncio.Lock()

    @property
    def recorder(self) -> RunRecorder:
        return RunRecorder.of(self.crawler)

    async def plan(self) -> Sequence[Edition]:
        database = await self.recorder.open_database()
        if self._only is None or isinstance(self._only, str):
            if table := self.recorder.table:
                for remark in (await asyncio.to_thread(database.run, seed, table, clock.now())).remarks:
                    self.logger.warning("%s", printable(remark))
            names = self._only.split(",") if self._only else []
            chosen: Sequence[Edition] = await asyncio.to_thread(database.run, editions.select, names)
        else:
            chosen = self._only
        await self.recorder.begin(self.name, chosen)
        return chosen

    async def lessons(self) -> Lessons:
        """As of the run's start, but not loaded until a site has to be walked."""
        async with self._learning:
            if self._lessons is None:
                past = await self.recorder.database.call(walks.known_to, self.recorder.run)
                self._lessons = await asyncio.to_thread(Lessons, past)
        return self._lessons

    @cached_property
    def _fingerprints(self) -> Fingerprints:
        return Fingerprints.from_settings(self.settings)

    async def visit(self, edition: Edition) -> EditionItem:
        database, prints = self.recorder.database, self._fingerprints
        began, stored, memory = await database.call(memories.begin_visit, edition.id)
        asked_as = {page.url: asked for asked, page in reversed(memory.pages.items())}
        if self._force or memory.renderer != prints.renderer:
            memory = SiteMemory()
        if not memory.pages:
            self.check_browser()
        proofs = frozenset(filter(is_web_address, (value.evidence.page for value in stored.values())))
        past = Past(memory, lambda digest: database.call(snapshots.find, digest), _urgent_pages(stored))
        source, last = SiteSource(self.crawler, past), memory.reading
        is_current = last and last.reader == prints.reader(edition) and proofs <= last.evidence_pages

        def remember(item: EditionItem, sure: Schedule) -> SiteMemory:
            if item.recalled:
                return source.revalidation.renewed_memory()
            reading, pages = None, [(page.url, page.digest) for page in item.pages]
            if item.is_repeatable and item.outcome and item.outcome is not Outcome.ERROR:
                covered = proofs | {page.url for page in item.pages}
                reading = Reading(
                    prints.reader(edition),
                    covered,
                    item.outcome,
                    item.detail,
                    pages,
                    item.failures,
                    sure,
                    item.findings,
                )
            return source.memory(prints.renderer, item.banners, reading)

        if last and is_current and await source.revalidation.is_site_unchanged():
            self.crawler.stats.inc_value("visits/unchanged")
            item = EditionItem(edition, [], last.failures, last.outcome, last.detail, recalled=last)
            item.schedule, item.findings = last.sure, last.findings
        else:
            item = await self.walk(edition, source, proofs, asked_as)
        item.began = began
        if item.recalled or source.has_answered:  # a site that is down tonight may be back as it was
            item.remember = remember
        return item


def _urgent_pages(stored: Schedule) -> set[str]:
    today = clock.now().date()
    return {
        page_key(value.evidence.page)
        for round_ in stored.rounds
        if any(is_near(value.day, today) for value in round_.deadlines.values())
        for value in round_.deadlines.values()
        if is_web_address(value.evidence.page)
    }
