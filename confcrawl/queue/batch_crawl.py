"""Crawling one batch: the usual spider, in a Crawler of its own, as part of a run begun elsewhere."""

import asyncio
from collections.abc import Sequence

from scrapy.crawler import Crawler
from scrapy.settings import Settings
from scrapy.utils.python import global_object_name

from confcrawl.configuration import switch_off
from confcrawl.errors import ConfcrawlError
from confcrawl.extensions.alerts import Alerts
from confcrawl.extensions.feeds import DirectoryFeeds
from confcrawl.extensions.progress import ProgressBar
from confcrawl.extensions.runs import RunRecorder
from confcrawl.extensions.summary import Summary
from confcrawl.model.edition import Edition
from confcrawl.queue.batches import Batch
from confcrawl.queue.sessions import end_with_the_machine
from confcrawl.spiders.refresh import RefreshSpider
from confcrawl.store.crawls.runs import RunStatus

_ONCE_A_RUN = (RunRecorder, ProgressBar, Summary, DirectoryFeeds, Alerts)


class BatchRecorder(RunRecorder):
    """Joins the batch's run, and leaves its ending to the process that began it."""

    async def begin(self, spider: str, editions: Sequence[Edition]) -> None:
        batch: Batch = self._crawler.spider.batch  # type: ignore[union-attr]
        self.run, self.most_rewrites = batch.run, batch.most_rewrites
        await asyncio.to_thread(self.database.run, end_with_the_machine)

    def _finish(self, run: int, reason: str) -> None:
        pass


class _BatchSpider(RefreshSpider):
    def __init__(self, batch: Batch, editions: Sequence[Edition]) -> None:
        super().__init__(editions, force=batch.force)
        self.batch = batch


async def crawl_batch(batch: Batch, editions: Sequence[Edition], settings: Settings) -> None:
    crawler = Crawler(_BatchSpider, _settings_for(batch, settings))
    crawl = asyncio.create_task(crawler.crawl_async(batch, editions))
    try:
        await asyncio.shield(crawl)
    finally:
        while not crawl.done():
            if crawler.crawling and crawler.engine.running:  # it cannot be stopped while it starts
                await crawler.stop_async()
            await asyncio.wait([crawl], timeout=0.05)
    recorder = BatchRecorder.of(crawler)
    if recorder.status in (RunStatus.FAILED, RunStatus.INTERRUPTED):
        raise ConfcrawlError(recorder.note)


def _settings_for(batch: Batch, own: Settings) -> Settings:
    settings = own.copy()
    settings.setdict(batch.settings, "cmdline")
    switch_off(settings, "EXTENSIONS", *_ONCE_A_RUN)
    settings["EXTENSIONS"][global_object_name(BatchRecorder)] = 100
    return settings
