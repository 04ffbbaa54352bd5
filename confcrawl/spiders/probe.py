"""Reads sites and files that are in no directory, for `confcrawl extract`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from scrapy.settings import BaseSettings

from confcrawl.configuration import switch_off
from confcrawl.crawl.source import SiteSource
from confcrawl.documents.kinds import Unreadable
from confcrawl.download.browser.layout import render_request
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError
from confcrawl.extensions.feeds import DirectoryFeeds
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.layout import Layout
from confcrawl.net.urls import is_web_address
from confcrawl.pipelines.upsert import Upsert
from confcrawl.spiders.base import EditionSpider


class ProbeSpider(EditionSpider):
    """An edition's `url` may here be the path of a file."""

    name = "probe"

    def __init__(self, editions: Sequence[Edition] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._editions = editions

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        switch_off(settings, "ITEM_PIPELINES", Upsert)
        switch_off(settings, "EXTENSIONS", DirectoryFeeds)

    async def plan(self) -> Sequence[Edition]:
        if not all(edition.url.lower().endswith((".pdf", ".txt", ".eml")) for edition in self._editions):
            self.check_browser()
        return self._editions

    async def visit(self, edition: Edition) -> EditionItem:
        if is_web_address(edition.url):
            item = await self.walk(edition, SiteSource(self.crawler))
        else:
            item = await self._read_file(edition)
        await self.banners.add_banner(item)
        return item

    async def _read_file(self, edition: Edition) -> EditionItem:
        try:
            document = await asyncio.to_thread(Document.from_file, Path(edition.url))
            response = await self.crawler.engine.download_async(render_request(document))
        except Unreadable as reason:
            return EditionItem(edition, outcome=Outcome.UNREADABLE, detail=str(reason))
        except PageError as error:
            return EditionItem(edition, outcome=error.outcome, detail=error.reason)
        page: Layout = response.meta["rendering"].layout
        if page.forwards_to and not page.words:
            return EditionItem(edition, outcome=Outcome.UNREADABLE, detail="it only forwards to another page")
        return EditionItem(edition, [msgspec.structs.replace(page, url=edition.url)])
