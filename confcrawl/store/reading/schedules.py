"""Reading the directory's current values."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import msgspec
from psycopg.types.json import set_json_loads

from confcrawl.model.edition import Edition
from confcrawl.model.listing import Listing
from confcrawl.model.revision import Revision
from confcrawl.model.schedule import MAIN_TRACK, Fact, Field, OtherDate, Round, Schedule, Value
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.reading import editions
from confcrawl.store.writing import values

_SQL = load_queries(__file__)
_FIELDS = frozenset(Field)


def load(connection: Connection, edition_id: str) -> Schedule:
    disputes = connection.execute(_SQL["disputes"], {"edition": edition_id}).fetchall()
    return from_rows(values.rows(connection, edition_id).values(), disputes)


def directory(
    connection: Connection, ids: list[str] | None = None, tags: list[str] | None = None
) -> Iterator[tuple[Edition, Schedule]]:
    """Every edition, or those with these ids and any of these tags, streamed from the server."""
    for edition, schedule, _ in _stream(connection, ids, tags):
        yield edition, schedule


def in_order(connection: Connection, ids: list[str]) -> list[tuple[Edition, Schedule]]:
    found = {edition.id: (edition, schedule) for edition, schedule in directory(connection, ids)}
    return [found[key] for key in ids if key in found]


def with_revisions(
    connection: Connection, ids: list[str] | None, tags: list[str] | None
) -> Iterator[tuple[Edition, Schedule, dict[tuple[int, str], Revision]]]:
    """Add each calendar entry's revision, by (round id, field). The event's key is (0, EVENT)."""
    for edition, schedule, row in _stream(connection, ids, tags, with_revisions=True):
        revisions = {
            (round_id, entry): Revision(number, datetime.fromisoformat(at))
            for round_id, entry, number, at in row["revisions"] or ()
        }
        yield edition, schedule, revisions


def with_listings(
    connection: Connection, format_name: str, ids: list[str] | None, tags: list[str] | None
) -> Iterator[tuple[Edition, Schedule, Listing | None]]:
    """Add each edition's latest listing from a source in that format, if it has one."""
    for edition, schedule, row in _stream(connection, ids, tags, format=format_name):
        yield edition, schedule, row["listing"] and msgspec.convert(row["listing"], Listing)


def _stream(
    connection: Connection, ids: list[str] | None, tags: list[str] | None, **extras: object
) -> Iterator[tuple[Edition, Schedule, dict[str, Any]]]:
    wanted = {"ids": ids, "tags": tags, "with_revisions": False, "format": None} | extras
    with connection.cursor("directory") as cursor:
        cursor.itersize = 500
        set_json_loads(msgspec.json.decode, cursor)  # twice as quick as the standard library's
        for row in cursor.execute(_SQL["directory"], wanted):
            yield editions.from_row(row), from_rows(row["stored_values"], row["disputes"] or ()), row


def from_rows(rows: Iterable[values.Row], disputes: Iterable[dict[str, Any]] = ()) -> Schedule:
    rivals = {(each["round_id"], each["field"]): each["rival"] for each in disputes}
    by_round: dict[tuple[int | None, str], dict[Field, Value]] = {}
    others, facts = [], {}
    for row in rows:
        rival = rivals.get((row["round_id"], row["field"]))
        value, name = values.from_row(row | {"rival": rival} if rival else row), row["round_name"] or ""
        if isinstance(value, Fact):
            facts[row["field"]] = value
        elif row["track"] in (None, MAIN_TRACK) and row["field"] in _FIELDS:
            by_round.setdefault((row["round_id"], name), {})[Field(row["field"])] = value
        else:
            others.append(OtherDate(row["track"], name, row["field"], value, row["round_id"]))
    event = by_round.pop((None, ""), {})
    rounds = (Round(deadlines, name, round_id) for (round_id, name), deadlines in by_round.items())
    in_order = sorted(rounds, key=lambda round_: (round_.due, round_.id))
    return Schedule(tuple(in_order), event, tuple(others), facts)
