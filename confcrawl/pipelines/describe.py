from dataclasses import replace

from itemadapter import ItemAdapter

from confcrawl.model.schedule import NAME
from confcrawl.pipelines.stage import Stage
from confcrawl.topics.describe import describe


class Describe(Stage):
    def apply(self, item: ItemAdapter) -> None:
        name = item["schedule"].facts.get(NAME)
        found = describe(item["pages"], name.text if name else "")
        edition = replace(item["edition"], topics=found.topics, phrases=found.phrases)
        item.update(description=found, edition=edition)
