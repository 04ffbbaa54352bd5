"""Extraction run again over the stored pages, with no network and no browser."""

from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.spiders.refresh import RefreshSpider
from confcrawl.store.crawls import snapshots


class RereadSpider(RefreshSpider):
    name = "reread"

    async def visit(self, edition: Edition) -> EditionItem:
        pages, failures = await self.recorder.database.call(snapshots.latest, edition.id)
        item = EditionItem(edition, pages, failures if pages else [], from_snapshots=True)
        if not pages:
            item.outcome, item.detail = Outcome.NO_DATES, "no crawl has stored its pages yet"
        await self.recall_systems(item)
        return item
