"""Extraction run again over the stored pages, with no network and no browser."""

from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition, Outcome
from confcrawl.spiders.refresh import RefreshSpider
from confcrawl.store import snapshots


class RereadSpider(RefreshSpider):
    name = "reread"
    reads_snapshots = True

    async def visit(self, edition: Edition) -> EditionItem:
        pages, failures = await self.recorder.database.call(snapshots.latest, edition.id)
        if not pages:
            return EditionItem(edition, outcome=Outcome.NO_DATES, detail="no crawl has stored its pages yet")
        return EditionItem(edition, pages, failures)
