import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, write_text
from confcrawl.commands.filters import add_filter_options, filters_from
from confcrawl.reports.morning import report_for_people
from confcrawl.store.reading.report import gather


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--since", default="24h", metavar="WHEN", help="a date, a timestamp, or an age (default: 24h)"
        )
        parser.add_argument(
            "-q", "--quiet", action="store_true", help="print nothing if there is nothing to report"
        )
        add_filter_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        since = clock.parse_when(opts.since, "--since")
        with self.database() as database:
            report = database.run(gather, since, clock.now(), filters_from(opts))
        if not (opts.quiet and report.is_empty):
            write_text(report_for_people(report))
        self.exitcode = int(report.is_stalled or any(run in report.bad_runs for run in report.runs[-1:]))
