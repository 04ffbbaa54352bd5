import argparse
import sys
from pathlib import Path

from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, open_output
from confcrawl.formats.records.exporters import write_records
from confcrawl.reports.explain import Explanation
from confcrawl.store.reading import editions


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "name", metavar="ACRONYM[:YEAR]", help="or an id; without a year, the latest edition"
        )
        parser.add_argument(
            "--html",
            nargs="?",
            const=Path("-"),
            type=Path,
            metavar="FILE",
            help="short for --format html -o FILE: draw each page with its dates and labels marked",
        )
        add_output_options(parser, "jsonl", "json", "html")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with self.database() as database:
            account = Explanation.of(database.run(editions.select, [opts.name])[-1], database, self.settings)
        path = opts.output or opts.html
        with open_output(path) as output:
            if opts.html or opts.format == "html":
                output.write(account.as_html().encode())
            elif opts.format == TABLE:
                output.write(account.as_text().encode())
            else:
                write_records(account.records, opts.format, output)
        if opts.html and str(path) != "-":
            print(f"Wrote {path}.", file=sys.stderr)
