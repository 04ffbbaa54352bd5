import argparse
from pathlib import Path

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_format_option, open_output
from confcrawl.formats import terminal
from confcrawl.formats.exporters import EDITION_COLUMNS, write_records
from confcrawl.formats.record import edition_record
from confcrawl.schedule import Field
from confcrawl.store import schedules
from confcrawl.store.database import Database

_FORMATS = ("jsonl", "json", "csv")
_SHOWN = ("id", *(name.value for name in Field), "timezone", "place")


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        add_format_option(parser, *_FORMATS)
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help="write there; its ending can stand for --format"
        )
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        format_name = opts.format or (opts.output and opts.output.suffix[1:].lower())
        now = clock.now()
        with (
            Database.from_settings(self.settings) as database,
            open_output(opts.output) as output,
            database.transaction() as connection,
        ):
            records = (edition_record(*entry, now) for entry in schedules.directory(connection))
            if format_name in _FORMATS:
                write_records(records, format_name, output, EDITION_COLUMNS)
            else:
                rows = ([record[key] for key in _SHOWN] for record in records)
                output.write(terminal.table(_SHOWN, rows).encode())
