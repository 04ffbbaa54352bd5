"""What all spiders share: a bounded number of editions in flight, and one item for each."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any, ClassVar

from scrapy import Request, Spider, signals
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from confcrawl.download.allowance import Allowance
from confcrawl.download.chromium import find_browser
from confcrawl.download.layout import BROWSER_SLOT, page_request
from confcrawl.edition import Edition, Outcome
from confcrawl.errors import ConfcrawlError
from confcrawl.items import EditionItem
from confcrawl.layout import Layout
from confcrawl.signals import run_failed, visits_planned
from confcrawl.spiders.walk import Budget, SiteWalk

logger = logging.getLogger(__name__)


class EditionSpider(Spider):
    # Not an ABC: on one, the feed exporter trips over an attribute that zope.interface leaves behind.

    uses_database: ClassVar[bool] = False
    reads_snapshots: ClassVar[bool] = False  # and so needs no browser

    async def plan(self) -> Sequence[Edition]:
        """The editions to visit."""
        raise NotImplementedError

    async def visit(self, edition: Edition) -> EditionItem:
        raise NotImplementedError

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        unhindered = {"concurrency": settings.getint("CONCURRENT_SITES"), "delay": 0}
        slots = settings.getdict("DOWNLOAD_SLOTS") | {BROWSER_SLOT: unhindered}
        settings.set("DOWNLOAD_SLOTS", slots, "cmdline")

    async def start(self) -> AsyncIterator[Any]:
        try:
            if not self.reads_snapshots:
                find_browser(self.settings["BROWSER_PATH"])  # say so before any site is troubled
            editions = await self.plan()
            self.crawler.signals.send_catch_log(visits_planned, total=len(editions))
            async for item in self._visit_all(editions):
                yield item
            # Scrapy looks whether it is done when this ends, and after that only every five seconds.
            while (slot := self.crawler.engine.scraper.slot) and not slot.is_idle():  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        except ConfcrawlError as error:
            self.crawler.signals.send_catch_log(run_failed, error=error)
            raise CloseSpider("failed") from None

    async def walk(self, edition: Edition, evidence_pages: Collection[str] = ()) -> EditionItem:
        budget = Budget(
            *map(self.settings.getint, ("SITE_MAX_PAGES", "SITE_MAX_DEPTH", "SITE_MAX_DOCUMENTS"))
        )
        allowance = Allowance.from_settings(self.settings)
        site = SiteWalk(edition, lambda url: self.layout_of(page_request(url, allowance)), budget)
        return await site.run(evidence_pages)

    async def layout_of(self, request: Request) -> Layout:
        response = await self.crawler.engine.download_async(request)
        layout: Layout = response.meta["layout"]
        return layout

    async def _visit_all(self, editions: Sequence[Edition]) -> AsyncIterator[EditionItem]:
        # An edition keeps its place until it has left the pipelines, so that memory stays flat.
        places = asyncio.Semaphore(self.settings.getint("CONCURRENT_SITES"))
        finished: asyncio.Queue[asyncio.Task[EditionItem]] = asyncio.Queue()
        running: set[asyncio.Task[Any]] = set()

        def free_place() -> None:
            places.release()

        def abandon() -> None:
            for task in running:
                task.cancel()

        async def launch() -> None:
            for edition in editions:
                await places.acquire()
                task = asyncio.create_task(self._visit_safely(edition))
                running.add(task)
                task.add_done_callback(finished.put_nowait)

        for signal in (signals.item_scraped, signals.item_dropped, signals.item_error):
            self.crawler.signals.connect(free_place, signal)
        self.crawler.signals.connect(abandon, run_failed)
        running.add(asyncio.create_task(launch()))
        try:
            for _ in editions:
                task = await finished.get()
                running.discard(task)
                yield task.result()
        finally:
            abandon()
            await asyncio.gather(*running, return_exceptions=True)

    async def _visit_safely(self, edition: Edition) -> EditionItem:
        try:
            return await self.visit(edition)
        except ConfcrawlError:
            raise
        except Exception as error:
            logger.exception("Could not visit %s", edition.id)
            return EditionItem(edition, outcome=Outcome.ERROR, detail=repr(error))
