import argparse
from typing import Any

from scrapy.settings import Settings

from confcrawl import clock, queue
from confcrawl.alerts.targets import read_targets
from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, show
from confcrawl.commands.filters import add_filter_options, filters_from
from confcrawl.errors import InputError
from confcrawl.extensions.alerts import send_alerts
from confcrawl.items import EditionItem
from confcrawl.model.edition import Edition
from confcrawl.reports import terminal
from confcrawl.reports.dry_run import DRY_RUN_COLUMNS, dry_run_records
from confcrawl.reports.terminal import say
from confcrawl.signals import visit_finished
from confcrawl.store.crawls.due import CrawlSelection
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.mapping import open_table
from confcrawl.store.own_table.seeding import Seeding, seed
from confcrawl.store.reading import editions
from confcrawl.store.writing.dry_run import DryRunResult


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
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_selection_options(parser)
        parser.add_argument("--run", type=int, metavar="N", help="only the editions of run N")
        parser.add_argument("--failed", action="store_true", help="with --run: only the sites that failed")
        parser.add_argument("--due", action="store_true", help="only editions that are due for a visit")
        parser.add_argument("--force", action="store_true", help="render even unchanged pages")
        parser.add_argument("--queue", action="store_true", help="share the run with any `confcrawl worker`")
        parser.add_argument(
            "--dry-run", action="store_true", help="write nothing, and show what would be written"
        )
        add_filter_options(parser)
        add_output_options(parser, "jsonl", "json", "csv")

    def _apply_options(self, opts: argparse.Namespace) -> None:
        if opts.failed and opts.run is None:
            raise InputError("--failed needs --run N. `confcrawl runs` lists the runs.")
        if opts.quiet:
            self.settings.set("SUMMARY_ENABLED", False, "cmdline")
        if (opts.format != TABLE or opts.output) and not opts.dry_run:
            raise InputError("--format and -o are for --dry-run. `confcrawl export` writes the directory.")
        if opts.dry_run:
            self.settings.set("DRY_RUN", True, "cmdline")
        if opts.queue:
            queue.check_usable(self.settings)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        self._apply_options(opts)
        # Held open throughout, so that a private cluster is started only once.
        with self.database() as database:
            with database.transaction() as connection, connection.transaction(force_rollback=opts.dry_run):
                seeding = follow_table(connection, self.settings)
                select_editions(connection, opts.names)
                among = filters_from(opts).ids(connection)
                wanted = CrawlSelection(opts.names, opts.run, opts.failed, opts.due, among)
                chosen = wanted.editions(connection, clock.now())
                known_to_fail = wanted.known_to_fail(connection)
            would_write = [
                r
                for key, cells in seeding.writes.items()
                for r in dry_run_records(key, DryRunResult(cells=cells))
            ]

            def note(item: EditionItem) -> None:
                would_write.extend(dry_run_records(item.edition.id, item.dry_run_result or DryRunResult()))

            arguments: dict[str, Any] = {"only": chosen, "force": opts.force, "known_to_fail": known_to_fail}
            if chosen and opts.queue:
                from confcrawl.queue.spiders import SharedRunSpider

                self.run_spider(SharedRunSpider, database=database, batch_settings=self.settings, **arguments)
            # Feeds are published even with nothing due, since time alone changes what is upcoming.
            elif chosen or self.settings["FEEDS"]:
                self.run_spider("refresh", {visit_finished: note}, row_keys=seeding.keys, **arguments)
            else:
                self._end_without_a_run(database)
        if opts.dry_run:
            _show(sorted(would_write, key=lambda record: record["id"]), opts)

    def _end_without_a_run(self, database: Database) -> None:
        """Reminders fall due, and failed alerts are tried again, whether or not a site is visited."""
        if self.settings.getbool("SUMMARY_ENABLED"):
            say("No edition needs a visit.")
        if not self.settings.getbool("DRY_RUN"):
            send_alerts(database, read_targets(self.settings))


def follow_table(connection: Connection, settings: Settings) -> Seeding:
    """Seed from the directory's own table, if the settings name one."""
    table = open_table(connection, settings)
    seeding = seed(connection, table, clock.now()) if table else Seeding()
    for remark in seeding.remarks:
        say(remark)
    return seeding


def _show(records: list[dict[str, Any]], opts: argparse.Namespace) -> None:
    rows = [list(record.values()) for record in records]
    show(opts, terminal.table(DRY_RUN_COLUMNS, rows) if rows else "", records, DRY_RUN_COLUMNS)
    say("Nothing was written." if records else "Nothing would be written.")
