import argparse
from collections.abc import Iterator
from datetime import date

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_feed_options, format_of, open_output
from confcrawl.errors import InputError
from confcrawl.formats import feeds, terminal
from confcrawl.formats.exporters import EDITION_COLUMNS, write_records
from confcrawl.schedule import Field, open_day
from confcrawl.store.database import Database
from confcrawl.store.queries import Connection

_DIRECTORIES = ("ccfddl", "sec-deadlines", "huggingface", "paperswithcode", "python-deadlines")
_FORMATS = ("jsonl", "json", "csv", "ics", *_DIRECTORIES)
_SHOWN = ("id", *(name.value for name in Field), "timezone", "place")


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        add_feed_options(parser, *_FORMATS)
        parser.add_argument(
            "--remind",
            action="append",
            default=[],
            metavar="SPAN",
            help="for ics: an alarm so long before, such as 7d",
        )
        parser.add_argument(
            "--estimates", action="store_true", help="for ics: add the windows that `forecast` gives"
        )
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        format_name, now = format_of(opts, _FORMATS), clock.now()
        if format_name == "table" and opts.output and opts.output.suffix in (".yml", ".yaml"):
            raise InputError(f"Say which directory's format with --format: {', '.join(_DIRECTORIES)}.")
        if opts.remind and format_name != "ics":
            raise InputError("--remind is for --format ics.")
        if opts.estimates and format_name != "ics":
            raise InputError("--estimates is for --format ics. `confcrawl forecast` has the other formats.")
        filters = feeds.Filters(opts.names, opts.tag, opts.upcoming)
        with (
            Database.from_settings(self.settings) as database,
            open_output(opts.output) as output,
            database.transaction(at_one_moment=True) as connection,
        ):
            if format_name == "ics":
                entries = feeds.calendar_records(connection, filters, now, estimates=opts.estimates)
                write_records(entries, "ics", output, remind=opts.remind)
            elif format_name in _DIRECTORIES:
                output.writelines(
                    map(str.encode, _as_directory(connection, format_name, filters, open_day(now)))
                )
            elif format_name in _FORMATS:
                write_records(
                    feeds.edition_records(connection, filters, now), format_name, output, EDITION_COLUMNS
                )
            else:
                rows = (
                    [record[key] for key in _SHOWN]
                    for record in feeds.edition_records(connection, filters, now)
                )
                output.writelines(map(str.encode, terminal.table_lines(_SHOWN, rows)))


def _as_directory(
    connection: Connection, format_name: str, filters: feeds.Filters, today: date
) -> Iterator[str]:
    # Imported here, since they load the extractor's grammar.
    from confcrawl.formats.directories.export import export
    from confcrawl.formats.directories.files import DIALECTS

    return export(
        DIALECTS[format_name], feeds.listed_editions(connection, filters, format_name, today), today
    )
