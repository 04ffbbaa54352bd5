"""What each target of the alerts has been sent, and which targets are failing."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from confcrawl.store.db.queries import Connection, load_queries, one

_SQL = load_queries(__file__)


def open_target(connection: Connection, target: str, label: str, since: datetime) -> datetime:
    """Add the target if it is new, and lock it so that nothing is sent twice. Returns its own `since`."""
    own: datetime = one(connection.execute(_SQL["open"], {"target": target, "label": label, "since": since}))
    return own


def sent(connection: Connection, target: str, keys: Collection[str]) -> set[str]:
    """Return those of the keys that the target has taken."""
    return {row["key"] for row in connection.execute(_SQL["sent"], {"target": target, "keys": list(keys)})}


def mark_sent(connection: Connection, target: str, keys: Iterable[str], now: datetime) -> None:
    connection.execute(_SQL["mark_sent"], {"target": target, "keys": list(keys), "now": now})


def caught_up(connection: Connection, target: str, since: datetime) -> None:
    connection.execute(_SQL["caught_up"], {"target": target, "since": since})


def note_failure(connection: Connection, target: str, failure: str, now: datetime) -> None:
    """An empty `failure` says that the target works."""
    connection.execute(_SQL["note_failure"], {"target": target, "failure": failure, "now": now})


def failures(connection: Connection, since: datetime) -> list[dict[str, Any]]:
    return connection.execute(_SQL["failures"], {"since": since}).fetchall()
