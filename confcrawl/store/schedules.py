"""Reading the directory's current values."""

from collections.abc import Iterable, Iterator

from confcrawl.edition import Edition
from confcrawl.schedule import MAIN_TRACK, Fact, Field, OtherDate, Round, Schedule, Value
from confcrawl.store import editions, values
from confcrawl.store.queries import Connection, load_queries

_SQL = load_queries("schedules")


def load(connection: Connection, edition_id: str) -> Schedule:
    return from_rows(values.rows(connection, edition_id).values())


def directory(connection: Connection, ids: list[str] | None = None) -> Iterator[tuple[Edition, Schedule]]:
    """Every edition, or those with these ids, streamed from the server."""
    with connection.cursor("directory") as cursor:
        cursor.itersize = 500
        for row in cursor.execute(_SQL["directory"], {"ids": ids}):
            yield editions.from_row(row), from_rows(row["stored_values"])


def from_rows(rows: Iterable[values.Row]) -> Schedule:
    by_round: dict[tuple[int | None, str], dict[Field, Value]] = {}
    others, facts = [], {}
    for row in rows:
        value, name = values.from_row(row), row["round_name"] or ""
        if isinstance(value, Fact):
            facts[row["field"]] = value
        elif row["track"] in (None, MAIN_TRACK) and row["field"] in tuple(Field):
            by_round.setdefault((row["round_id"], name), {})[Field(row["field"])] = value
        else:
            others.append(OtherDate(row["track"], name, row["field"], value))
    event = by_round.pop((None, ""), {})
    rounds = (Round(deadlines, name, round_id) for (round_id, name), deadlines in by_round.items())
    in_order = sorted(rounds, key=lambda round_: (round_.due, round_.id))
    return Schedule(tuple(in_order), event, tuple(others), facts)
