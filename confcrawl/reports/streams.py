"""The directory and its history as streams of records, for the commands and for Scrapy's FEEDS.

None of these is a generator function, so that a bad filter raises before any output is written.
"""

import heapq
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from operator import itemgetter
from typing import Any

from confcrawl.formats.feeds.calendar import calendar_entries, estimate_entries
from confcrawl.formats.records.editions import edition_record
from confcrawl.model.edition import Edition
from confcrawl.model.listing import Listing
from confcrawl.model.schedule import Schedule, open_day
from confcrawl.model.steps import USUAL_STEPS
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
    steps = filters.steps or USUAL_STEPS
    found = schedules.with_revisions(connection, *chosen)
    dates = chain.from_iterable(calendar_entries(*each, steps) for each in found)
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


def news_entries(
    connection: Connection, filters: Filters, selection: history.ChangeSelection, now: datetime
) -> Iterator[dict[str, Any]]:
    """Return the changes for an Atom feed. It also announces calls whose dates were known from the start."""
    selection = narrowed(connection, filters, selection, now)
    # First readings already include the calls, and a consumer could not mark a call as delivered.
    has_calls = not (selection.with_baselines or selection.consumer)
    calls = history.new_calls(connection, selection, open_day(now)) if has_calls else []
    return heapq.merge(calls, history.stream(connection, selection), key=itemgetter("seen_at"))
