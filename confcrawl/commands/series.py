import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.errors import InputError
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import Field
from confcrawl.reports.imports import in_words
from confcrawl.reports.terminal import say, table
from confcrawl.store.reading import editions
from confcrawl.store.sources import merging
from confcrawl.store.sources.register import Register
from confcrawl.text import compact

_COLUMNS = ("series", "id", "acronym", "url", "papers", "format", "source", "aliases")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="ACRONYM[:YEAR]", help="only these editions")
        parser.add_argument("--alias", metavar="NAME", help="add another name for the series")
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.alias is not None and (len(opts.names) != 1 or not compact(opts.alias)):
            raise InputError(
                "Give one series and its further name, as in `confcrawl series NeurIPS --alias NIPS`."
            )
        with self.transaction() as connection:
            register, chosen = Register(connection, clock.now()), editions.select(connection, opts.names)
            if opts.alias:
                merging.add_alias(register, chosen[-1], opts.alias)
                say(f"{opts.alias} now names the series of {chosen[-1].id} too.")
                return
        records = list(_records(register, chosen))
        rows = ([", ".join(cell) if isinstance(cell, list) else cell for cell in r.values()] for r in records)
        show(opts, table(_COLUMNS, rows), records, _COLUMNS)


def _records(register: Register, chosen: Sequence[Edition]) -> Iterator[dict[str, Any]]:
    """Yield a record for each source of each edition, with what that source lists."""
    for edition in sorted(chosen, key=lambda edition: (edition.series, edition.year, edition.id)):
        for entry in sorted(register.entries[edition.id], key=lambda entry: entry.rank):
            given, aliases = entry.given, register.editions[edition.id]["aliases"]
            papers = [in_words(each.deadlines.get(Field.PAPER)) for each in given.schedule.rounds]
            which = edition.series, edition.id, given.acronym, given.url
            yield dict(zip(_COLUMNS, (*which, papers, entry.format, entry.location, aliases), strict=True))
