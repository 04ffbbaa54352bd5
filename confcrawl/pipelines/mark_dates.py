from itemadapter import ItemAdapter

from confcrawl.extract.dates import mark_dates
from confcrawl.pipelines.stage import Stage


class MarkDates(Stage):
    def apply(self, item: ItemAdapter) -> None:
        item["marked"] = mark_dates(item["pages"], self.vocabulary, item["edition"].year)
