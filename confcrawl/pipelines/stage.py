"""What the extraction stages share."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from confcrawl.edition import Outcome

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Two, so that one huge site holds up no other; and not the loop's own, which look up host names.
_THREADS = ThreadPoolExecutor(2, "extraction")


async def in_background(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)


class Stage(ABC):
    """Runs off the event loop, and never drops an item: even a fault here is a visit's outcome."""

    def __init__(self, crawler: Crawler) -> None:
        self.settings = crawler.settings

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @abstractmethod
    def apply(self, item: ItemAdapter) -> None: ...

    async def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        if adapter["outcome"] is None:
            try:
                await in_background(self.apply, adapter)
            except Exception as error:
                logger.exception("%s failed on %s", type(self).__name__, adapter["edition"].id)
                adapter.update(outcome=Outcome.ERROR, detail=f"{type(self).__name__}: {error!r}")
        return item
