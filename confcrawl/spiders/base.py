"""What all spiders share: a plan of editions, a walk of each site, and one item for each."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from scrapy import Spider
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from confcrawl.crawl.banners import BannerSearch
from confcrawl.crawl.flight import Flight
from confcrawl.crawl.source import SiteSource
from confcrawl.crawl.walk import Budget, SiteWalk
from confcrawl.download.browser.chromium import find_browser
from confcrawl.download.browser.layout import BROWSER_SLOT
from confcrawl.errors import ConfcrawlError
from confcrawl.extract.weights import load_weights
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.layout import Layout
from confcrawl.navigation.past_evidence import EvidenceBySeries
from confcrawl.navigation.relevance import NeedsRender
from confcrawl.scrapy_internals import has_items_in_pipelines
from confcrawl.signals import page_read, run_failed, visits_planned

logger = logging.getLogger(__name__)


class EditionSpider(Spider):
    # Not an ABC: on one, the feed exporter trips over an attribute that zope.interface leaves behind.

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
            editions = await self.plan()
            self.crawler.signals.send_catch_log(visits_planned, total=len(editions))
            async for item in Flight(self.crawler, self._visit_safely).items(editions):
                yield item
            # Scrapy looks whether it is done when this ends, and after that only every five seconds.
            while has_items_in_pipelines(self.crawler):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        except ConfcrawlError as error:
            self.crawler.signals.send_catch_log(run_failed, error=error)
            raise CloseSpider("failed") from None

    @cached_property
    def banners(self) -> BannerSearch:
        return BannerSearch(self.crawler)

    def check_browser(self) -> None:
        """Where one is sure to be needed, its lack is told before the site is troubled."""
        find_browser(self.settings["BROWSER_PATH"])

    async def past_walks(self) -> EvidenceBySeries:
        return EvidenceBySeries()

    async def walk(
        self,
        edition: Edition,
        source: SiteSource,
        evidence_pages: Collection[str] = (),
        asked_as: Mapping[str, str] | None = None,
    ) -> EditionItem:
        budget = Budget(
            *map(self.settings.getint, ("SITE_MAX_PAGES", "SITE_MAX_DEPTH", "SITE_MAX_DOCUMENTS"))
        )

        async def layout(url: str, needs_render: NeedsRender | None = None) -> Layout:
            page = await source.layout(url, needs_render)
            self.crawler.signals.send_catch_log(page_read, page=page)
            return page

        previous = (await self.past_walks()).previous(edition)
        walk = SiteWalk(edition, layout, budget, previous, load_weights(self.settings["WEIGHTS"]))
        return await walk.run(evidence_pages, asked_as)

    async def _visit_safely(self, edition: Edition) -> EditionItem:
        try:
            return await self.visit(edition)
        except ConfcrawlError:
            raise
        except Exception as error:
            logger.exception("Could not visit %s", edition.id)
            return EditionItem(edition, outcome=Outcome.ERROR, detail=repr(error))
