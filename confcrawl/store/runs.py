"""The record of each run, and of each visit in it."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from confcrawl import __version__
from confcrawl.edition import Edition, Outcome
from confcrawl.errors import InputError
from confcrawl.store.queries import Connection, load_queries, one

_SQL = load_queries("runs")


class Status(StrEnum):
    FINISHED = "finished"
    UNHEALTHY = "unhealthy"
    INTERRUPTED = "interrupted"
    FAILED = "failed"


def begin(connection: Connection, spider: str, editions: Sequence[Edition], now: datetime) -> int:
    run: int = one(connection.execute(_SQL["begin"], {"spider": spider, "version": __version__, "now": now}))
    connection.execute(_SQL["hold"], {"run": run})
    connection.execute(_SQL["plan"], {"run": run, "editions": [edition.id for edition in editions]})
    return run


def finish_visit(
    connection: Connection,
    run: int,
    edition_id: str,
    outcome: Outcome,
    detail: str,
    dates: int,
    now: datetime,
) -> None:
    connection.execute(
        _SQL["finish_visit"],
        {"run": run, "edition": edition_id, "outcome": outcome, "detail": detail, "dates": dates, "now": now},
    )


def finish(connection: Connection, run: int, status: Status, note: str, now: datetime) -> None:
    connection.execute(_SQL["finish"], {"run": run, "status": status, "note": note, "now": now})


def all_runs(connection: Connection) -> list[dict[str, Any]]:
    return connection.execute(_SQL["runs"], {"run": None}).fetchall()


def get(connection: Connection, run: int) -> dict[str, Any]:
    if found := connection.execute(_SQL["runs"], {"run": run}).fetchone():
        return found
    raise InputError(f"There is no run {run}. `confcrawl runs` lists them.")


def visits(connection: Connection, run: int) -> list[dict[str, Any]]:
    return connection.execute(_SQL["visits"], {"run": run}).fetchall()


def last_visits(connection: Connection) -> dict[str, datetime | None]:
    """When each edition's site was last tried."""
    return {row["edition_id"]: row["finished_at"] for row in connection.execute(_SQL["last_visits"])}
