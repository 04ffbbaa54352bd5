"""The directory and its history as streams of records, for the commands and for Scrapy's FEEDS."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from confcrawl.edition import Edition
from confcrawl.errors import InputError
from confcrawl.formats.calendar import calendar_entries
from confcrawl.formats.changes import change_record
from confcrawl.formats.record import edition_record
from confcrawl.schedule import FACTS, Schedule, open_day
from confcrawl.store import editions, history, schedules, values
from confcrawl.store.queries import Connection


@dataclass(frozen=True)
class Filters:
    names: Sequence[str] = ()
    tags: Sequence[str] = ()  # an edition with any of them
    upcoming: bool = False

    def edition_ids(self, connection: Connection) -> list[str] | None:
        """None for all."""
        if not self.names and not self.tags:
            return None
        wanted = {tag.strip().casefold() for tags in self.tags for tag in tags.split(",")}
        known = {tag.casefold() for edition in editions.select(connection, []) for tag in edition.tags}
        if wanted and not wanted & known:
            raise InputError(
                f"No edition has the tag {self.tags[0]!r}. "
                f"The tags are: {', '.join(sorted(known)) or 'none'}."
            )
        chosen = editions.select(connection, self.names)
        return [e.id for e in chosen if not wanted or wanted.intersection(map(str.casefold, e.tags))]


def directory(connection: Connection, filters: Filters, today: date) -> Iterator[tuple[Edition, Schedule]]:
    for edition, schedule in schedules.directory(connection, filters.edition_ids(connection)):
        if not filters.upcoming or any(value.day >= today for value in schedule.values()):
            yield edition, schedule


def edition_records(connection: Connection, filters: Filters, now: datetime) -> Iterator[dict[str, Any]]:
    return (edition_record(*entry, now) for entry in directory(connection, filters, open_day(now)))


def calendar_records(connection: Connection, filters: Filters, now: datetime) -> Iterator[dict[str, Any]]:
    revisions, today = values.revisions(connection), open_day(now)
    for edition, schedule in directory(connection, filters, today):
        for entry in calendar_entries(edition, schedule, revisions):
            if not filters.upcoming or entry["last_day"] >= today:
                yield entry


def change_entries(
    connection: Connection, filters: Filters, selection: history.Selection, now: datetime
) -> list[dict[str, Any]]:
    entries = history.changes(connection, replace(selection, editions=filters.edition_ids(connection)))
    if not filters.upcoming:
        return entries
    today = open_day(now)
    changed = Filters(sorted({entry["edition_id"] for entry in entries}), upcoming=True)
    live = {edition.id for edition, _ in directory(connection, changed, today)}
    return [entry for entry in entries if _is_upcoming(change_record(entry), live, today)]


def _is_upcoming(record: dict[str, Any], live: set[str], today: date) -> bool:
    """A deadline that has been brought forward into the past is still news to those who were aiming at it."""
    if record["field"] in FACTS:
        return record["id"] in live
    return bool(max(record["old"] or "", record["new"] or "") >= today.isoformat())
