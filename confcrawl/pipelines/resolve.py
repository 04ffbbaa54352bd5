from dataclasses import replace

from itemadapter import ItemAdapter

from confcrawl.extract.resolve import resolve
from confcrawl.extract.weights import load_weights
from confcrawl.model.edition import Outcome
from confcrawl.model.schedule import Findings, Schedule
from confcrawl.pipelines.stage import Stage


class Resolve(Stage):
    def apply(self, item: ItemAdapter) -> None:
        edition = item["edition"]
        found = resolve(
            item["paired"],
            edition.acronym,
            edition.year,
            item["vocabulary"],
            load_weights(self.settings["WEIGHTS"]),
        )
        item["edition"] = replace(edition, acronym=found.subject.acronym, year=found.subject.year)
        item.update(schedule=found.schedule, findings=found.findings)
        if found.other_year and any(found.schedule.values()):
            item["detail"] = f"its deadlines are those of {found.other_year}"
        elif found.other_year:
            item.update(
                outcome=Outcome.OTHER_YEAR,
                detail=f"it shows {found.other_year}",
                schedule=Schedule(),
                findings=Findings(),
            )
