"""Reading the directory's current values."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from confcrawl.edition import Edition
from confcrawl.schedule import Evidence, Field, Round, Schedule, Value
from confcrawl.store import editions
from confcrawl.store.queries import Connection, load_queries

_SQL = load_queries("schedules")


def load(connection: Connection, edition_id: str) -> Schedule:
    rows = connection.execute(_SQL["of_edition"], {"edition": edition_id})
    return _schedule(row["stored_value"] for row in rows)


def directory(connection: Connection) -> Iterator[tuple[Edition, Schedule]]:
    """Every edition, streamed from the server."""
    with connection.cursor("directory") as cursor:
        cursor.itersize = 500
        for row in cursor.execute(_SQL["directory"]):
            yield editions.from_row(row), _schedule(row["stored_values"])


def _schedule(rows: Iterable[dict[str, Any]]) -> Schedule:
    by_round: dict[tuple[int | None, str], dict[Field, Value]] = {}
    for row in rows:
        value = Value(date.fromisoformat(row["day"]), Evidence(row["quote"], row["page"], row["confidence"]))
        by_round.setdefault((row["round_id"], row["round_name"] or ""), {})[Field(row["field"])] = value
    event = by_round.pop((None, ""), {})
    rounds = (Round(deadlines, name, round_id) for (round_id, name), deadlines in by_round.items())
    return Schedule(tuple(sorted(rounds, key=lambda round_: round_.due)), event)
