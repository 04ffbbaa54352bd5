"""Taking batches from the queue, one at a time."""

import asyncio
import logging
from contextlib import suppress

from scrapy.settings import Settings

from confcrawl.concurrency.first_completed import until_one_ends
from confcrawl.errors import ConfcrawlError
from confcrawl.queue.batch_crawl import crawl_batch
from confcrawl.queue.batches import Batch
from confcrawl.queue.jobs import HEARTBEAT_SECONDS, Queue, batch_of
from confcrawl.queue.lease import Lease
from confcrawl.queue.sessions import database_faults

logger = logging.getLogger(__name__)

_POLL_SECONDS = 1


async def work(queue: Queue, settings: Settings) -> None:
    """Until it is cancelled, or a batch fails."""
    worker = await queue.register()
    try:
        await until_one_ends(_keep_beating(queue, worker), _take_batches(queue, worker, settings))
    finally:
        with suppress(ConfcrawlError), database_faults():  # its silence will tell as much
            await queue.unregister(worker)


async def _keep_beating(queue: Queue, worker: int) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        await queue.beat(worker)


async def _take_batches(queue: Queue, worker: int, settings: Settings) -> None:
    while True:
        if job := await queue.take(worker):
            try:
                await _work_on(batch_of(job), queue.address, settings)
            except asyncio.CancelledError:
                await queue.hand_back(job)
                raise
            await queue.finish(job)
        else:
            await asyncio.sleep(_POLL_SECONDS)


async def _work_on(batch: Batch, address: str, settings: Settings) -> None:
    async with Lease.open(address, batch) as lease:
        if editions := await lease.acquire():
            logger.info("Visiting %d editions for run %d", len(editions), batch.run)
            await until_one_ends(crawl_batch(batch, editions, settings), lease.keep())
