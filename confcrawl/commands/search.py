import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.commands.filters import add_filter_options, filters_from
from confcrawl.errors import InputError
from confcrawl.formats.records.exporters import EDITION_COLUMNS, LATER_COLUMNS
from confcrawl.reports.matches import find_matches, match_for_people, match_records
from confcrawl.reports.terminal import say
from confcrawl.text import printable


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD", help="an acronym, a place, a subject")
        parser.add_argument("--limit", type=int, default=20, metavar="N", help="the best N (default: 20)")
        add_filter_options(parser, with_upcoming=True)
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        text, now = printable(" ".join(opts.words)).strip(), clock.now()
        if not text:
            raise InputError("Give some words to search for.")
        if opts.limit < 1:
            raise InputError(f"--limit is {opts.limit}; it must be at least 1.")
        filters = filters_from(opts, text)
        with self.transaction(at_one_moment=True) as connection:
            matches = find_matches(connection, filters, slice(opts.limit), now)
            records = match_records(connection, matches, now)
        show(
            opts,
            "\n".join(map(match_for_people, records)),
            records,
            (*EDITION_COLUMNS[: -len(LATER_COLUMNS)], "snippet", "snippet_page", *LATER_COLUMNS),
        )
        if not matches.total:
            say("Nothing matches.")
        elif matches.total > opts.limit:
            say(f"These are the best {opts.limit} of {matches.total}. --limit shows more.")
