import argparse
from typing import Any

from confcrawl.base.text import printable
from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, open_output
from confcrawl.formats import terminal
from confcrawl.formats.exporters import write_records
from confcrawl.formats.runs import run_record, with_iso_times
from confcrawl.store import runs
from confcrawl.store.database import Database

_RUN_COLUMNS = (
    "run",
    "spider",
    "started_at",
    "status",
    *("sites", "read", "failed", "dates", "changes", "held"),
)
_VISIT_COLUMNS = ("run", "id", "acronym", "year", "url", "outcome", "detail", "pages_read", "dates")


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=int, metavar="N", help="list this run's visits")
        add_output_options(parser, "jsonl", "json", "csv")
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with Database.from_settings(self.settings) as database:
            if opts.number is None:
                records = [with_iso_times(run_record(row)) for row in database.run(runs.all_runs)]
                text = terminal.table(_RUN_COLUMNS, ([run[key] for key in _RUN_COLUMNS] for run in records))
            else:
                run = with_iso_times(run_record(database.run(runs.get, opts.number)))
                records = [with_iso_times(row) for row in database.run(runs.visits, opts.number)]
                text = _visits_table(run, records)
        with open_output(opts.output) as output:
            if opts.format == TABLE:
                output.write(text.encode())
            else:
                write_records(
                    records, opts.format, output, _RUN_COLUMNS if opts.number is None else _VISIT_COLUMNS
                )


def _visits_table(run: dict[str, Any], visits: list[dict[str, Any]]) -> str:
    heading = f"Run {run['run']}, started {run['started_at']}: {run['status']}. {run['note']}".strip()
    rows = ((v["id"], v["outcome"], v["pages_read"], v["dates"], v["detail"]) for v in visits)
    return f"{printable(heading)}\n\n" + terminal.table(("id", "outcome", "pages", "dates", "detail"), rows)
