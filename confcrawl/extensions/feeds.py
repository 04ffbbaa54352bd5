"""Scrapy's FEEDS, able to publish the whole directory and its changes, and never half a file.

A run visits only some editions, so a calendar made of its items would lose all the others.
"""

import asyncio
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.extensions.feedexport import BlockingFeedStorage, FeedExporter, FeedSlot, FileFeedStorage
from scrapy.settings import BaseSettings

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.extensions.runs import RunRecorder
from confcrawl.files import replacing
from confcrawl.formats.records.changes import CHANGE_COLUMNS, change_record
from confcrawl.formats.records.exporters import EDITION_COLUMNS
from confcrawl.net.urls import web_address
from confcrawl.reports import streams
from confcrawl.reports.filter_options import filters_of, listed
from confcrawl.reports.terminal import say
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import history

_VISITS, _EDITIONS, _CHANGES, _CALENDAR = "visits", "editions", "changes", "calendar"
_THIS_RUN = "run"  # for `since`
_BY_FORMAT = {"ics": _CALENDAR, "atom": _CHANGES}
_COLUMNS = {_VISITS: EDITION_COLUMNS, _EDITIONS: EDITION_COLUMNS, _CHANGES: CHANGE_COLUMNS}


class AtomicFileStorage(BlockingFeedStorage):
    def __init__(self, uri: str, *, feed_options: dict[str, Any] | None = None) -> None:
        usual = FileFeedStorage(uri, feed_options=feed_options)
        self._path, self._appends = Path(usual.path).expanduser(), usual.write_mode == "ab"

    def _store_in_thread(self, file: IO[bytes]) -> None:
        with file:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as output:
                if self._appends and self._path.is_file():
                    with self._path.open("rb") as earlier:
                        shutil.copyfileobj(earlier, output)
                file.seek(0)
                shutil.copyfileobj(file, output)


class DirectoryFeeds(FeedExporter):
    def __init__(self, crawler: Crawler) -> None:
        if crawler.settings.getbool("DRY_RUN"):
            raise NotConfigured
        super().__init__(crawler)
        self._from_store: list[FeedSlot] = []
        for options in self.feeds.values():
            records = _records_of(options)
            options["item_export_kwargs"] |= {
                key: options[key] for key in ("title", "link", "url") if key in options
            }
            options["item_export_kwargs"] |= (
                {"remind": listed(options, "remind")} if records == _CALENDAR else {}
            )
            if records != _VISITS:
                options["overwrite"] = True
            if options["format"] == "csv":
                options["fields"] = options["fields"] or list(_COLUMNS[records])

    def open_spider(self, spider: Spider) -> None:
        super().open_spider(spider)
        self._from_store = [slot for slot in self.slots if _records_of(slot.feed_options) != _VISITS]
        self.slots = [slot for slot in self.slots if slot not in self._from_store]

    async def close_spider(self, spider: Spider) -> None:
        if self._from_store:
            await asyncio.to_thread(self._fill_slots)
        await super().close_spider(spider)

    def _fill_slots(self) -> None:
        """A feed that cannot be made is not stored, so that the last good one stays."""
        for slot in self._from_store:
            try:
                with Database.from_settings(self.settings) as database:
                    database.run(_fill, slot, RunRecorder.of(self.crawler).run)
                self.slots.append(slot)
            except Exception as error:  # or Scrapy would publish none of the rest, and exit with 0
                self.crawler.stats.inc_value("feedexport/failed_count/directory")
                say(f"{slot.uri.rpartition('@')[2]} was not published: {error}")


def check_feeds(settings: BaseSettings) -> None:
    """Before the crawl, since Scrapy would only log a faulty entry and publish nothing."""
    try:
        entries = [dict(options) for options in settings.getdict("FEEDS").values()]
    except (ValueError, TypeError):
        raise InputError(
            'The setting FEEDS must map paths to options, such as {"a.ics": {"format": "ics"}}.'
        ) from None
    for path, options in zip(settings.getdict("FEEDS"), entries, strict=True):
        options.setdefault("format", Path(path).suffix[1:])
        if options["format"] not in settings.getwithbase("FEED_EXPORTERS"):
            raise InputError(
                f"FEEDS: {options['format']!r} is no format; give ics, atom, json, jsonl or csv."
            )
        if options.get("records", _VISITS) not in _COLUMNS:
            raise InputError(f"FEEDS: records is {options['records']!r}; give {', '.join(_COLUMNS)}.")
        if not isinstance(estimates := options.get("estimates", False), bool):
            raise InputError(f"FEEDS: estimates is {estimates!r}; give true or false.")
        if estimates and options["format"] != "ics":
            raise InputError("FEEDS: estimates is only for the format ics.")
        _check_names(options)
        filters_of(options)
        if (since := str(options.get("since", "30d"))) != _THIS_RUN:
            clock.parse_when(since, "FEEDS: since")
        for text in listed(options, "remind"):
            clock.parse_span(text, "FEEDS: remind")


def _check_names(options: Mapping[str, Any]) -> None:
    for key in ("title", "link", "url"):
        if not isinstance(text := options.get(key, ""), str):
            raise InputError(f"FEEDS: {key} is {text!r}; give text, in quotes.")
        try:
            if text and key != "title":
                web_address(text)
        except ValueError as problem:
            raise InputError(f"FEEDS: the {key} {text[:100]!r} cannot be used: {problem}.") from None


def _records_of(options: Mapping[str, Any]) -> str:
    return _BY_FORMAT.get(options["format"]) or str(options.get("records", _VISITS))


def _fill(connection: Connection, slot: FeedSlot, run: int | None) -> None:
    options, now = slot.feed_options, clock.now()
    filters = filters_of(options)
    for name in filters.unknown_names(connection):
        say(f"FEEDS: there is no edition {name!r}.")
    records: Iterator[dict[str, Any]]
    if (kind := _records_of(options)) == _CHANGES:
        if (since := str(options.get("since", "30d"))) != _THIS_RUN:
            selection = history.ChangeSelection(since=clock.parse_when(since, "since"))
        else:  # a run that could not begin has changed nothing
            selection = history.ChangeSelection(run) if run else history.ChangeSelection(since=now, until=now)
        entries = streams.news_entries if options["format"] == "atom" else streams.change_entries
        records = map(change_record, entries(connection, filters, selection, now))
    elif kind == _CALENDAR:
        records = streams.calendar_records(
            connection, filters, now, estimates=options.get("estimates") is True
        )
    else:
        records = streams.edition_records(connection, filters, now)
    slot.start_exporting()
    for record in records if slot.exporter else ():
        slot.exporter.export_item(record)  # type: ignore[union-attr]
        slot.itemcount += 1
    if slot.itemcount:  # Atom is written only now, and Scrapy would not report a failure at that
        slot.finish_exporting()
