"""Undoing what one run wrote."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from confcrawl.errors import InputError
from confcrawl.model.schedule import Evidence, Field, Value, impossible_pairs
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.reading import editions, history
from confcrawl.store.writing import held, values
from confcrawl.store.writing.values import Change, Row, Slot


@dataclass
class UndoResult:
    undone: list[dict[str, Any]] = field(default_factory=list)  # entries of the history
    left: list[tuple[dict[str, Any], str]] = field(default_factory=list)  # each with why


def undo(connection: Connection, run: int, now: datetime, only: Collection[str] | None = None) -> UndoResult:
    """Undo the run in all its editions, or in those whose ids are in `only`."""
    if runs.get(connection, run)["status"] == runs.RunStatus.RUNNING:
        raise InputError(f"Run {run} is still going. Stop it, or wait for it, and then undo it.")
    result = UndoResult()
    visited = {edition.id for edition in editions.of_run(connection, run, only_failed=False)}
    for edition_id in sorted(visited if only is None else visited & {*only}):
        values.lock_edition(connection, edition_id)
        if entries := history.not_undone(connection, run, edition_id):
            _undo_edition(connection, edition_id, entries, result, now)
    return result


def _undo_edition(
    connection: Connection, edition_id: str, entries: list[dict[str, Any]], result: UndoResult, now: datetime
) -> None:
    rows = values.rows(connection, edition_id)
    result.left += [(entry, "it has been changed since") for entry in entries if entry["edited_since"]]
    wanted = {
        Slot(entry["round_id"], entry["field"]): entry for entry in entries if not entry["edited_since"]
    }
    while clashing := _clashes(rows, {slot: entry["old"] for slot, entry in wanted.items()}):
        result.left += [(wanted.pop(slot), "its old date does not fit a later edit") for slot in clashing]
    changes = []
    for slot, entry in wanted.items():
        # The restored value is unconfirmed, since the site last said something else.
        restored = entry["old"] and entry["old"] | {"confirmed": False}
        changes.append(Change(slot, ChangeKind.UNDONE, rows.get(slot), restored, undoes=entry["id"]))
        reading = entry["new"] or values.withdrawal(Evidence(entry["note"], "", 0.0), entry["old"], now)
        hold = held.Hold(slot, "", reading, ChangeKind(entry["kind"]), Reason.UNDONE)
        held.refuse(connection, edition_id, hold, entry["run_id"], now)
    values.apply(connection, edition_id, changes, "undo", now)
    result.undone += wanted.values()


def _clashes(rows: dict[Slot, Row], restored: dict[Slot, Row | None]) -> set[Slot]:
    """Restored dates that would stand in an impossible order with those that stay."""
    clashing: set[Slot] = set()
    after = {**rows, **restored}
    for round_id in {slot.round_id for slot in restored}:
        dates = {
            name: value
            for name in Field
            if (row := after.get(Slot(round_id, name))) and isinstance(value := values.from_row(row), Value)
        }
        for pair in impossible_pairs(dates):
            if len(slots := {Slot(round_id, name) for name in pair} & restored.keys()) == 1:
                clashing |= slots
    return clashing
