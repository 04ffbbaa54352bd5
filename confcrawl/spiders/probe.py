"""Reads sites and files that are in no directory, for `confcrawl extract`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from confcrawl.base.urls import is_web_address
from confcrawl.documents.kinds import Unreadable
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError
from confcrawl.download.layout import render_request
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.layout import Layout
from confcrawl.spiders.base import EditionSpider
from confcrawl.spiders.source import SiteSource


class ProbeSpider(EditionSpider):
    """An edition's `url` may here be the path of a file."""

    name = "probe"

    def __init__(self, editions: Sequence[Edition] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._editions = editions

    async def plan(self) -> Sequence[Edition]:
        if not all(edition.url.lower().endswith((".pdf", ".txt", ".eml")) for edition in self._editions):
            self.check_browser()
        return self._editions

    async def visit(self, edition: Edition) -> EditionItem:
        if is_web_address(edition.url):
            return await self.walk(edition, SiteSource(self.crawler))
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
