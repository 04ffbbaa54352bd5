"""Reading the directory's current values."""

from collections.abc import Iterable, Iterator
from datetime import date, time
from typing import Any

from confcrawl.edition import Edition
from confcrawl.schedule import MAIN_TRACK, Evidence, Fact, Field, OtherDate, Round, Schedule, Value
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
    others, facts = [], {}
    for row in rows:
        evidence, name = Evidence(row["quote"], row["page"], row["confidence"]), row["round_name"] or ""
        if row["day"] is None:
            facts[row["field"]] = Fact(row["words"], evidence)
            continue
        time_of_day = time.fromisoformat(row["time_of_day"]) if row["time_of_day"] else None
        value = Value(date.fromisoformat(row["day"]), evidence, time_of_day, row["zone"])
        if row["track"] in (None, MAIN_TRACK) and row["field"] in tuple(Field):
            by_round.setdefault((row["round_id"], name), {})[Field(row["field"])] = value
        else:
            others.append(OtherDate(row["track"], name, row["field"], value))
    event = by_round.pop((None, ""), {})
    rounds = (Round(deadlines, name, round_id) for (round_id, name), deadlines in by_round.items())
    return Schedule(tuple(sorted(rounds, key=lambda round_: round_.due)), event, tuple(others), facts)
