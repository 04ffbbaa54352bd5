"""Readings that wait for a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.store.comparison import Kind
from confcrawl.store.policy import Refusal
from confcrawl.store.queries import Connection, load_queries, one
from confcrawl.store.reasons import FLAGS, Reason
from confcrawl.store.values import Row, Slot, answer_of, from_row

_SQL = load_queries("held")

_OF_IMPORTS = [Reason.DISPUTED, *FLAGS]


class Status(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    LAPSED = "lapsed"  # the site no longer says so, or a person has set the value since


@dataclass(frozen=True)
class Hold:
    slot: Slot  # a deadline with no round id is of a round that is not yet stored
    round_name: str
    new: Row
    kind: Kind
    reason: Reason


def renew(
    connection: Connection,
    edition_id: str,
    holds: Sequence[Hold],
    run: int | None,
    now: datetime,
    lapse_others: bool,
) -> None:
    """A reading that is still disputed keeps its id from night to night."""
    kept = []
    for hold in holds:
        entry = _entry(edition_id, hold, run, now)
        known = connection.execute(_SQL["refresh"], entry).fetchone()
        kept.append(
            known["id"] if known else one(connection.execute(_SQL["add"], entry | {"status": Status.OPEN}))
        )
    if lapse_others:
        connection.execute(_SQL["lapse_others"], {"edition": edition_id, "kept": kept})


def from_imports(connection: Connection, edition_ids: list[str]) -> list[dict[str, Any]]:
    """Open or settled."""
    return connection.execute(
        _SQL["from_imports"], {"editions": edition_ids, "reasons": _OF_IMPORTS}
    ).fetchall()


def renew_from_import(
    connection: Connection,
    edition_id: str,
    holds: Sequence[Hold],
    earlier: Sequence[dict[str, Any]],
    now: datetime,
) -> None:
    """`earlier` are the edition's `from_imports`. One that a person has settled is not raised again."""
    wanted = {(*hold.slot, answer_of(hold.new)): hold for hold in holds}
    known = {(row["round_id"], row["field"], row["answer"]): row for row in earlier}
    for key, row in known.items():
        if key not in wanted and row["status"] == Status.OPEN:
            close(connection, row["id"], Status.LAPSED)
    for key, hold in wanted.items():
        if key not in known:
            connection.execute(_SQL["add"], _entry(edition_id, hold, None, now) | {"status": Status.OPEN})


def refuse(connection: Connection, edition_id: str, hold: Hold, run: int | None, now: datetime) -> None:
    connection.execute(_SQL["add"], _entry(edition_id, hold, run, now) | {"status": Status.REJECTED})


def _entry(edition_id: str, hold: Hold, run: int | None, now: datetime) -> dict[str, Any]:
    return {"edition": edition_id, "run": run, "now": now, **hold.slot._asdict()} | {
        "round_name": hold.round_name,
        "answer": answer_of(hold.new),
        "new": Jsonb(hold.new),
        "kind": hold.kind,
        "reason": hold.reason,
    }


def refused(connection: Connection, edition_id: str) -> list[Refusal]:
    return [
        Refusal(
            row["track"],
            row["round_id"],
            row["field"],
            from_row(row["new"].get("of") or row["new"]),
            not row["answer"],
        )
        for row in connection.execute(_SQL["refused"], {"edition": edition_id, "not_for": _OF_IMPORTS})
    ]


def waiting(connection: Connection, edition_id: str) -> dict[tuple[str, str], Reason]:
    rows = connection.execute(_SQL["waiting"], {"edition": edition_id})
    return {(row["field"], row["answer"]): Reason(row["reason"]) for row in rows}


def lapse(connection: Connection, edition_id: str, slot: Slot) -> None:
    connection.execute(_SQL["lapse_slot"], {"edition": edition_id, **slot._asdict()})


def with_status(connection: Connection, status: Status) -> list[dict[str, Any]]:
    """Each with its edition, and with what is stored in its place as `old`."""
    return connection.execute(_SQL["select"], {"status": status, "id": None}).fetchall()


def get(connection: Connection, hold_id: int) -> dict[str, Any] | None:
    return connection.execute(_SQL["select"], {"status": None, "id": hold_id}).fetchone()


def close(connection: Connection, hold_id: int, status: Status) -> None:
    connection.execute(_SQL["close"], {"id": hold_id, "status": status})
