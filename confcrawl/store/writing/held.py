"""Readings that wait for a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.policy.plans import OpenHold, Rejection
from confcrawl.store.policy.reasons import FLAGS, Reason
from confcrawl.store.writing.values import Row, Slot, answer_of, from_row, revise

_SQL = load_queries(__file__)

_OF_IMPORTS = [Reason.DISPUTED, *FLAGS]
# A reading is overdue on its third healthy visit, if that is at least two nights after its first.
_REPEATS, _PATIENCE = 2, timedelta(hours=44)


class HoldStatus(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    LAPSED = "lapsed"  # the site no longer says so, or a person has set the value since


@dataclass(frozen=True)
class Hold:
    slot: Slot  # a deadline with no round id is of a round that is not yet stored
    round_name: str
    new: Row
    kind: ChangeKind
    reason: Reason


def renew(
    connection: Connection,
    edition_id: str,
    holds: Sequence[Hold],
    run: int | None,
    now: datetime,
    lapse_others: bool,
    is_a_repeat: bool = False,
) -> None:
    """Store the holds; one that is already open keeps its id. `is_a_repeat` counts towards overdue."""
    kept = []
    for hold in holds:
        entry = _entry(edition_id, hold, run, now)
        known = connection.execute(_SQL["refresh"], entry | {"repeat": int(is_a_repeat)}).fetchone()
        if known:
            kept.append(known["id"])
        else:
            kept.append(one(connection.execute(_SQL["add"], entry | {"status": HoldStatus.OPEN})))
    others = {"edition": edition_id, "kept": kept}
    if (lapse_others and connection.execute(_SQL["lapse_others"], others).rowcount) or holds:
        revise(connection, edition_id, now)


def from_imports(connection: Connection, edition_ids: list[str]) -> list[dict[str, Any]]:
    """Return the holds that imports raised, whether open or settled."""
    wanted = {"editions": edition_ids, "reasons": _OF_IMPORTS}
    return connection.execute(_SQL["from_imports"], wanted).fetchall()


def renew_from_import(
    connection: Connection,
    edition_id: str,
    holds: Sequence[Hold],
    earlier: Sequence[dict[str, Any]],
    now: datetime,
) -> None:
    """`earlier` comes from `from_imports`. A hold that a person has settled is not raised again."""
    wanted = {(*hold.slot, answer_of(hold.new)): hold for hold in holds}
    known = {(row["round_id"], row["field"], row["answer"]): row for row in earlier}
    for key, row in known.items():
        if key not in wanted and row["status"] == HoldStatus.OPEN:
            close(connection, row["id"], HoldStatus.LAPSED)
    for key, hold in wanted.items():
        if key not in known:
            connection.execute(_SQL["add"], _entry(edition_id, hold, None, now) | {"status": HoldStatus.OPEN})
    if known.keys() != wanted.keys():
        revise(connection, edition_id, now)


def refuse(connection: Connection, edition_id: str, hold: Hold, run: int | None, now: datetime) -> None:
    connection.execute(_SQL["add"], _entry(edition_id, hold, run, now) | {"status": HoldStatus.REJECTED})


def _entry(edition_id: str, hold: Hold, run: int | None, now: datetime) -> dict[str, Any]:
    return {"edition": edition_id, "run": run, "now": now, **hold.slot._asdict()} | {
        "round_name": hold.round_name,
        "answer": answer_of(hold.new),
        "new": Jsonb(hold.new),
        "kind": hold.kind,
        "reason": hold.reason,
    }


def refused(connection: Connection, edition_id: str) -> list[Rejection]:
    return [
        Rejection(
            row["track"],
            row["round_id"],
            row["field"],
            from_row(row["new"].get("of") or row["new"]),
            not row["answer"],
        )
        for row in connection.execute(_SQL["refused"], {"edition": edition_id, "not_for": _OF_IMPORTS})
    ]


def waiting(
    connection: Connection, edition_id: str, now: datetime, is_a_repeat: bool
) -> dict[tuple[str, str], OpenHold]:
    def is_overdue(row: dict[str, Any]) -> bool:
        return is_a_repeat and row["repeats"] + 1 >= _REPEATS and now - row["seen_at"] >= _PATIENCE

    return {
        (row["field"], row["answer"]): OpenHold(row["reason"], ChangeKind(row["kind"]), is_overdue(row))
        for row in connection.execute(_SQL["waiting"], {"edition": edition_id})
    }


def lapse(connection: Connection, edition_id: str, slot: Slot, now: datetime) -> None:
    if connection.execute(_SQL["lapse_slot"], {"edition": edition_id, **slot._asdict()}).rowcount:
        revise(connection, edition_id, now)


def forget_refusals(connection: Connection, edition_id: str, slot: Slot) -> int:
    """Forget a slot's rejections, so that a crawl may write any value there. Returns their number."""
    wanted = {"edition": edition_id, "not_for": _OF_IMPORTS, **slot._asdict()}
    return connection.execute(_SQL["forget_refusals"], wanted).rowcount


def with_status(connection: Connection, status: HoldStatus) -> list[dict[str, Any]]:
    """Each hold comes with its edition, and with the currently stored value as `old`."""
    return connection.execute(_SQL["select"], {"status": status, "id": None}).fetchall()


def get(connection: Connection, hold_id: int) -> dict[str, Any] | None:
    return connection.execute(_SQL["select"], {"status": None, "id": hold_id}).fetchone()


def close(connection: Connection, hold_id: int, status: HoldStatus) -> None:
    connection.execute(_SQL["close"], {"id": hold_id, "status": status})


def other_end(connection: Connection, hold_id: int) -> int | None:
    row = connection.execute(_SQL["other_end"], {"id": hold_id}).fetchone()
    return row["id"] if row else None
