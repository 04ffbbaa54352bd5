import argparse
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_output_options, open_output
from confcrawl.commands.filters import add_filter_options, add_names, add_steps_option, filters_from
from confcrawl.configuration import public_address
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.formats.records.exporters import EDITION_COLUMNS, write_records
from confcrawl.model.schedule import Field, open_day
from confcrawl.reports import streams, terminal
from confcrawl.reports.wording import telling_id
from confcrawl.settings import FEED_EXPORTERS
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading.filters import Filters

_DIRECTORIES = ("ccfddl", "sec-deadlines", "huggingface", "paperswithcode", "python-deadlines")
_EXPORTERS = [name for name in FEED_EXPORTERS if name != "atom"]  # Atom is for changes
_FORMATS = ("jsonl", "json", *_EXPORTERS, "html", *_DIRECTORIES)
_SHOWN = ("id", *(name.value for name in Field), "timezone", "place")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_names(parser)
        add_filter_options(parser, with_upcoming=True)
        add_steps_option(parser, "deadlines,events")
        add_output_options(parser, *_FORMATS)
        parser.add_argument(
            "--remind",
            action="append",
            default=[],
            metavar="SPAN",
            help="for ics: add an alarm this long before each date, such as 7d",
        )
        parser.add_argument(
            "--estimates", action="store_true", help="for ics: add the estimates of `forecast`"
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        format_name, now = opts.format, clock.now()
        if opts.remind and format_name != "ics":
            raise InputError("--remind is for --format ics.")
        if opts.steps and format_name != "ics":
            raise InputError("--steps is for --format ics. `confcrawl upcoming` has the other formats.")
        if opts.estimates and format_name != "ics":
            raise InputError("--estimates is for --format ics. `confcrawl forecast` has the other formats.")
        filters = filters_from(opts)
        if format_name == "html":
            self._write_site(opts.output, filters, now)
            return
        with self.transaction(at_one_moment=True) as connection, open_output(opts.output) as output:
            if format_name == "ics":
                entries = streams.calendar_records(connection, filters, now, estimates=opts.estimates)
                write_records(entries, "ics", output, remind=opts.remind)
            elif format_name in _DIRECTORIES:
                output.writelines(map(str.encode, _as_directory(connection, format_name, filters, now)))
            elif format_name in _FORMATS:
                write_records(
                    streams.edition_records(connection, filters, now), format_name, output, EDITION_COLUMNS
                )
            else:
                rows = (
                    [telling_id(record), *(record[key] for key in _SHOWN[1:]), _remarks(record)]
                    for record in streams.edition_records(connection, filters, now)
                )
                output.writelines(map(str.encode, terminal.table_lines((*_SHOWN, "remarks"), rows)))

    def _write_site(self, folder: Path | None, filters: Filters, now: datetime) -> None:
        # Imported late, because the page diagrams load the extractor.
        from confcrawl.web.pages.static_site import StaticSite, write_site

        if folder is None or str(folder) == "-" or folder.suffix.lower() == ".html" or folder.is_file():
            raise InputError("--format html writes a site of many files. Name a folder for it with -o.")
        if filters.narrows or filters.upcoming:
            raise InputError("--format html takes no filters: the site has a page for each of them.")
        title, site = self.settings["WEB_TITLE"], public_address(self.settings)
        with self.transaction(at_one_moment=True) as connection:
            try:
                files = write_site(folder, StaticSite(connection, title, site, now).files())
            except OSError as error:
                raise ConfcrawlError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
        terminal.say(f"Wrote {files} files. The site begins at {folder / 'index.html'}.")


def _remarks(record: Mapping[str, Any]) -> str:
    def other(key: str) -> str:
        rival = record["evidence"][key]["rival"]
        timing = (rival["time"], rival["timezone"]) if rival["value"] == record[key] else ()
        return " ".join(filter(None, (rival["value"] or "none", *timing)))

    rivals = (f"{key} disputed: or {other(key)}" for key in record["disputed"] if key in _SHOWN)
    return "; ".join(filter(None, (record["status"], *rivals)))


def _as_directory(connection: Connection, format_name: str, filters: Filters, now: datetime) -> Iterator[str]:
    # Imported here, since they load the extractor's grammar.
    from confcrawl.formats.directories.export import export
    from confcrawl.formats.directories.files import DIALECTS

    return export(
        DIALECTS[format_name], streams.listed_editions(connection, filters, format_name, now), open_day(now)
    )
