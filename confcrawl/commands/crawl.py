import argparse
import sys

from confcrawl import clock
from confcrawl.commands.base import BaseCommand
from confcrawl.edition import Edition
from confcrawl.errors import InputError
from confcrawl.store import editions, runs
from confcrawl.store.database import Database
from confcrawl.store.due import due_editions
from confcrawl.store.queries import Connection


def add_selection_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="ACRONYM[:YEAR]",
        help="only these editions; an id works too (default: all)",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print nothing unless the run goes wrong")


def select_editions(connection: Connection, names: list[str]) -> list[Edition]:
    if chosen := editions.select(connection, names):
        return chosen
    raise InputError("The directory is empty. Add editions with `confcrawl import TABLE.csv`.")


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        add_selection_options(parser)
        parser.add_argument("--run", type=int, metavar="N", help="only the editions of run N")
        parser.add_argument("--failed", action="store_true", help="with --run: only those it did not read")
        parser.add_argument("--due", action="store_true", help="only those whose schedule calls for a visit")
        parser.add_argument(
            "--force", action="store_true", help="render even unchanged pages (at present, every crawl does)"
        )
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.failed and opts.run is None:
            raise InputError("--failed needs --run N. `confcrawl runs` lists the runs.")
        if opts.quiet:
            self.settings.set("SUMMARY_ENABLED", False, "cmdline")
        # Held open throughout, so that a private cluster is started only once.
        with Database.from_settings(self.settings) as database:
            if chosen := database.run(_choose, opts):
                self.run_spider("refresh", only=chosen)
            elif self.settings.getbool("SUMMARY_ENABLED"):
                print("No edition needs a visit.", file=sys.stderr)


def _choose(connection: Connection, opts: argparse.Namespace) -> list[Edition]:
    chosen = set(select_editions(connection, opts.names))
    if opts.run is not None:
        runs.get(connection, opts.run)
        chosen &= set(editions.of_run(connection, opts.run, opts.failed))
    if opts.due:
        chosen &= set(due_editions(connection, clock.now()))
    return sorted(chosen, key=lambda edition: edition.id)
