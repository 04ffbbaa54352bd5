import argparse
from typing import Any

from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.formats.records.runs import run_record, with_iso_times
from confcrawl.reports import terminal
from confcrawl.reports.wording import telling_id
from confcrawl.store.crawls import runs
from confcrawl.text import printable

_RUN_COLUMNS = (
    "run",
    "spider",
    "started_at",
    "status",
    *("sites", "read", "failed", "dates", "changes", "held"),
)
_VISIT_COLUMNS = ("run", "id", "acronym", "year", "url", "outcome", "detail", "pages_read", "dates")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=int, metavar="N", help="list this run's visits")
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with self.database() as database:
            if opts.number is None:
                records = [with_iso_times(run_record(row)) for row in database.run(runs.all_runs)]
                text = terminal.table(_RUN_COLUMNS, ([run[key] for key in _RUN_COLUMNS] for run in records))
            else:
                run = with_iso_times(run_record(database.run(runs.get, opts.number)))
                records = [with_iso_times(row) for row in database.run(runs.visits, opts.number)]
                text = _visits_table(run, records)
        show(opts, text, records, _RUN_COLUMNS if opts.number is None else _VISIT_COLUMNS)


def _visits_table(run: dict[str, Any], visits: list[dict[str, Any]]) -> str:
    heading = f"Run {run['run']}, started {run['started_at']}: {run['status']}. {run['note']}".strip()
    rows = ((telling_id(v), v["outcome"], v["pages_read"], v["dates"], v["detail"]) for v in visits)
    return f"{printable(heading)}\n\n" + terminal.table(("id", "outcome", "pages", "dates", "detail"), rows)
