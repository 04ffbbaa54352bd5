"""The connection: to the user's PostgreSQL, or to the private cluster."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row
from scrapy.settings import BaseSettings

from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.files import home
from confcrawl.store.db.cluster import PrivateCluster
from confcrawl.store.db.migrate import migrate
from confcrawl.store.db.queries import SESSION_SETTINGS, Connection

OLDEST_POSTGRESQL = 12

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    """One connection, shared by threads under a lock. Opening it applies any missing migrations."""

    def __init__(self, url: str, home: Path, postgres_bin: str = "") -> None:
        self._cluster = None if url else PrivateCluster(home, postgres_bin)
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "database")
        self._connection: Connection | None = None
        self._conninfo = self._cluster.acquire() if self._cluster else _checked(url)
        self.place = _describe(url) if url else f"private, in {home / 'postgres'}"
        try:
            self.run(migrate)
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        return cls(settings["DATABASE_URL"], home(), settings["POSTGRES_BIN"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            if self._cluster:
                self._cluster.release()

    @contextmanager
    def transaction(self, at_one_moment: bool = False) -> Iterator[Connection]:
        """With `at_one_moment`, the transaction is read-only and sees one consistent snapshot."""
        try:
            with self._borrowed() as connection, connection.transaction():
                if at_one_moment:
                    connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield connection
        except psycopg.OperationalError as error:
            raise ConfcrawlError(f"The database failed: {_first_line(error)}.") from error
        except (psycopg.errors.InsufficientPrivilege, psycopg.errors.ReadOnlySqlTransaction) as error:
            raise ConfcrawlError(
                f"The database refused: {_first_line(error)}. confcrawl's role must be able to create "
                'the schema "confcrawl", or own it.'
            ) from error

    @contextmanager
    def _borrowed(self) -> Iterator[Connection]:
        with self._lock:
            if self._connection is None or self._connection.broken:
                self._connection = self._connect()
            yield self._connection

    def run(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a store function in a transaction of its own."""
        with self.transaction() as connection:
            return work(connection, *args, **kwargs)

    async def call(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Await `run` in a dedicated thread, so that queued calls do not fill the default executor."""
        job = partial(self.run, work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    @property
    def _options(self) -> dict[str, Any]:
        return {
            "autocommit": True,
            "row_factory": dict_row,
            "connect_timeout": conninfo_to_dict(self._conninfo).get("connect_timeout", 10),
            "client_encoding": "utf8",
            "fallback_application_name": "confcrawl",
        }

    def _connect(self) -> Connection:
        try:
            connection = Connection.connect(self._conninfo, **self._options)
            connection.execute(SESSION_SETTINGS)
        except psycopg.Error as error:
            advice = "" if self._cluster else " Check CONFCRAWL_DATABASE_URL, or unset it for a private one."
            raise ConfcrawlError(f"Cannot connect to the database: {_first_line(error)}.{advice}") from None
        if (major := connection.info.server_version // 10_000) < OLDEST_POSTGRESQL:
            connection.close()
            raise ConfcrawlError(
                f"The database is PostgreSQL {major}, and confcrawl needs {OLDEST_POSTGRESQL} or later."
            )
        return connection


def _checked(url: str) -> str:
    # libpq's errors could leak the password: they quote a malformed URL, or the "host" after a stray @.
    try:
        malformed = "@" in str(conninfo_to_dict(url).get("host", ""))[1:]
    except psycopg.Error:
        malformed = True
    if malformed:
        raise InputError(
            "CONFCRAWL_DATABASE_URL is malformed. It should look like "
            "postgresql://user:password@host/database, "
            "with any @, / or % in the password percent-encoded."
        )
    return url


def _describe(url: str) -> str:
    """Describe the connection without its password."""
    given = conninfo_to_dict(url)
    return " ".join(
        f"{key}={given[key]}" for key in ("host", "port", "dbname", "user", "service") if key in given
    )


def _first_line(error: psycopg.Error) -> str:
    return str(error).partition("\n")[0].rstrip(".")
