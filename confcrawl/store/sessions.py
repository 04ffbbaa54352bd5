"""The maintainer's sessions. They are stored so that signing out invalidates every copy of a cookie."""

import hashlib
from datetime import timedelta

from confcrawl.store.db.queries import Connection, load_queries, one

LIFETIME = timedelta(days=14)

_SQL = load_queries(__file__)


def begin(connection: Connection, secret: str) -> None:
    connection.execute(_SQL["forget_old"], {"lifetime": LIFETIME})
    connection.execute(_SQL["begin"], _key(secret))


def is_open(connection: Connection, secret: str) -> bool:
    return bool(one(connection.execute(_SQL["is_open"], _key(secret) | {"lifetime": LIFETIME})))


def end(connection: Connection, secret: str) -> None:
    connection.execute(_SQL["end"], _key(secret))


def _key(secret: str) -> dict[str, object]:
    return {"digest": hashlib.sha256(secret.encode()).digest()}
