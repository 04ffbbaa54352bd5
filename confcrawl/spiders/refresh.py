"""The nightly crawl, seeded from the conference table."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from confcrawl import clock
from confcrawl.edition import Edition
from confcrawl.extensions.runs import RunRecorder
from confcrawl.formats.terminal import printable
from confcrawl.items import EditionItem
from confcrawl.spiders.base import EditionSpider
from confcrawl.store import editions, runs, schedules
from confcrawl.store.directory.seeding import seed
from confcrawl.urls import is_web_address


class RefreshSpider(EditionSpider):
    """Visits every edition, or those named: `scrapy crawl refresh -a only=ABC:2027,XYZ`."""

    name = "refresh"
    uses_database = True

    def __init__(
        self,
        only: str | Sequence[Edition] | None = None,
        row_keys: Mapping[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        """A dry run needs `row_keys`, the editions' rows in the directory's table."""
        super().__init__(**kwargs)
        self.row_keys = row_keys or {}
        self._only = only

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

    async def visit(self, edition: Edition) -> EditionItem:
        began = await asyncio.to_thread(self.recorder.database.run, runs.server_time)
        stored = await asyncio.to_thread(self.recorder.database.run, schedules.load, edition.id)
        pages = {value.evidence.page for value in stored.values()}
        item = await self.walk(edition, set(filter(is_web_address, pages)))
        item.began = began
        return item
