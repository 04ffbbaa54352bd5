"""What the database is, and how much it holds."""

from typing import Any

from confcrawl.store.db import migrate
from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)


def status(connection: Connection) -> dict[str, Any]:
    (row,) = connection.execute(_SQL["status"]).fetchall()
    return {"schema": migrate.version(connection)} | row
