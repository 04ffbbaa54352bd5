from itemadapter import ItemAdapter

from confcrawl.extract.labels.phrases import score_labels
from confcrawl.pipelines.stage import Stage


class ScoreLabels(Stage):
    def apply(self, item: ItemAdapter) -> None:
        item["labelled"] = score_labels(item["marked"], item["vocabulary"])
