"""The queue's own connections. They are asynchronous, so that busy threads cannot delay a heartbeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import psycopg
from procrastinate.exceptions import ConnectorException
from psycopg.conninfo import make_conninfo

from confcrawl.errors import ConfcrawlError
from confcrawl.queue.queries import SQL
from confcrawl.store.db.queries import Connection

Session: TypeAlias = psycopg.AsyncConnection[dict[str, Any]]


def address_of(connection: Connection) -> str:
    return make_conninfo(connection.info.dsn, password=connection.info.password or None)


def end_with_the_machine(connection: Connection) -> None:
    connection.execute(SQL["end_with_the_machine"])


@contextmanager
def database_faults() -> Iterator[None]:
    try:
        yield
    except (ConnectorException, psycopg.Error) as error:
        cause = error if isinstance(error, psycopg.Error) else error.__cause__ or error
        said = str(cause).partition("\n")[0].rstrip(".")
        raise ConfcrawlError(f"The database failed: {said}.") from error
