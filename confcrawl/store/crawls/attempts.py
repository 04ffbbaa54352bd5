"""The addresses at which `discover` has found nothing, so that it can back off from them."""

from collections.abc import Collection
from datetime import datetime

from confcrawl.discovery.effort import Attempts
from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)


def load(connection: Connection) -> dict[str, Attempts]:
    """Return the attempts by `page_key`."""
    return {
        row["page"]: Attempts(row["failures"], row["tried_at"])
        for row in connection.execute(_SQL["attempts"])
    }


def note_failures(connection: Connection, pages: Collection[str], now: datetime) -> None:
    connection.execute(_SQL["note_failures"], {"pages": sorted(pages), "now": now})
    connection.execute(_SQL["forget_old_attempts"], {"now": now})
