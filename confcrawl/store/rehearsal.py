"""A dry run: the very same writes, each in a transaction that is then rolled back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from confcrawl.model.schedule import Schedule
from confcrawl.store import held, history, runs
from confcrawl.store.directory.mirror import CellWrite
from confcrawl.store.directory.seeding import seed
from confcrawl.store.queries import Connection
from confcrawl.store.upsert import Rules, Stored, Visit, store_visit


@dataclass(frozen=True)
class Rehearsal:
    changes: Sequence[dict[str, Any]] = ()
    holds: Sequence[dict[str, Any]] = ()
    cells: Sequence[CellWrite] = ()


def rehearse(
    connection: Connection, visit: Visit, rules: Rules, row_key: str | None, now: datetime
) -> tuple[Stored, Rehearsal]:
    """`row_key` is the edition's row in the directory's table, from which it may not have been seeded yet."""
    with connection.transaction(force_rollback=True):
        if rules.table and row_key:
            seed(connection, rules.table, now, only=[row_key])
        if not (run := runs.begin_rehearsal(connection, visit.edition_id, now)):
            return Stored(visit, Schedule()), Rehearsal()
        stored = store_visit(connection, replace(visit, run=run), rules, now)
        changes = history.changes(connection, history.Selection(run, with_baselines=True))
        holds = [hold for hold in held.with_status(connection, held.Status.OPEN) if hold["run_id"] == run]
    return stored, Rehearsal(changes, holds, stored.cells)
