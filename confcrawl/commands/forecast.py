import argparse
from collections.abc import Iterable, Iterator
from typing import Any

from confcrawl import clock
from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, open_output
from confcrawl.commands.filters import add_filter_options, filters_from
from confcrawl.formats.records.exporters import write_records
from confcrawl.model.edition import Edition
from confcrawl.model.forecast import Forecast, Outlook, Window
from confcrawl.model.schedule import open_day
from confcrawl.reports.terminal import say, table_lines
from confcrawl.store.reading.forecasts import outlooks

_COLUMNS = (
    *("series", "acronym", "year", "round", "estimate"),
    *("estimated_earliest", "estimated_likely", "estimated_latest", "editions_used"),
    *("editions_watched", "editions_extended", "median_extension_days", "overdue"),
)
_HEADER = ("series", "acronym", "year", "round", "estimated paper deadline", "based on", "extended")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="ACRONYM", help="only these series")
        add_filter_options(parser)
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with self.transaction(at_one_moment=True) as connection, open_output(opts.output) as output:
            chosen = filters_from(opts).resolve(connection)
            found = _with_forecasts(outlooks(connection, open_day(clock.now()), *chosen), bool(opts.names))
            if opts.format == TABLE:
                rows = (row for each in found for row in _rows(*each))
                output.writelines(map(str.encode, table_lines(_HEADER, rows)))
            else:
                records = (record for each in found for record in _records(*each))
                write_records(records, opts.format, output, _COLUMNS)


def _with_forecasts(found: Iterable[Outlook], says_why: bool) -> Iterator[tuple[Edition, Forecast]]:
    for outlook in found:
        if isinstance(outlook.forecast, Forecast):
            yield outlook.edition, outlook.forecast
        elif says_why:
            say(f"{outlook.edition.acronym} has no forecast: {outlook.forecast}.")


def _rows(edition: Edition, forecast: Forecast) -> Iterator[tuple[object, ...]]:
    years = ", ".join(map(str, forecast.based_on))
    for number, window in enumerate(forecast.rounds, 1):
        days = f"{window.earliest} to {window.latest}" + " (overdue)" * _is_overdue(window)
        yield edition.series, edition.acronym, forecast.year, number, days, years, forecast.extensions


def _records(edition: Edition, forecast: Forecast) -> Iterator[dict[str, Any]]:
    """The keys differ from an edition's date keys, so that no consumer mistakes an estimate for a date."""
    extensions = forecast.extensions
    for number, window in enumerate(forecast.rounds, 1):
        cells = (
            *(edition.series, edition.acronym, forecast.year, number, True),
            *(day.isoformat() for day in (window.earliest, window.likely, window.latest)),
            len(forecast.based_on),
            *(extensions.watched, extensions.extended, extensions.median_days),
            _is_overdue(window),
        )
        yield dict(zip(_COLUMNS, cells, strict=True))


def _is_overdue(window: Window) -> bool:
    return window.latest < open_day(clock.now())
