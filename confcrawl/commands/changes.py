import argparse
from array import array
from collections.abc import Iterator, MutableSequence
from itertools import chain
from typing import Any, BinaryIO

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_output_options, open_output
from confcrawl.commands.filters import add_filter_options, add_names, add_steps_option, filters_from
from confcrawl.errors import InputError
from confcrawl.formats.records.changes import CHANGE_COLUMNS, change_record
from confcrawl.formats.records.exporters import write_records
from confcrawl.model.schedule import open_day
from confcrawl.reports import streams
from confcrawl.reports.changes import changes_table
from confcrawl.reports.digest import digest
from confcrawl.reports.terminal import say
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import history

_FORMATS = ("jsonl", "json", "csv", "atom", "markdown")
_LONGEST_NAME = 100


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_names(parser)
        add_filter_options(parser, with_upcoming=True)
        add_steps_option(parser, "deadlines,events")
        add_output_options(parser, *_FORMATS)
        parser.add_argument("--run", type=int, metavar="N", help="the changes of run N (default: the latest)")
        parser.add_argument("--since", metavar="WHEN", help="a date, a timestamp, or an age such as 7d")
        parser.add_argument("--until", metavar="WHEN", help="like --since; a day given here is included")
        parser.add_argument("--all", action="store_true", help="include first readings and minor dates")
        parser.add_argument(
            "--consumer",
            metavar="NAME",
            help="only changes not yet delivered to NAME; they are then marked as delivered",
        )
        parser.add_argument(
            "--peek", action="store_true", help="with --consumer: do not mark them as delivered"
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        filters = filters_from(opts)
        # The output is complete before the transaction commits, so a failure marks nothing as delivered.
        with self.transaction() as connection:
            selection = _selection(connection, opts)
            read = streams.news_entries if opts.format == "atom" else streams.change_entries
            entries = read(connection, filters, selection, clock.now())
            written = array("q")  # far smaller than a list
            with open_output(opts.output) as output:
                _write(_noting_ids(entries, written), opts.format, selection, output)
            if opts.consumer and not opts.peek:
                history.begin_consumer(connection, opts.consumer, selection.since)
                history.mark_delivered(connection, opts.consumer, written)


def _selection(connection: Connection, opts: argparse.Namespace) -> history.ChangeSelection:
    since, until = clock.parse_window(opts.since, opts.until, "--")
    if opts.consumer is not None:
        if not (0 < len(opts.consumer) <= _LONGEST_NAME and opts.consumer.isprintable()):
            raise InputError(f"A consumer's name must be plain text of at most {_LONGEST_NAME} characters.")
        history.lock_consumer(connection, opts.consumer)
    run = opts.run
    is_chosen = run is not None or since or until or opts.consumer or opts.names
    if not is_chosen and (latest := runs.latest(connection)):
        run = latest["run"]
    return history.ChangeSelection(
        run,
        since,
        until,
        consumer=opts.consumer,
        with_baselines=opts.all,
        with_minor=opts.all,
    )


def _noting_ids(entries: Iterator[dict[str, Any]], ids: MutableSequence[int]) -> Iterator[dict[str, Any]]:
    """Collect the ids as they are written. A second query could include changes committed since."""
    for entry in entries:
        ids.append(entry["id"])
        yield entry


def _write(
    entries: Iterator[dict[str, Any]], format_name: str, selection: history.ChangeSelection, output: BinaryIO
) -> None:
    records, now = map(change_record, entries), clock.now()
    if format_name == "markdown":
        pieces = digest(entries, selection.since, selection.until or now, open_day(now))
        output.writelines(map(str.encode, pieces))
    elif format_name in _FORMATS:
        write_records(records, format_name, output, CHANGE_COLUMNS)
    elif first := next(records, None):
        output.writelines(map(str.encode, changes_table(chain([first], records))))
    else:
        where = f" in run {selection.run}" if selection.run else ""
        say(f"No changes{where}.{' --all shows first readings too.' * (not selection.with_baselines)}")
