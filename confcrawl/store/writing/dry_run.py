"""A dry run: the very same writes, each in a transaction that is then rolled back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from confcrawl.model.schedule import Schedule
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.mirror import CellWrite
from confcrawl.store.own_table.seeding import seed
from confcrawl.store.reading import history
from confcrawl.store.writing import held
from confcrawl.store.writing.upsert import StoredVisit, Visit, WriteRules, store_visit


@dataclass(frozen=True)
class DryRunResult:
    changes: Sequence[dict[str, Any]] = ()
    holds: Sequence[dict[str, Any]] = ()
    cells: Sequence[CellWrite] = ()


def dry_run_visit(
    connection: Connection, visit: Visit, rules: WriteRules, row_key: str | None, now: datetime
) -> tuple[StoredVisit, DryRunResult]:
    """`row_key` is the edition's row in the directory's table, which may not have been seeded yet."""
    with connection.transaction(force_rollback=True):
        if rules.table and row_key:
            seed(connection, rules.table, now, only=[row_key])
        if not (run := runs.begin_dry_run(connection, visit.edition_id, now)):
            return StoredVisit(visit, Schedule()), DryRunResult()
        stored = store_visit(connection, replace(visit, run=run), rules, now)
        changes = history.changes(connection, history.ChangeSelection(run, with_baselines=True))
        holds = [hold for hold in held.with_status(connection, held.HoldStatus.OPEN) if hold["run_id"] == run]
    return stored, DryRunResult(changes, holds, stored.cells)
