"""Batches as procrastinate's jobs.

Its JobManager is used without its Worker, which does not notice when its own heartbeat has died, and would
count a batch that is handed back on SIGTERM as a failed attempt.
"""

import logging
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import asdict
from typing import Any, Self

import psycopg
from procrastinate import PsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job, Status
from procrastinate.manager import JobManager
from psycopg.rows import dict_row

from confcrawl import __version__, clock
from confcrawl.errors import ConfcrawlError
from confcrawl.model.edition import Outcome
from confcrawl.queue.batches import Batch
from confcrawl.queue.queries import SQL
from confcrawl.queue.sessions import Session, database_faults
from confcrawl.store.db.queries import SESSION_SETTINGS

HEARTBEAT_SECONDS = 5
_SILENCE_SECONDS = 30  # without a heartbeat, after which a worker is taken for dead
_PATIENCE_SECONDS = 10  # with a database that does not answer
_MOST_ATTEMPTS = 3

_NAME = f"confcrawl {__version__}"  # one version reads all of a run's sites


def batch_of(job: Job) -> Batch:
    arguments: dict[str, Any] = job.task_kwargs
    return Batch(**arguments)


class Queue:
    def __init__(self, address: str, connector: PsycopgConnector) -> None:
        self.address = address
        self._connector, self._manager = connector, JobManager(connector)

    @classmethod
    @asynccontextmanager
    async def open(cls, address: str) -> AsyncIterator[Self]:
        logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # it warns of each attempt to reconnect
        connector = PsycopgConnector(
            conninfo=address,
            kwargs={"row_factory": dict_row},
            configure=_configure,
            min_size=1,
            max_size=3,
            timeout=_PATIENCE_SECONDS,
        )
        with database_faults():
            try:
                await connector.open_async()
                yield cls(address, connector)
            finally:
                await connector.close_async()

    # A worker's side.

    async def register(self) -> int:
        return await self._manager.register_worker()

    async def beat(self, worker: int) -> None:
        await self._manager.update_heartbeat(worker)

    async def unregister(self, worker: int) -> None:
        """A job that it still has is stalled from now on."""
        await self._manager.unregister_worker(worker)

    async def take(self, worker: int) -> Job | None:
        try:
            return await self._manager.fetch_job([_NAME], worker)
        except ConnectorException as error:
            if isinstance(error.__cause__, psycopg.errors.ForeignKeyViolation):
                raise ConfcrawlError(
                    f"This process was silent for over {_SILENCE_SECONDS} s, and was taken for dead."
                ) from None
            raise

    async def finish(self, job: Job) -> None:
        with _unless_gone():
            await self._manager.finish_job(job, Status.SUCCEEDED, delete_job=True)

    async def hand_back(self, job: Job) -> None:
        """As a new job, so that it costs no attempt."""
        await self.defer([batch_of(job)])
        await self.finish(job)

    # The run's side.

    async def defer(self, batches: Iterable[Batch]) -> None:
        jobs = [
            Job(queue=_NAME, task_name="batch", task_kwargs=asdict(batch), lock=None, queueing_lock=None)
            for batch in batches
        ]
        await self._manager.batch_defer_jobs_async(jobs)

    async def count_workers(self) -> int:
        await self._manager.prune_stalled_workers(_SILENCE_SECONDS)
        return int((await self._query("count_workers"))[0]["workers"])

    async def queued_runs(self) -> set[int]:
        return {row["id"] for row in await self._query("queued_runs")}

    async def retry_stalled(self, run: int) -> None:
        stalled = await self._manager.get_stalled_jobs(queue=_NAME, seconds_since_heartbeat=_SILENCE_SECONDS)
        for job in (job for job in stalled if batch_of(job).run == run):
            if job.attempts + 1 < _MOST_ATTEMPTS:
                with _unless_gone():
                    await self._manager.retry_job(job)
            else:
                await self._give_up(job)

    async def drop(self, *runs: int) -> None:
        await self._query("drop_runs", runs=list(runs))

    async def drop_abandoned(self) -> None:
        """The batches of runs that were killed."""
        queued = await self.queued_runs()  # first, or a run that begins just now would seem dead
        await self.drop(*queued - {row["id"] for row in await self._query("live_runs")})

    async def _give_up(self, job: Job) -> None:
        batch, detail = batch_of(job), f"{_MOST_ATTEMPTS} workers died or failed on its batch"
        ending = {"outcome": Outcome.ERROR, "detail": detail, "now": clock.now()}
        await self._query("give_up", run=batch.run, editions=batch.edition_ids, **ending)
        await self.finish(job)

    async def _query(self, name: str, **arguments: Any) -> list[Any]:
        async with self._connector.pool.connection() as session:
            cursor = await session.execute(SQL[name], arguments)
            return await cursor.fetchall() if cursor.description else []


async def _configure(session: Session) -> None:
    await session.execute(SESSION_SETTINGS)
    await session.execute(SQL["use_schema"], {"for_now": False})
    await session.execute(SQL["end_with_the_machine"])
    await session.execute(SQL["join_users"])
    await session.commit()


@contextmanager
def _unless_gone() -> Iterator[None]:
    """A job may have been dropped with its run, or finished by a worker that was only slow."""
    try:
        yield
    except ConnectorException as error:
        if not isinstance(error.__cause__, psycopg.errors.RaiseException):
            raise
