import argparse
from typing import Any

from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.commands.crawl import follow_table, select_editions
from confcrawl.commands.filters import add_filter_options, filters_from
from confcrawl.errors import InputError
from confcrawl.model.schedule import Field
from confcrawl.reports.terminal import say, table
from confcrawl.signals import edition_found, search_ended
from confcrawl.store.writing.finds import StoredFind
from confcrawl.text import count

_COLUMNS = (
    "result",
    "review",
    "id",
    "acronym",
    "year",
    "url",
    "reason",
    "name",
    "found_on",
    *map(str, Field),
)
_SHOWN = ("result", "review", "acronym", "year", "url", "reason")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "centres",
            nargs="*",
            metavar="URL",
            help="look for new conferences from these pages (default: for each series' next edition)",
        )
        parser.add_argument(
            "--mentioned",
            action="store_true",
            help="look for the workshops and other events that known sites link to",
        )
        parser.add_argument(
            "--only", action="append", default=[], metavar="ACRONYM", help="only this series; may be repeated"
        )
        parser.add_argument("--force", action="store_true", help="also try addresses that failed recently")
        parser.add_argument("--dry-run", action="store_true", help="write nothing, and show what was found")
        parser.add_argument("-q", "--quiet", action="store_true", help="print only results and errors")
        add_filter_options(parser)
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        filters = filters_from(opts)
        if opts.centres and (opts.only or filters.narrows) and not opts.mentioned:
            raise InputError("Give URLs to find new conferences, or --only to find next editions; not both.")
        if opts.dry_run:
            self.settings.set("DRY_RUN", True, "cmdline")
        is_dry = self.settings.getbool("DRY_RUN")
        self.settings.set("SUMMARY_ENABLED", False, "cmdline")
        records: list[dict[str, Any]] = []

        def note(kept: StoredFind) -> None:
            records.append(_record(kept))

        def tell(remarks: list[str]) -> None:
            for remark in remarks if not opts.quiet or opts.centres else ():
                say(remark)

        with self.database() as database:
            with database.transaction() as connection, connection.transaction(force_rollback=is_dry):
                follow_table(connection, self.settings)
                named = select_editions(connection, opts.only) if opts.only or not opts.centres else []
                among = filters.ids(connection)
            self.run_spider(
                "discover",
                {edition_found: note, search_ended: tell},
                only=named if opts.only else None,
                among=among,
                centres=opts.centres,
                mentioned=opts.mentioned,
                force=opts.force,
            )
        records.sort(key=lambda r: (r["result"], r["acronym"].lower(), r["year"]))
        rows = [[record[name] for name in _SHOWN] for record in records]
        show(opts, table(_SHOWN, rows) if rows else "", records, _COLUMNS)
        if not opts.quiet and (records or not self.exitcode):
            say(_summary(records, is_dry))


def _record(kept: StoredFind) -> dict[str, Any]:
    find = kept.find
    result = "held" if find.doubt else "moved" if find.moves else "added"
    which = kept.id, kept.edition_id or find.moves, find.acronym, find.year, find.url
    row = (result, *which, find.doubt.value, find.name, find.found_on, *map(find.dates.get, Field))
    return {name: cell or None for name, cell in zip(_COLUMNS, row, strict=True)}


def _summary(records: list[dict[str, Any]], is_dry: bool) -> str:
    added, moved, held = ([r["result"] for r in records].count(each) for each in ("added", "moved", "held"))
    if not records:
        return "Nothing new was found."
    line = f"{count(added, 'edition')} added, {count(moved, 'link')} changed, {held} held for review."
    return f"Nothing was written. It would be: {line}" if is_dry else line
