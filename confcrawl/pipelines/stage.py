"""What the extraction stages share."""

import logging
from abc import ABC, abstractmethod
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from confcrawl.component import Component
from confcrawl.concurrency.background import in_background
from confcrawl.model.edition import Outcome

logger = logging.getLogger(__name__)


class Stage(Component, ABC):
    """Runs off the event loop, and never drops an item: even a fault here is a visit's outcome."""

    def __init__(self, crawler: Crawler) -> None:
        self.settings = crawler.settings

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
