"""Queries for listing the directory: the editions, their order, and the filters on offer."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

import msgspec

from confcrawl.model.schedule import Field, open_day
from confcrawl.model.zones import END_OF_DAY, instant
from confcrawl.store.db.queries import Connection, load_queries, one

_SQL = load_queries(__file__)


class OpenRound(msgspec.Struct, array_like=True, order=True, gc=False):
    day: date  # of its first deadline that is still ahead
    edition_id: str
    acronym: str


class Facet(NamedTuple):
    name: str
    editions: int
    parent: str = ""  # a topic's subfield, or a country's continent


def open_rounds(
    connection: Connection, now: datetime, ids: list[str] | None, tags: list[str] | None
) -> list[OpenRound]:
    """The main tracks' rounds with an abstract or paper deadline ahead, the nearest first."""
    today = open_day(now)
    # SQL compares only days, so the deadlines that have passed by time of day are worked out here.
    closed = [
        row["id"]
        for row in connection.execute(_SQL["closing"], {"today": today})
        if (exact := instant(row["day"], row["time_of_day"] or END_OF_DAY, row["zone"])) and exact <= now
    ]
    wanted = {"today": today, "closed": closed, "ids": ids, "tags": tags}
    found = one(connection.execute(_SQL["open"], wanted, prepare=False))
    return sorted(msgspec.json.decode(found, type=list[OpenRound]))


def latest_first(connection: Connection, ids: list[str] | None, tags: list[str] | None) -> list[str]:
    return one(connection.execute(_SQL["latest_first"], {"ids": ids, "tags": tags}, prepare=False)) or []


def following(
    connection: Connection, after: str, most: int, ids: list[str] | None, tags: list[str] | None
) -> list[str]:
    """Return the next page of edition ids after `after`. Ordering by id keeps paging stable."""
    wanted = {"after": after, "most": most, "ids": ids, "tags": tags}
    return [row["id"] for row in connection.execute(_SQL["following"], wanted, prepare=False)]


def with_days_ahead(connection: Connection, today: date, fields: Iterable[str] = Field) -> list[str]:
    """The ids of those with any of these dates of the main track still to come."""
    wanted = {"today": today, "fields": list(map(str, fields))}
    return list(one(connection.execute(_SQL["with_days_ahead"], wanted, prepare=False)))


def facets(connection: Connection, kind: str, ids: list[str] | None) -> list[Facet]:
    """Count the "tags", "ranks" or "topics" of these editions. Topics come with their subfields."""
    return [Facet(**row) for row in connection.execute(_SQL[kind], {"ids": ids}, prepare=False)]


def extensions(connection: Connection, ids: Sequence[str]) -> dict[tuple[int, str], date]:
    """Return the day from which each current deadline was extended, by round id and field."""
    rows = connection.execute(_SQL["extensions"], {"ids": list(ids)})
    return {(row["round_id"], row["field"]): row["was"] for row in rows}


def state(connection: Connection) -> str:
    """Return a token that changes whenever anything is committed."""
    return str(one(connection.execute(_SQL["state"])))
