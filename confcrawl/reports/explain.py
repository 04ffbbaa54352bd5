"""Re-reads an edition's stored pages, to explain how each value was chosen."""

from dataclasses import dataclass
from typing import Any, Self

from scrapy.settings import BaseSettings

from confcrawl.errors import InputError
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.resolve import Resolution
from confcrawl.extract.weights import load_weights
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import Schedule
from confcrawl.reports.diagram import explanation_html
from confcrawl.reports.explanation_text import explanation_for_people, explanation_records
from confcrawl.store.crawls import snapshots
from confcrawl.store.db.database import Database
from confcrawl.store.reading import schedules
from confcrawl.text import count, printable


@dataclass(frozen=True)
class Explanation:
    title: str
    note: str
    found: Resolution
    records: list[dict[str, Any]]

    @classmethod
    def of(cls, edition: Edition, database: Database, settings: BaseSettings) -> Self:
        weights = load_weights(settings["WEIGHTS"])
        pages, _ = database.run(snapshots.latest, edition.id)
        if not pages:
            raise InputError(
                f"No page of {edition.id} has been read yet. Run `confcrawl crawl {edition.id}`."
            )
        found = read_site(pages, edition.acronym, edition.year, weights)
        kept = check_plausibility(found.schedule, settings.getfloat("MIN_CONFIDENCE"))
        records = [{"id": edition.id} | record for record in explanation_records(found, kept, weights)]
        note = _note(edition, found, kept, database.run(schedules.load, edition.id), records)
        return cls(f"{edition.acronym} {edition.year}", note, found, records)

    def as_html(self) -> str:
        return explanation_html(self.title, self.note, self.found, self.records)

    def as_text(self) -> str:
        return f"{printable(self.title)}\n{self.note}\n{explanation_for_people(self.records)}"


def _note(edition: Edition, found: Resolution, kept: Schedule, stored: Schedule, records: list[Any]) -> str:
    sentences = [f"Read from the {count(len(found.pages), 'page')} of the last visit that got any."]
    if found.other_year:
        sentences.append(
            f"They show the dates of {found.other_year}, which are not taken for {edition.year}."
        )
    elif not any(kept.values()):
        sentences.append("No date on them is sure enough." if records else "They state none of the dates.")
    if only_stored := {value.day for value in stored.values()} - {value.day for value in kept.values()}:
        days = ", ".join(map(str, sorted(only_stored)))
        sentences.append(f"The directory also holds {days}, from an import, a person or an earlier reading.")
    return " ".join(sentences)
