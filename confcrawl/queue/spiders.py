"""The queue's two processes. They fetch nothing, but as spiders they get Scrapy's reactor and shutdown."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import suppress
from typing import Any

from scrapy import Spider
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings, Settings

from confcrawl import clock
from confcrawl.concurrency.first_completed import until_one_ends
from confcrawl.configuration import switch_off
from confcrawl.download.browser.chromium import find_browser
from confcrawl.errors import ConfcrawlError
from confcrawl.extensions.feeds import DirectoryFeeds
from confcrawl.extensions.summary import Summary
from confcrawl.formats.records.editions import edition_record
from confcrawl.formats.records.types import EditionRecord
from confcrawl.model.edition import Edition
from confcrawl.queue import schema
from confcrawl.queue.batches import Batch, divide
from confcrawl.queue.jobs import Queue
from confcrawl.queue.sessions import address_of, end_with_the_machine
from confcrawl.queue.worker import work
from confcrawl.signals import run_ending, run_failed, visits_planned
from confcrawl.spiders.refresh import RefreshSpider
from confcrawl.store.crawls import runs
from confcrawl.store.db.database import Database
from confcrawl.store.reading import schedules

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
# These decide what is written, which must not depend on the machine that a batch falls to.
_RUN_SETTINGS = ("DIRECTORY_TABLE", "DIRECTORY_COLUMNS", "DIRECTORY_ADD_ROWS", "MIN_CONFIDENCE")


class _QueueSpider(Spider):
    def __init__(self, database: Database, batch_settings: Settings, **kwargs: Any) -> None:
        """`batch_settings` are the command's, since a crawler's own are frozen."""
        super().__init__(**kwargs)
        self._database, self._batch_settings = database, batch_settings
        self._task: asyncio.Task[None] | None = None

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        settings.set("ITEM_PIPELINES", dict.fromkeys(settings.getdict("ITEM_PIPELINES")), "cmdline")

    async def start(self) -> AsyncIterator[Any]:
        self.crawler.signals.connect(self._wind_up, run_ending)
        try:
            find_browser(self.settings["BROWSER_PATH"])
            await asyncio.to_thread(self._database.run, schema.install)
            async for record in self._serve(await asyncio.to_thread(self._database.run, address_of)):
                yield record
        except Exception as error:
            if not isinstance(error, ConfcrawlError):
                logger.debug("The queue failed", exc_info=True)
                error = ConfcrawlError(f"The queue failed: {error!r}. Check any settings that you changed.")
            self.crawler.signals.send_catch_log(run_failed, error=error)
            raise CloseSpider("failed") from None
        raise CloseSpider("finished")

    def _serve(self, address: str) -> AsyncIterator[EditionRecord]:
        raise NotImplementedError

    def _launch(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Apart from `start`, which Scrapy cancels without waiting for it to tidy up."""
        self._task = asyncio.create_task(coroutine)
        return self._task

    async def _wind_up(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)


class WorkerSpider(_QueueSpider):
    name = "worker"

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        switch_off(settings, "EXTENSIONS", Summary, DirectoryFeeds)

    async def _serve(self, address: str) -> AsyncIterator[EditionRecord]:
        await asyncio.shield(self._launch(self._work(address)))
        return
        yield

    async def _work(self, address: str) -> None:
        async with Queue.open(address) as queue:
            await work(queue, self._batch_settings)


class SharedRunSpider(_QueueSpider, RefreshSpider):
    """Begins and ends a run whose visits are made in batches. It yields their records, for FEEDS."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._run = 0
        self._awaited: dict[str, Edition] = {}

    async def _serve(self, address: str) -> AsyncIterator[EditionRecord]:
        editions = await self.plan()
        await asyncio.to_thread(self.recorder.database.run, end_with_the_machine)
        self.crawler.signals.send_catch_log(visits_planned, total=len(editions))
        self._run, self._awaited = self.recorder.run or 0, {edition.id: edition for edition in editions}
        sharing, is_over = self._launch(self._share(address, editions)), False
        while not is_over:
            # A look costs more, the more there is to wait for.
            await asyncio.wait([sharing], timeout=_POLL_SECONDS + len(self._awaited) / 5000)
            is_over = sharing.done()
            for edition in await self._count_visits():
                if self.settings["FEEDS"]:
                    stored = await asyncio.to_thread(self.recorder.database.run, schedules.load, edition.id)
                    yield edition_record(edition, stored, clock.now())
        sharing.result()

    async def _share(self, address: str, editions: Sequence[Edition]) -> None:
        settings = {name: self.settings[name] for name in _RUN_SETTINGS}
        async with Queue.open(address) as queue:
            await queue.drop_abandoned()
            try:
                await queue.defer(
                    Batch(self._run, ids, self.recorder.most_rewrites, self.is_on("force"), settings)
                    for ids in divide(editions, machines=await queue.count_workers() + 1)
                )
                await until_one_ends(work(queue, self._batch_settings), self._oversee(queue))
            finally:
                await queue.drop(self._run)

    async def _oversee(self, queue: Queue) -> None:
        while self._run in await queue.queued_runs():
            await queue.retry_stalled(self._run)
            await asyncio.sleep(_POLL_SECONDS)

    async def _count_visits(self) -> list[Edition]:
        database = self.recorder.database
        visits = await asyncio.to_thread(database.run, runs.finished_visits, self._run, list(self._awaited))
        for visit in visits:
            self.recorder.count(visit)
        return [self._awaited.pop(visit.edition_id) for visit in visits]

    async def _wind_up(self) -> None:
        await super()._wind_up()
        if self._awaited:
            with suppress(ConfcrawlError):  # the recorder will meet the same fault, and report it
                await self._count_visits()
