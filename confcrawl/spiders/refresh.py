"""The nightly crawl, seeded from the conference table."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from confcrawl import clock
from confcrawl.crawl.fingerprints import Fingerprints
from confcrawl.crawl.source import LastVisit, SiteSource
from confcrawl.download.http.fetching import ResourceVersions
from confcrawl.errors import InputError
from confcrawl.extensions.runs import RunRecorder
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition
from confcrawl.model.layout import Layout
from confcrawl.model.memory import ReadingKey, SiteMemory
from confcrawl.model.schedule import Schedule
from confcrawl.navigation.past_evidence import EvidenceBySeries
from confcrawl.net.urls import is_web_address, page_key
from confcrawl.spiders.base import EditionSpider
from confcrawl.store.crawls import evidence_paths, memories, snapshots, systems
from confcrawl.store.crawls.due import CrawlSelection, is_near
from confcrawl.store.own_table.seeding import seed
from confcrawl.text import printable

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off", "")


class RefreshSpider(EditionSpider):
    """Visits every edition, or some: `scrapy crawl refresh -a only=ABC:2027,XYZ`, or `-a run=12`."""

    name = "refresh"
    arguments: ClassVar[Sequence[str]] = ("only", "run", "failed", "due", "force")

    def __init__(
        self,
        only: str | Sequence[Edition] | None = None,
        row_keys: Mapping[str, str] | None = None,
        known_to_fail: Collection[str] = (),
        _job: str = "",  # Scrapyd's
        **given: object,
    ) -> None:
        """A dry run needs `row_keys`, the editions' rows in the directory's table."""
        super().__init__()
        self._row_keys, self._known_to_fail = row_keys or {}, known_to_fail
        self._only, self._given = only, {name: str(value).strip() for name, value in given.items()}
        self._past_walks: EvidenceBySeries | None = None
        self._loading_walks = asyncio.Lock()

    @property
    def recorder(self) -> RunRecorder:
        return RunRecorder.of(self.crawler)

    async def plan(self) -> Sequence[Edition]:
        self.check_arguments()
        database = await self.recorder.open_database()
        if self._only is None or isinstance(self._only, str):
            if table := self.recorder.table:
                for remark in (await asyncio.to_thread(database.run, seed, table, clock.now())).remarks:
                    self.logger.warning("%s", printable(remark))
            run = int(self._given["run"]) if "run" in self._given else None
            wanted = CrawlSelection(
                self._only.split(",") if self._only else [], run, self.is_on("failed"), self.is_on("due")
            )
            chosen: Sequence[Edition] = await asyncio.to_thread(database.run, wanted.editions, clock.now())
            self._known_to_fail = await asyncio.to_thread(database.run, wanted.known_to_fail)
        else:
            chosen = self._only
        self.recorder.known_to_fail = self._known_to_fail
        await self.recorder.begin(self.name, chosen)
        return chosen

    def check_arguments(self) -> None:
        """Scrapy would ignore a mistyped one, and everything would be crawled."""
        for name, text in self._given.items():
            if name not in self.arguments:
                raise InputError(
                    f"The spider {self.name} has no argument {name!r}. It takes {', '.join(self.arguments)}."
                )
            if name == "run" and not (text.isascii() and text.isdecimal() and len(text) < 10):
                raise InputError(
                    f"The argument run is {text!r}; give a run's number, as `confcrawl runs` lists it."
                )
            if name != "run" and text.lower() not in (*_YES, *_NO):
                raise InputError(f"The argument {name} is {text!r}; give 1 or 0.")
        if self.is_on("failed") and "run" not in self._given:
            raise InputError("The argument failed needs run=N. `confcrawl runs` lists the runs.")

    def is_on(self, argument: str) -> bool:
        return self._given.get(argument, "").lower() in _YES

    async def past_walks(self) -> EvidenceBySeries:
        """As of the run's start, but not loaded until a site has to be walked."""
        async with self._loading_walks:
            if self._past_walks is None:
                past = await self.recorder.database.call(evidence_paths.known_to, self.recorder.run)
                self._past_walks = EvidenceBySeries(past)
        return self._past_walks

    @cached_property
    def _fingerprints(self) -> Fingerprints:
        return Fingerprints.from_settings(self.settings)

    @cached_property
    def _part_versions(self) -> ResourceVersions:
        return ResourceVersions(self.crawler)

    async def _snapshot(self, digest: bytes) -> Layout | None:
        return await self.recorder.database.call(snapshots.find, digest)

    async def visit(self, edition: Edition) -> EditionItem:
        database, prints = self.recorder.database, self._fingerprints
        began, stored, memory = await database.call(memories.begin_visit, edition.id)
        asked_as = {page.url: asked for asked, page in reversed(memory.pages.items())}
        if self.is_on("force") or memory.renderer != prints.renderer:
            memory = SiteMemory(loadings=memory.loadings)
        if not memory.pages:
            self.check_browser()
        read_there = (value.evidence.page for value in stored.values() if not value.is_from_a_system)
        proofs = frozenset(filter(is_web_address, read_there))
        urgent, proving = _urgent_pages(stored), set(map(page_key, proofs))
        source = SiteSource(
            self.crawler, LastVisit(memory, self._part_versions, self._snapshot, urgent, proving)
        )
        last, reader = memory.reading, prints.reader(edition)
        if last and last.key.covers(reader, proofs) and await source.revalidation.is_site_unchanged():
            self.crawler.stats.inc_value("visits/unchanged")
            item = EditionItem(edition, [], last.failures, last.outcome, last.detail, recalled=last)
            item.schedule, item.findings, item.site_links = last.sure, last.findings, last.links
            item.memory = source.revalidation.renewed_memory()
        else:
            item = await self.walk(edition, source, proofs, asked_as)
            banners = await self.banners.add_banner(item)
            if source.has_answered:  # a site that is down tonight may be back as it was
                item.memory = source.memory(prints.renderer, banners.versions)
            if banners.is_repeatable:
                item.reading_key = ReadingKey(reader, proofs | {page.url for page in item.pages})
        item.began, item.row_key = began, self._row_keys.get(edition.id)
        item.last_due = stored.rounds[-1].due if stored.rounds else None
        await self.recall_systems(item)
        return item

    async def recall_systems(self, item: EditionItem) -> None:
        """Give the item what its systems last said. A link is kept while its page cannot be read."""
        if not self.settings.getbool("SYSTEMS_ENABLED"):
            return
        site, readings = await self.recorder.database.call(systems.load, item.edition.id)
        failed = {page_key(failure.url) for failure in item.failures if not failure.gone}
        unseen = [each for each in site.links if item.from_snapshots or page_key(each.page) in failed]
        if unseen:
            urls = {each.url for each in item.site_links.links}
            links = (*item.site_links.links, *(each for each in unseen if each.url not in urls))
            item.site_links = replace(site, links=links)
        item.systems = readings if item.site_links.links else []


def _urgent_pages(stored: Schedule) -> set[str]:
    today = clock.now().date()
    return {
        page_key(value.evidence.page)
        for round_ in stored.rounds
        if any(is_near(value.day, today) for value in round_.deadlines.values())
        for value in round_.deadlines.values()
        if is_web_address(value.evidence.page)
    }
