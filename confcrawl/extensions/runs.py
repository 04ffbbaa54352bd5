"""Holds the crawl's database, records the run in it, and judges how the run ended."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler

from confcrawl import clock
from confcrawl.component import Component
from confcrawl.errors import ConfcrawlError
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.signals import run_ended, run_ending, run_failed, visit_counted, visit_finished, visits_planned
from confcrawl.store.crawls import runs, snapshots
from confcrawl.store.crawls.runs import RunStatus, RunTotals, VisitSummary
from confcrawl.store.db.database import Database
from confcrawl.store.own_table.mapping import Table, open_table

# A run is unhealthy when this many sites, and this share of them, begin to fail at once.
_FEW_FAILURES, _USUAL_FAILURES = 5, 0.25


class RunRecorder(Component):
    database: Database

    def __init__(self, crawler: Crawler) -> None:
        self.run: int | None = None  # stays None in a dry run, and for a spider that uses no database
        self.table: Table | None = None
        self.planned = 0
        self.known_to_fail: Collection[str] = ()  # editions whose failing again is no news
        self.most_rewrites = 0
        self.tally = RunTotals()
        self.outcomes: Counter[Outcome] = Counter()
        self.error: ConfcrawlError | None = None
        self.status, self.note = RunStatus.INTERRUPTED, ""
        super().__init__(crawler)
        self._has_new_failure = False
        self._were_read = self._newly_failing = 0  # sites, at their last visit; and those that failed now
        self._stopping: asyncio.Task[None] | None = None
        crawler.signals.connect(self._visits_planned, visits_planned)
        crawler.signals.connect(self._visit_finished, visit_finished)
        crawler.signals.connect(self._run_failed, run_failed)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        recorder = crawler.get_extension(cls)
        if recorder is None:
            raise ConfcrawlError(f"The setting EXTENSIONS must include {cls.__module__}.{cls.__name__}.")
        return recorder

    @property
    def exit_status(self) -> int:
        if self.error:
            return self.error.exit_status
        unpublished = any("feedexport/failed_count" in name for name in self._crawler.stats.get_stats())
        return 0 if self.status is RunStatus.FINISHED and not unpublished else 1

    async def open_database(self) -> Database:
        def open_and_keep() -> None:  # kept even if the caller is cancelled meanwhile
            self.database = Database.from_settings(self._crawler.settings)

        await asyncio.to_thread(open_and_keep)
        self.table = await asyncio.to_thread(self.database.run, open_table, self._crawler.settings)
        return self.database

    async def begin(self, spider: str, editions: Sequence[Edition]) -> None:
        if not self._crawler.settings.getbool("DRY_RUN"):
            self.run = await asyncio.to_thread(self.database.run, runs.begin, spider, editions, clock.now())
        settings, dates = self._crawler.settings, await asyncio.to_thread(self.database.run, runs.count_dates)
        share = int(dates * settings.getfloat("REWRITE_MAX_SHARE"))
        self.most_rewrites = max(share, settings.getint("REWRITE_ALWAYS_ALLOWED"))

    def count(self, visit: VisitSummary) -> None:
        self.outcomes[visit.outcome] += 1
        self._crawler.stats.inc_value(f"visits/{visit.outcome}")
        if visit.edition_id not in self.known_to_fail:
            self._has_new_failure |= visit.outcome.failed
        self._crawler.signals.send_catch_log(visit_counted, visit=visit)

    def _visits_planned(self, total: int) -> None:
        self.planned = total

    def _visit_finished(self, item: EditionItem) -> None:
        outcome, dates = item.outcome or Outcome.ERROR, sum(1 for _ in item.schedule.values())
        heading = item.edition.id, item.edition.acronym, item.edition.year
        self.count(VisitSummary(*heading, outcome, item.detail, len(item.pages), dates))

    def _run_failed(self, error: ConfcrawlError) -> None:
        if self.error is None:
            self.error = error
            self._stopping = asyncio.create_task(self._crawler.engine.close_spider_async(reason="failed"))

    async def _spider_closed(self, reason: str) -> None:
        await self._crawler.signals.send_catch_log_async(run_ending)
        self.status, self.note = self._verdict(reason)
        try:
            if self.run is not None:
                await asyncio.to_thread(self._finish, self.run, reason)
        except ConfcrawlError as error:
            self.error = self.error or error
            self.status, self.note = RunStatus.FAILED, str(self.error)
        finally:
            await self._crawler.signals.send_catch_log_async(run_ended, recorder=self)
            if hasattr(self, "database"):
                await asyncio.to_thread(self.database.close)

    def _finish(self, run: int, reason: str) -> None:
        self.tally = self.database.run(runs.tally, run)
        self._were_read, self._newly_failing = self.database.run(runs.newly_failing, run)
        self.status, self.note = self._verdict(reason)
        if self.status is RunStatus.FINISHED:
            kept = timedelta(days=self._crawler.settings.getint("SNAPSHOT_DAYS"))
            self.database.run(snapshots.prune, clock.now() - kept)
        self.database.run(runs.finish, run, self.status, self.note, clock.now())

    def _verdict(self, reason: str) -> tuple[RunStatus, str]:
        visited = self.outcomes.total()
        if self.error:
            return RunStatus.FAILED, str(self.error)
        if reason != "finished":
            return RunStatus.INTERRUPTED, f"It stopped after {visited} of {self.planned} sites."
        if self.tally.held_back:
            return RunStatus.UNHEALTHY, (
                f"It would have rewritten over {self.most_rewrites} of the directory's dates, which is "
                f"implausible, so it stopped at {self.tally.rewrites} and held the rest. "
                f"`confcrawl undo {self.run}` takes back what it wrote."
            )
        if faults := self.outcomes[Outcome.ERROR] + self.planned - visited:
            return RunStatus.UNHEALTHY, f"confcrawl itself failed on {faults} of {self.planned} sites."
        if refused := self.outcomes[Outcome.NOT_WRITTEN]:
            return RunStatus.UNHEALTHY, f"{self.table} would not take {refused} of its rows."
        if self._has_new_failure and all(outcome.failed for outcome in self.outcomes):
            return RunStatus.UNHEALTHY, "No site could be read."
        if self._newly_failing >= max(_FEW_FAILURES, _USUAL_FAILURES * self._were_read):
            return RunStatus.UNHEALTHY, (
                f"{self._newly_failing} of {self._were_read} sites that were read last time have failed, "
                "which is unusual. Check this machine and its network; "
                f"`confcrawl crawl --run {self.run} --failed` tries them again."
            )
        return RunStatus.FINISHED, ""
