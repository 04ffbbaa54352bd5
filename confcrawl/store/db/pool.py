"""Several connections, for a server whose requests must not wait for one another."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from psycopg_pool import ConnectionPool

from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import SESSION_SETTINGS, Connection

_CONNECTIONS = 6
_TIMEOUT = 15.0  # seconds to wait for a free connection


class PooledDatabase(Database):
    _pool: ConnectionPool[Connection] | None = None

    def __init__(self, url: str, home: Path, postgres_bin: str = "") -> None:
        super().__init__(url, home, postgres_bin)  # migrates on a plain connection, whose errors are clearer
        self._pool = ConnectionPool(
            self._conninfo,
            kwargs=self._options,
            min_size=1,
            max_size=_CONNECTIONS,
            timeout=_TIMEOUT,
            configure=_configure,
            check=ConnectionPool.check_connection,
            open=True,
        )

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        super().close()

    @contextmanager
    def _borrowed(self) -> Iterator[Connection]:
        with self._pool.connection() if self._pool else super()._borrowed() as connection:
            yield connection


def _configure(connection: Connection) -> None:
    connection.execute(SESSION_SETTINGS)
    # JIT compilation and parallel workers take longer to start than any page's queries take to run.
    connection.execute("SET jit = off; SET max_parallel_workers_per_gather = 0; SET work_mem = '16MB'")
