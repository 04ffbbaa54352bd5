"""The directory and its history as streams of records, for the commands and for Scrapy's FEEDS.

None of these is a generator itself, so that a wrong filter is refused before anything is written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import chain
from typing import Any

from confcrawl.edition import Edition
from confcrawl.errors import InputError
from confcrawl.formats.calendar import calendar_entries, estimate_entries
from confcrawl.formats.record import edition_record
from confcrawl.listing import Listing
from confcrawl.schedule import Schedule, open_day
from confcrawl.store import editions, forecasts, history, schedules
from confcrawl.store.queries import Connection


@dataclass(frozen=True)
class Filters:
    names: Sequence[str] = ()
    tags: Sequence[str] = ()  # an edition with any of them
    upcoming: bool = False

    def resolve(self, connection: Connection) -> tuple[list[str] | None, list[str] | None]:
        """The editions' ids, and the tags as they are stored; None for all. Refuses what is not there."""
        tags = self._stored_tags(connection) if self.tags else None
        return [e.id for e in editions.select(connection, self.names)] if self.names else None, tags

    def keeps(self, schedule: Schedule, today: date) -> bool:
        return not self.upcoming or any(value.day >= today for value in schedule.values())

    def _stored_tags(self, connection: Connection) -> list[str]:
        wanted = {tag.strip().casefold() for tags in self.tags for tag in tags.split(",")}
        known = editions.known_tags(connection)
        if found := [tag for tag in known if tag.casefold() in wanted]:
            return found
        choices = ", ".join(sorted(set(map(str.casefold, known))))
        raise InputError(f"No edition has the tag {self.tags[0]!r}. The tags are: {choices or 'none'}.")


def edition_records(connection: Connection, filters: Filters, now: datetime) -> Iterator[dict[str, Any]]:
    found, today = schedules.directory(connection, *filters.resolve(connection)), open_day(now)
    return (
        edition_record(edition, schedule, now)
        for edition, schedule in found
        if filters.keeps(schedule, today)
    )


def calendar_records(
    connection: Connection, filters: Filters, now: datetime, *, estimates: bool = False
) -> Iterator[dict[str, Any]]:
    chosen, today = filters.resolve(connection), open_day(now)
    outlooks = forecasts.outlooks(connection, today, *chosen) if estimates else ()
    entries = chain(
        (
            entry
            for each in schedules.with_revisions(connection, *chosen)
            for entry in calendar_entries(*each)
        ),
        chain.from_iterable(map(estimate_entries, outlooks)),
    )
    return (entry for entry in entries if not filters.upcoming or entry["last_day"] >= today)


def listed_editions(
    connection: Connection, filters: Filters, format_name: str, today: date
) -> Iterator[tuple[Edition, Schedule, Listing | None]]:
    found = schedules.with_listings(connection, format_name, *filters.resolve(connection))
    return (each for each in found if filters.keeps(each[1], today))


def change_entries(
    connection: Connection, filters: Filters, selection: history.Selection, now: datetime
) -> Iterator[dict[str, Any]]:
    ids, tags = filters.resolve(connection)
    today = open_day(now) if filters.upcoming else None
    return history.stream(connection, replace(selection, editions=ids, tags=tags, upcoming_on=today))
