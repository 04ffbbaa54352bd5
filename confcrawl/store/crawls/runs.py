"""The record of each run, and of each visit in it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from confcrawl import __version__
from confcrawl.errors import InputError
from confcrawl.model.edition import Edition, Outcome
from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.store.policy.reasons import Reason

_SQL = load_queries(__file__)


class RunStatus(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    UNHEALTHY = "unhealthy"
    INTERRUPTED = "interrupted"
    FAILED = "failed"


class VisitEnd(NamedTuple):
    outcome: Outcome
    detail: str
    pages: int
    dates: int
    now: datetime
    retry_at: datetime | None


class VisitSummary(NamedTuple):
    """What a run's summary needs of a visit."""

    edition_id: str
    acronym: str
    year: int | None
    outcome: Outcome
    detail: str
    pages: int
    dates: int


class RunTotals(NamedTuple):
    """What a run has done to the directory so far."""

    changes: int = 0
    rewrites: int = 0  # changes to dates that were there already
    held: int = 0
    held_back: int = 0  # rewrites held because the run had made too many


def begin(connection: Connection, spider: str, editions: Sequence[Edition], now: datetime) -> int:
    connection.execute(_SQL["take_turn"])
    run: int = one(connection.execute(_SQL["begin"], {"spider": spider, "version": __version__, "now": now}))
    connection.execute(_SQL["hold"], {"run": run})
    add_visits(connection, run, editions)
    return run


def add_visits(connection: Connection, run: int, editions: Sequence[Edition]) -> None:
    connection.execute(_SQL["plan"], {"run": run, "editions": [edition.id for edition in editions]})


def begin_dry_run(connection: Connection, edition_id: str, now: datetime) -> int | None:
    """Begin a run in a transaction that will be rolled back, without using up a run number."""
    found = connection.execute(_SQL["begin_dry_run"], {"edition": edition_id, "now": now}).fetchone()
    return found["run_id"] if found else None


def finish_visit(connection: Connection, run: int, edition_id: str, ending: VisitEnd) -> None:
    connection.execute(_SQL["finish_visit"], {"run": run, "edition": edition_id, **ending._asdict()})


def finished_visits(connection: Connection, run: int, edition_ids: Iterable[str]) -> list[VisitSummary]:
    rows = connection.execute(_SQL["finished_visits"], {"run": run, "editions": list(edition_ids)})
    return [VisitSummary(**row)._replace(outcome=Outcome(row["outcome"])) for row in rows]


def tally(connection: Connection, run: int) -> RunTotals:
    (row,) = connection.execute(_SQL["tally"], {"run": run, "too_many": Reason.TOO_MANY}).fetchall()
    return RunTotals(**row)


def newly_failing(connection: Connection, run: int) -> tuple[int, int]:
    """Count the run's sites that were fully read on their previous visit, and how many now failed."""
    failures = [outcome for outcome in Outcome if outcome.is_incomplete]
    (row,) = connection.execute(_SQL["newly_failing"], {"run": run, "failures": failures}).fetchall()
    return row["were_read"], row["failed"]


def tally_before_rewriting(connection: Connection, run: int) -> RunTotals:
    """Lock out the run's other workers until the transaction ends, so that the totals stay valid."""
    connection.execute(_SQL["take_turn_to_rewrite"], {"run": run})
    return tally(connection, run)


def count_dates(connection: Connection) -> int:
    """Count the directory's main deadlines and event days."""
    return int(one(connection.execute(_SQL["count_dates"])))


def finish(connection: Connection, run: int, status: RunStatus, note: str, now: datetime) -> None:
    connection.execute(_SQL["finish"], {"run": run, "status": status, "note": note, "now": now})


def all_runs(
    connection: Connection, since: datetime | None = None, most: int | None = None
) -> list[dict[str, Any]]:
    """Return the runs, oldest first. `most` keeps only that many of the latest."""
    return connection.execute(_SQL["runs"], {"run": None, "since": since, "most": most}).fetchall()


def get(connection: Connection, run: int) -> dict[str, Any]:
    if found := connection.execute(_SQL["runs"], {"run": run, "since": None, "most": None}).fetchone():
        return found
    raise InputError(f"There is no run {run}. `confcrawl runs` lists them.")


def visits(connection: Connection, run: int) -> list[dict[str, Any]]:
    return connection.execute(_SQL["visits"], {"run": run}).fetchall()


def latest(connection: Connection) -> dict[str, Any] | None:
    run = one(connection.execute(_SQL["latest"]))
    return get(connection, run) if run else None


def first_of(connection: Connection, edition_ids: Sequence[str], after: int) -> int | None:
    """Return the first run after `after` that covers exactly these editions."""
    run: int | None = one(
        connection.execute(_SQL["first_of"], {"editions": list(edition_ids), "after": after})
    )
    return run


def last_visits(connection: Connection) -> dict[str, dict[str, Any]]:
    """Each edition's latest visit. `failing_since` is when its current streak of failures began."""
    failures = [outcome for outcome in Outcome if outcome.is_incomplete]
    return {row["id"]: row for row in connection.execute(_SQL["last_visits"], {"failures": failures})}


def failing(connection: Connection) -> set[str]:
    """The editions whose latest visit failed."""
    return {key for key, visit in last_visits(connection).items() if Outcome(visit["outcome"]).failed}
