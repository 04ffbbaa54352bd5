"""Stored values as rows: reading them, writing them, and entering each change in the history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, NamedTuple, TypeAlias

from psycopg.types.json import Jsonb

from confcrawl.model.description import PageText
from confcrawl.model.schedule import (
    MAIN_TRACK,
    NAME,
    PLACE,
    TIME,
    URL,
    ZONE,
    Evidence,
    Fact,
    Origin,
    Rival,
    Standing,
    Value,
    Witness,
)
from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.reading import editions
from confcrawl.store.writing import descriptions

_SQL = load_queries(__file__)

Row: TypeAlias = dict[str, Any]  # the columns of confcrawl.value, as JSON has them


class Slot(NamedTuple):
    round_id: int | None
    field: str


@dataclass(frozen=True)
class Change:
    slot: Slot
    kind: ChangeKind
    old: Row | None
    new: Row | None
    undoes: int | None = None
    note: str = ""  # the quotation for a removal, which has no new value to hold it


def from_row(row: Row) -> Value | Fact:
    rival = row.get("rival")
    standing = Standing(
        Origin(row["origin"]),
        datetime.fromisoformat(row["confirmed_at"]),
        row["confirmed"],
        row["locked"],
        Rival(answer_of(rival), Evidence.from_keys(rival), _time_of(rival), rival["zone"]) if rival else None,
    )
    if row["day"] is None:
        return Fact(row["words"], Evidence.from_keys(row), standing)
    day = date.fromisoformat(row["day"])
    timing = {part: Evidence.from_keys(proof) for part, proof in row.get("timing", {}).items()}
    return Value(
        day,
        Evidence.from_keys(row),
        _time_of(row),
        row["zone"],
        standing,
        tuple(row["assumed"]),
        timing.get(TIME),
        timing.get(ZONE),
        datetime.fromisoformat(row["earliest"]) if row.get("earliest") else None,
        Witness(its["system"], Evidence.from_keys(its)) if (its := row.get("witness")) else None,
    )


def _time_of(row: Row) -> time | None:
    return time.fromisoformat(row["time_of_day"]) if row["time_of_day"] else None


def to_row(value: Value | Fact | Evidence, standing: Standing, snapshot: bytes | None = None) -> Row:
    """Evidence alone gives a row with no value."""
    row: Row = dict.fromkeys(("day", "time_of_day", "zone", "words")) | {"assumed": []}
    if isinstance(value, Value):
        time_of_day = value.time_of_day.isoformat() if value.time_of_day else None
        row |= {"day": value.text, "time_of_day": time_of_day, "zone": value.zone}
        row["assumed"] = list(value.assumed)
        row["timing"] = {part: vars(proof) for part, proof in value.timing_evidence.items()}
        row["earliest"] = value.earliest and value.earliest.isoformat()
        row["witness"] = value.witness and {"system": value.witness.system, **vars(value.witness.evidence)}
    elif isinstance(value, Fact):
        row["words"] = value.text
    row |= vars(value if isinstance(value, Evidence) else value.evidence)
    return row | {
        "origin": standing.origin,
        "locked": standing.locked,
        "confirmed": standing.confirmed,
        "confirmed_at": standing.confirmed_at.isoformat(),
        "snapshot": snapshot and snapshot_text(snapshot),
    }


def withdrawal(evidence: Evidence, of: Row | None, now: datetime, snapshot: bytes | None = None) -> Row:
    """Make the row of a held withdrawal: its evidence, with the withdrawn value under `of`."""
    return to_row(evidence, Standing(Origin.CRAWL, now), snapshot) | {"of": of}


def snapshot_text(digest: bytes) -> str:
    """Format a digest as PostgreSQL writes a bytea in JSON."""
    return f"\\x{digest.hex()}"


def answer_of(row: Row | None) -> str:
    return (row["day"] or row["words"] or "") if row else ""


def lock_edition(connection: Connection, edition_id: str) -> dict[str, Any]:
    """Lock the edition's row until the transaction ends. Every writer of its values must do so."""
    (row,) = connection.execute(_SQL["lock_edition"], {"edition": edition_id}).fetchall()
    return row


def rows(connection: Connection, edition_id: str) -> dict[Slot, Row]:
    """Return the edition's stored values, each with its `track` and `round_name`."""
    found = (row["stored_value"] for row in connection.execute(_SQL["of_edition"], {"edition": edition_id}))
    return {Slot(row["round_id"], row["field"]): row for row in found}


def put(
    connection: Connection, edition_id: str, new: Sequence[tuple[Slot, Row | None]], now: datetime
) -> None:
    if written := [row | slot._asdict() for slot, row in new if row]:
        connection.execute(_SQL["put"], {"edition": edition_id, "rows": Jsonb(written)})
    for slot in (slot for slot, row in new if row is None):
        connection.execute(_SQL["remove"], {"edition": edition_id, **slot._asdict()})
    for slot, row in new:
        if slot.field in (NAME, PLACE):
            descriptions.index(connection, edition_id, slot.field, [PageText("", answer_of(row))])
    if new:
        revise(connection, edition_id, now)


def revise(connection: Connection, edition_id: str, now: datetime) -> None:
    """Raise the revision number of each of the edition's calendar entries that has changed."""
    connection.execute(_SQL["revise"], {"edition": edition_id, "now": now})


def apply(
    connection: Connection,
    edition_id: str,
    changes: Sequence[Change],
    origin: str,
    now: datetime,
    run: int | None = None,
) -> None:
    """Make the changes, and enter them in the history."""
    if not changes:
        return
    before = round_numbers(connection, edition_id)
    put(connection, edition_id, [(change.slot, change.new) for change in changes], now)
    for change in changes:
        if change.slot.field == URL and change.new:
            editions.set_url(connection, edition_id, change.new["words"])
    log(connection, edition_id, changes, origin, now, run, before | round_numbers(connection, edition_id))


def log(
    connection: Connection,
    edition_id: str,
    changes: Sequence[Change],
    origin: str,
    now: datetime,
    run: int | None = None,
    numbers: Mapping[int | None, int] | None = None,
) -> None:
    """Add changes to the history. `numbers` maps the main track's round ids to round numbers."""
    numbers = numbers or {}
    entries = [
        {"edition": edition_id, "origin": origin, "now": now, "run": run, **change.slot._asdict()}
        | {"kind": change.kind, "undoes": change.undoes, "number": numbers.get(change.slot.round_id)}
        | {"note": change.note}
        | {"old": change.old and Jsonb(change.old), "new": change.new and Jsonb(change.new)}
        for change in changes
    ]
    connection.cursor().executemany(_SQL["log_change"], entries)


def round_numbers(connection: Connection, edition_id: str) -> dict[int | None, int]:
    """Map the main track's round ids to their numbers."""
    found = connection.execute(_SQL["rounds_in_order"], {"edition": edition_id})
    return {row["round_id"]: number for number, row in enumerate(found, 1)}


def round_id(connection: Connection, edition_id: str, track: str, name: str, known: int | None = None) -> int:
    """Rename the `known` round, or find a side track's round by name, or add one. Returns its id."""
    round_ = {"edition": edition_id, "track": track, "name": name, "round": known}
    if known is not None:
        connection.execute(_SQL["name_round"], round_)
        return known
    if track != MAIN_TRACK and (found := connection.execute(_SQL["find_round"], round_).fetchone()):
        return int(found["id"])
    return int(one(connection.execute(_SQL["add_round"], round_)))
