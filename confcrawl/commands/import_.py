import argparse
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, write_text
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.formats.directories.files import DIALECTS, YAML_ENDINGS, files_in, read_directory
from confcrawl.formats.published import read_published
from confcrawl.formats.tables import TABLE_ENDINGS, read_tables
from confcrawl.model.edition import Edition
from confcrawl.model.listing import TABLE, Remark, Source, listing_of, read_tags
from confcrawl.net.urls import usable_url
from confcrawl.reports.imports import dry_run_text, problems, summary
from confcrawl.reports.terminal import say
from confcrawl.signals import file_fetched, visit_finished
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.sources import entries
from confcrawl.store.sources.imports import ImportReport
from confcrawl.store.sources.watchlists import import_with_names
from confcrawl.text import count

_URL = re.compile("https?://", re.IGNORECASE)


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "paths",
            nargs="+",
            metavar="PATH",
            help=(
                "a table (CSV, TSV, XLSX, JSON, a list of URLs), or a file or folder of: "
                f"{', '.join(DIALECTS)}; a file may also be given by its URL"
            ),
        )
        parser.add_argument(
            "--tag", action="append", default=[], help="give every row this tag, such as lab; may be repeated"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would happen, and store nothing"
        )
        parser.add_argument(
            "--encoding",
            default="",
            metavar="NAME",
            help="the files' encoding, such as windows-1250 (default: detected)",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        unique: dict[str, Source] = {}
        tags, fetched = _tags(opts.tag), self._fetch([each for each in opts.paths if _URL.match(each)])
        by_path = {
            path: [
                source
                for source in (
                    self._read_fetched(path, fetched[path], opts.encoding)
                    if path in fetched
                    else self._read(Path(path), opts.encoding)
                )
                if unique.setdefault(source.location, source) is source
            ]
            for path in dict.fromkeys(opts.paths)
        }
        if not (sources := list(unique.values())):
            return
        with self.database() as database:
            self._name_by_their_sites(database, sources, may_crawl=not fetched)
            for source in sources:
                source.listings = [replace(e, tags=tuple(sorted({*e.tags, *tags}))) for e in source.listings]
                source.named = [replace(each, tags=(*each.tags, *tags)) for each in source.named]
            reports = dict(zip(unique, database.run(_import, sources, opts.dry_run), strict=True))
        for path, own in by_path.items():
            self._report(path, [(source, reports[source.location]) for source in own], opts.dry_run)
        if any(not each.tags for source in sources for each in source.named):
            say("To filter by these series, give the table a tags column, or import it again with --tag lab.")
        if opts.dry_run:
            say("This was a dry run: nothing was stored.")

    def _report(self, path: str, pairs: Sequence[tuple[Source, ImportReport]], is_dry_run: bool) -> None:
        for source, report in pairs:
            if is_dry_run:
                write_text(dry_run_text(source, report))
            for message in problems(source, report):
                say(message)
            # Dropped cells fail only the user's own tables. A public directory's must not stop a nightly job.
            if source.refused or report.refused or (source.dropped and source.format == TABLE):
                self.exitcode = InputError.exit_status
        if pairs:
            say(summary(path, pairs))

    def _fetch(self, urls: Sequence[str]) -> dict[str, bytes | str]:
        """Return each URL's bytes, or the reason why there are none."""
        usable = {url: usable_url(url) for url in urls}
        answers: dict[str, bytes | str] = {}

        def keep(url: str, answer: bytes | str) -> None:
            answers[url] = answer

        if urls:
            self.run_spider("download", {file_fetched: keep}, urls=[*dict.fromkeys(usable.values())])
        return {url: answers.get(usable[url], "the download was interrupted") for url in urls}

    def _read_fetched(self, url: str, answer: bytes | str, encoding: str) -> Iterator[Source]:
        try:
            if isinstance(answer, str):
                raise ConfcrawlError(f"Cannot fetch {url}: {answer}.")
            yield from read_published(url, answer, encoding)
        except ConfcrawlError as error:
            say(str(error))
            self.exitcode = error.exit_status

    def _read(self, path: Path, encoding: str) -> Iterator[Source]:
        """A folder's tables are read only if it has no directory YAML, beside which they may be unrelated."""
        is_yaml = path.is_dir() or path.suffix.lower() in YAML_ENDINGS
        found = (
            [each if isinstance(each, InputError) else each.source for each in read_directory(path, encoding)]
            if is_yaml
            else []
        )
        tables = [] if found else list(files_in(path, TABLE_ENDINGS)) if path.is_dir() else [path]
        for table in tables:
            try:
                found += read_tables(table, encoding)
            except InputError as error:
                found.append(error)
        for each in found or [InputError(f"{path} holds no table, and no file in a directory's format.")]:
            if isinstance(each, InputError):
                say(str(each))
                self.exitcode = each.exit_status
            else:
                yield each

    def _name_by_their_sites(self, database: Database, sources: Sequence[Source], may_crawl: bool) -> None:
        """Read the site of each new URL that has no acronym and year. A process can crawl only once."""
        wanted = [(source, line, url) for source in sources for line, url in source.nameless.items()]
        if not wanted:
            return
        known = database.run(entries.load, [source.location for source, _, _ in wanted])
        found = {entry.given.url: (entry.given.acronym, entry.given.year, "") for entry in known}
        if may_crawl and (unread := [*dict.fromkeys(url for _, _, url in wanted if url not in found)]):
            from confcrawl.items import EditionItem

            def keep(item: EditionItem) -> None:
                failed = f"{item.outcome} ({item.detail})" if item.outcome and item.outcome.failed else ""
                found[item.edition.url] = item.edition.acronym, item.edition.year or 0, failed

            say(f"Reading {count(len(unread), 'site')}, to learn which editions they are.")
            self.run_spider(
                "probe", {visit_finished: keep}, editions=[Edition(url, "", None, url) for url in unread]
            )
        for source, line, url in wanted:
            acronym, year, failed = found.get(
                url, ("", 0, "not read" + " in an import from a URL" * (not may_crawl))
            )
            try:
                source.listings.append(
                    listing_of(line, {"acronym": acronym, "year": str(year or ""), "url": url})
                )
            except ValueError:
                why = f"its site is {failed}" if failed else "neither does its site"
                message = (
                    f"the URL names no acronym and year, and {why}; list it in a table with acronym,year,url"
                )
                source.refused.append(Remark(line, message))


def _tags(typed: Sequence[str]) -> tuple[str, ...]:
    try:
        return read_tags(",".join(typed))
    except ValueError:
        raise InputError("A tag must be plain text.") from None


def _import(connection: Connection, sources: Sequence[Source], is_dry_run: bool) -> list[ImportReport]:
    known = entries.locations(connection, {source.format for source in sources} & DIALECTS.keys())
    vanished = {location for location in known if not (_URL.match(location) or Path(location).exists())}
    with connection.transaction(force_rollback=is_dry_run):
        return import_with_names(connection, sources, clock.now(), vanished)
