import argparse
import sys
from pathlib import Path

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_format_option, open_output
from confcrawl.formats.changes import CHANGE_COLUMNS, change_record, changes_table
from confcrawl.formats.exporters import write_records
from confcrawl.store import editions, history, runs
from confcrawl.store.database import Database
from confcrawl.store.queries import Connection

_FORMATS = ("jsonl", "json", "csv")


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "names",
            nargs="*",
            metavar="ACRONYM[:YEAR]",
            help="only these editions: their whole history, by default",
        )
        parser.add_argument("--run", type=int, metavar="N", help="the changes of run N (default: the latest)")
        parser.add_argument("--since", metavar="WHEN", help="a day, an instant, or a time ago such as 7d")
        parser.add_argument("--all", action="store_true", help="also first readings, other tracks and steps")
        add_format_option(parser, *_FORMATS)
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help="write there; its ending can stand for --format"
        )
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with Database.from_settings(self.settings) as database:
            selection = database.run(_selection, opts)
            records = list(map(change_record, database.run(history.changes, selection)))
        format_name = opts.format or (opts.output and opts.output.suffix[1:].lower())
        with open_output(opts.output) as output:
            if format_name in _FORMATS:
                write_records(records, format_name, output, CHANGE_COLUMNS)
            elif records:
                output.write(changes_table(records).encode())
            else:
                where = f" in run {selection.run}" if selection.run else ""
                print(
                    f"No changes{where}.{' --all shows first readings too.' * (not opts.all)}",
                    file=sys.stderr,
                )


def _selection(connection: Connection, opts: argparse.Namespace) -> history.Selection:
    since = None if opts.since is None else clock.parse_when(opts.since, "--since")
    named = [edition.id for edition in editions.select(connection, opts.names)] if opts.names else None
    if opts.run is not None:
        run = runs.get(connection, opts.run)
    else:
        run = {} if since or named else runs.latest(connection) or {}
    return history.Selection(run.get("run"), since, named, only_news=not opts.all)
