import argparse
from pathlib import Path

from confcrawl import clock
from confcrawl.commands.base import BaseCommand
from confcrawl.errors import InputError
from confcrawl.formats.table import Table, read_table
from confcrawl.formats.terminal import count, printable, say
from confcrawl.store.database import Database
from confcrawl.store.imports import import_listings


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "paths",
            nargs="+",
            type=Path,
            metavar="PATH",
            help="CSV with acronym, year, url and optionally id",
        )
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        tables = {}
        for path in opts.paths:
            try:
                tables[path] = read_table(path)
            except InputError as error:
                say(str(error))
                self.exitcode = error.exit_status
        if tables:
            with Database.from_settings(self.settings) as database:
                for path, table in tables.items():
                    self._import(database, path, table)

    def _import(self, database: Database, path: Path, table: Table) -> None:
        location = printable(str(path.resolve() if path.is_file() else path))
        report = database.run(import_listings, "table", location, table.listings, clock.now())
        refused = [*table.refused, *report.refused]
        for remark in sorted(refused):
            say(f"{path}:{remark.line}: not imported: {remark.message}")
        for remark in sorted(report.notes):
            say(f"{path}:{remark.line}: {remark.message}")
        say(
            f"{path}: {count(report.added, 'edition')} added, {report.updated} updated, "
            f"{report.unchanged} unchanged{f', {len(refused)} not imported' * bool(refused)}."
        )
        if refused:
            self.exitcode = InputError.exit_status
