"""The directory and its history as streams of records, for the commands and for Scrapy's FEEDS.

None of these is a generator function, so that a bad filter raises before any output is written.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, starmap
from typing import Any

from confcrawl.formats.feeds.calendar import calendar_entries, estimate_entries
from confcrawl.formats.records.editions import edition_record
from confcrawl.model.edition import Edition
from confcrawl.model.listing import Listing
from confcrawl.model.schedule import Schedule, open_day
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import forecasts, history, schedules
from confcrawl.store.reading.filters import Filters, narrowed


def edition_records(connection: Connection, filters: Filters, now: datetime) -> Iterator[dict[str, Any]]:
    found = schedules.directory(connection, *filters.chosen(connection, now))
    return (dict(edition_record(edition, schedule, now)) for edition, schedule in found)


def calendar_records(
    connection: Connection, filters: Filters, now: datetime, *, estimates: bool = False
) -> Iterator[dict[str, Any]]:
    chosen, today = filters.chosen(connection, now), open_day(now)
    outlooks = forecasts.outlooks(connection, today, *filters.resolve(connection)) if estimates else ()
    dates = chain.from_iterable(starmap(calendar_entries, schedules.with_revisions(connection, *chosen)))
    entries = chain(dates, chain.from_iterable(map(estimate_entries, outlooks)))
    return (entry for entry in entries if not filters.upcoming or entry["upcoming_until"] >= today)


def listed_editions(
    connection: Connection, filters: Filters, format_name: str, now: datetime
) -> Iterator[tuple[Edition, Schedule, Listing | None]]:
    return schedules.with_listings(connection, format_name, *filters.chosen(connection, now))


def change_entries(
    connection: Connection, filters: Filters, selection: history.ChangeSelection, now: datetime
) -> Iterator[dict[str, Any]]:
    return history.stream(connection, narrowed(connection, filters, selection, now))
