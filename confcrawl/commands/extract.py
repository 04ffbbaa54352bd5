import argparse
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.documents.kinds import Unreadable, medium_of
from confcrawl.errors import InputError
from confcrawl.formats.records.editions import edition_record
from confcrawl.formats.records.exporters import EDITION_COLUMNS
from confcrawl.items import EditionItem
from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR, Edition, Outcome, make_id
from confcrawl.model.layout import Layout
from confcrawl.net.urls import web_address
from confcrawl.reports import terminal
from confcrawl.reports.extraction import reading_for_people
from confcrawl.signals import page_read, visit_finished
from confcrawl.text import printable

_FILE_ENDING = re.compile(r"[^/]*\.(x?html?|pdf|txt|eml|docx?)", re.IGNORECASE)


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "targets", nargs="+", metavar="URL|FILE", help="a site, or a call as HTML, PDF, DOCX or text"
        )
        parser.add_argument("--acronym", default="", help="the conference, if the page is about several")
        parser.add_argument("--year", type=int, help="the edition's year (default: the year on the page)")
        parser.add_argument(
            "-v", "--verbose", action="store_true", help="print each page's URL as it is read"
        )
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.year is not None and not FIRST_YEAR <= opts.year <= LAST_YEAR:
            raise InputError(f"--year is {opts.year}; it must be from {FIRST_YEAR} to {LAST_YEAR}.")
        items: dict[str, EditionItem] = {}
        editions = []
        for number, target in enumerate(opts.targets):
            edition = Edition(str(number), printable(opts.acronym), opts.year, printable(target))
            try:
                editions.append(replace(edition, url=self._locate(target)))
            except InputError as error:
                items[edition.id] = EditionItem(edition, outcome=Outcome.UNREADABLE, detail=str(error))
        any_bad_input = bool(items)

        def keep(item: EditionItem) -> None:
            items[item.edition.id] = item

        def name(page: Layout) -> None:
            if opts.verbose:
                terminal.say(f"Read {page.url}")

        if editions:
            self.run_spider("probe", {visit_finished: keep, page_read: name}, editions=editions)
        if len(items) == len(opts.targets):  # otherwise the run failed, and has reported why
            in_order = [items[str(number)] for number in range(len(items))]
            _report(in_order, opts)
            failed = any(item.outcome and item.outcome.is_incomplete for item in in_order)
            self.exitcode = InputError.exit_status if any_bad_input else int(failed)

    def _locate(self, target: str) -> str:
        """Return the target as a URL, or as the path of a readable file."""
        path = Path(unquote(urlsplit(target).path) if target.startswith("file://") else target)
        try:
            if "://" in str(target).removeprefix("file://") or not (path.exists() or _is_file_name(target)):
                return web_address(target)
            with path.open("rb") as file:
                start = file.read(self.settings.getint("DOWNLOAD_MAXSIZE") or -1)
        except ValueError as problem:
            raise InputError(f"it is no file, and as a URL {problem}") from None
        except OSError as error:
            raise InputError(error.strerror) from None
        if 0 < self.settings.getint("DOWNLOAD_MAXSIZE") < path.stat().st_size:
            raise InputError("the file is larger than DOWNLOAD_MAXSIZE")
        try:
            medium_of(start, "", path.name)
        except Unreadable as reason:
            raise InputError(str(reason)) from None
        return str(path)


def _is_file_name(target: str) -> bool:
    """Whether it looks like a path, so that a mistyped cfp.html is not looked up as a host."""
    return target.startswith(("file://", "/", ".")) or bool(_FILE_ENDING.fullmatch(target))


def _report(items: list[EditionItem], opts: argparse.Namespace) -> None:
    for item in items:
        if item.outcome is not Outcome.READ or item.detail:
            detail = f" ({item.detail})" if item.detail else ""
            terminal.say(f"{item.edition.url}: {item.outcome}{detail}")
        for rival in item.findings.rivals:
            proof = f'"{rival.value.evidence.quote}" ({rival.value.evidence.page})'
            terminal.say(f"{item.edition.url}: {rival.step} {rival.against} is disputed: {proof}")
    with_news = (item for item in items if any(item.schedule.values()) or item.schedule.status)
    text = "\n".join(reading_for_people(item.edition, item.schedule) for item in with_news)
    records = (edition_record(_with_id(item.edition), item.schedule, clock.now()) for item in items)
    show(opts, text, records, EDITION_COLUMNS)


def _with_id(edition: Edition) -> Edition:
    known = edition.acronym and edition.year
    return replace(edition, id=make_id(edition.acronym, edition.year or 0) if known else edition.url)
