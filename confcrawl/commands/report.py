import argparse

from confcrawl.base import clock
from confcrawl.commands.base import BaseCommand, open_output
from confcrawl.formats.report import report_for_people
from confcrawl.store.database import Database
from confcrawl.store.report import gather


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--since", default="24h", metavar="WHEN", help="a day, an instant, or a time ago (default: 24h)"
        )
        parser.add_argument(
            "-q", "--quiet", action="store_true", help="print nothing if there is nothing to tell"
        )
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        since = clock.parse_when(opts.since, "--since")
        with Database.from_settings(self.settings) as database:
            report = database.run(gather, since, clock.now())
        if not (opts.quiet and report.is_empty):
            with open_output(None) as output:
                output.write(report_for_people(report).encode())
        self.exitcode = int(report.is_stalled or any(run in report.bad_runs for run in report.runs[-1:]))
