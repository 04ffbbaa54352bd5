import argparse
import sys
from pathlib import Path
from typing import Any

from confcrawl.commands.base import BaseCommand, add_format_option, open_output
from confcrawl.edition import Edition
from confcrawl.errors import InputError
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.resolve import Resolution
from confcrawl.formats.explanation import explanation_for_people, explanation_records
from confcrawl.formats.exporters import write_records
from confcrawl.formats.picture import explanation_html
from confcrawl.formats.terminal import count, printable
from confcrawl.schedule import Schedule
from confcrawl.store import editions, schedules, snapshots
from confcrawl.store.database import Database
from confcrawl.weights import load_weights


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "name", metavar="ACRONYM[:YEAR]", help="or an id; without a year, the latest edition"
        )
        parser.add_argument(
            "--html",
            nargs="?",
            const=Path("-"),
            type=Path,
            metavar="FILE",
            help="draw each page's words in place, with dates, labels and pairs marked",
        )
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write there")
        add_format_option(parser, "jsonl", "json")
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        weights = load_weights(self.settings["WEIGHTS"])
        with Database.from_settings(self.settings) as database:
            edition = database.run(editions.select, [opts.name])[-1]
            pages, _ = database.run(snapshots.latest, edition.id)
            stored = database.run(schedules.load, edition.id)
        if not pages:
            raise InputError(
                f"No page of {edition.id} has been read yet. Run `confcrawl crawl {edition.id}`."
            )
        found = read_site(pages, edition.acronym, edition.year, weights)
        kept = check_plausibility(found.schedule, self.settings.getfloat("MIN_CONFIDENCE"))
        records = [{"id": edition.id} | record for record in explanation_records(found, kept, weights)]
        title, note = f"{edition.acronym} {edition.year}", _note(edition, found, kept, stored, records)

        path = opts.output or opts.html
        with open_output(path) as output:
            if opts.html:
                output.write(explanation_html(title, note, found, records).encode())
            elif opts.format in (None, "table"):
                output.write(f"{printable(title)}\n{note}\n{explanation_for_people(records)}".encode())
            else:
                write_records(records, opts.format, output)
        if opts.html and str(path) != "-":
            print(f"Wrote {path}.", file=sys.stderr)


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
        sentences.append(f"The directory also holds {days}, from an earlier reading.")
    return " ".join(sentences)
