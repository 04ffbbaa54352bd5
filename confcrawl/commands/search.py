import argparse

from confcrawl.base import clock
from confcrawl.base.errors import InputError
from confcrawl.base.text import printable
from confcrawl.commands.base import TABLE, BaseCommand, add_filter_options, add_output_options, open_output
from confcrawl.formats import feeds
from confcrawl.formats.exporters import EDITION_COLUMNS, write_records
from confcrawl.formats.matches import find_matches, match_for_people, match_records
from confcrawl.formats.terminal import say
from confcrawl.store.database import Database


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD", help="an acronym, a place, a subject")
        parser.add_argument("--limit", type=int, default=20, metavar="N", help="the best N (default: 20)")
        add_filter_options(parser)
        add_output_options(parser, "jsonl", "json", "csv")
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        text, now = printable(" ".join(opts.words)).strip(), clock.now()
        if not text:
            raise InputError("Give some words to search for.")
        if opts.limit < 1:
            raise InputError(f"--limit is {opts.limit}; it must be at least 1.")
        filters = feeds.Filters((), opts.tag, opts.upcoming, opts.topic, text)
        with (
            Database.from_settings(self.settings) as database,
            database.transaction(at_one_moment=True) as connection,
        ):
            matches = find_matches(connection, filters, slice(opts.limit), now)
            records = match_records(connection, matches, now)
        with open_output(opts.output) as output:
            if opts.format == TABLE:
                output.write("\n".join(map(match_for_people, records)).encode())
            else:
                write_records(records, opts.format, output, (*EDITION_COLUMNS, "snippet", "snippet_page"))
        if not matches.total:
            say("Nothing matches.")
        elif matches.total > opts.limit:
            say(f"These are the best {opts.limit} of {matches.total}. --limit shows more.")
