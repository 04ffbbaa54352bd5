from itemadapter import ItemAdapter

from confcrawl.extract.dates.marking import mark_dates
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.pipelines.stage import Stage


class MarkDates(Stage):
    def apply(self, item: ItemAdapter) -> None:
        item["vocabulary"] = vocabulary_for(item["pages"])
        item["marked"] = mark_dates(item["pages"], item["vocabulary"], item["edition"].year)
