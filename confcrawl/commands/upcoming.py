import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.commands.filters import add_filter_options, add_names, add_steps_option, filters_from
from confcrawl.model.schedule import DEADLINES
from confcrawl.reports.terminal import say, table
from confcrawl.reports.upcoming import UPCOMING_COLUMNS, UPCOMING_HEADER, upcoming_record, upcoming_row
from confcrawl.store.reading.upcoming import upcoming


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_names(parser)
        parser.add_argument("--within", metavar="SPAN", help="only what is due this soon, such as 30d or 6w")
        add_filter_options(parser)
        add_steps_option(parser, "deadlines")
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        filters, now = filters_from(opts), clock.now()
        within = None if opts.within is None else clock.parse_span(opts.within, "--within")
        with self.transaction(at_one_moment=True) as connection:
            found = upcoming(connection, filters, filters.steps or DEADLINES, now)
        # "30d" includes the whole of the thirtieth day, in the deadline's own zone.
        shown = [
            each
            for each in found
            if within is None
            or each.left(now) <= within
            or (not within.seconds and each.value.day <= (now + within).date())
        ]
        text = table(UPCOMING_HEADER, (upcoming_row(each, now) for each in shown)) if shown else ""
        show(opts, text, (upcoming_record(each, now) for each in shown), UPCOMING_COLUMNS)
        if not shown:
            later = f" The next is on {found[0].value.text}." if found else ""
            say(f"Nothing is due{f' within {opts.within}' * bool(within)}.{later}")
