"""A worker's hold on a batch's hosts. The locks are a session's, so they end with the worker."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

import psycopg
from psycopg.rows import dict_row

from confcrawl.model.edition import Edition
from confcrawl.queue.batches import Batch, hosts_of
from confcrawl.queue.queries import SQL
from confcrawl.queue.sessions import Session
from confcrawl.store.db.queries import SESSION_SETTINGS
from confcrawl.store.reading import editions

_POLL_SECONDS = 0.5


class Lease:
    def __init__(self, session: Session, batch: Batch) -> None:
        self._session, self._batch = session, batch

    @classmethod
    @asynccontextmanager
    async def open(cls, address: str, batch: Batch) -> AsyncIterator[Self]:
        connecting = psycopg.AsyncConnection.connect(address, autocommit=True, row_factory=dict_row)
        async with await connecting as session:
            await session.execute(SESSION_SETTINGS)
            await session.execute(SQL["end_with_the_machine"])
            await session.execute(SQL["end_when_silent"])
            yield cls(session, batch)

    async def acquire(self) -> list[Edition]:
        """Wait for the hosts, and return the editions still to be visited: none, if the run is over."""
        waiting = sorted(hosts_of(await self._unvisited()))  # in one order everywhere, so no deadlock
        while await self._is_running():
            while waiting and await self._try(waiting[0]):
                del waiting[0]
            if not waiting:
                return await self._unvisited()  # again: whoever had the hosts may have had this very batch
            await asyncio.sleep(_POLL_SECONDS)
        return []

    async def keep(self) -> None:
        """Returns when the run is over, and raises if the locks are lost."""
        while await self._is_running():  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)

    async def _is_running(self) -> bool:
        return self._batch.run in {row["id"] async for row in await self._session.execute(SQL["live_runs"])}

    async def _try(self, host: str) -> bool:
        row = await (await self._session.execute(SQL["try_host"], {"host": host})).fetchone()
        return bool(row and row["taken"])

    async def _unvisited(self) -> list[Edition]:
        wanted = {"run": self._batch.run, "editions": self._batch.edition_ids}
        return [editions.from_row(row) async for row in await self._session.execute(SQL["unvisited"], wanted)]
