from itemadapter import ItemAdapter

from confcrawl.extract.pairing.statements import pair
from confcrawl.pipelines.stage import Stage


class Pair(Stage):
    def apply(self, item: ItemAdapter) -> None:
        item["paired"] = pair(item["labelled"], item["vocabulary"])
