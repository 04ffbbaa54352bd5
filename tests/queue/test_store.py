"""What the queue needs of the database, with no crawl."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from confcrawl.commands import main
from confcrawl.errors import ConfcrawlError
from confcrawl.queue import schema
from confcrawl.queue.batches import Batch
from confcrawl.queue.jobs import Queue, batch_of
from confcrawl.store.crawls import runs
from confcrawl.store.db import dump
from confcrawl.store.db.database import Database
from confcrawl.store.db.status import status
from confcrawl.store.reading import editions
from tests.support.program import wait_until

JOBS = "SELECT (args ->> 'run')::integer FROM confcrawl.procrastinate_jobs"


@pytest.fixture
def with_queue(database, database_url):
    database.run(schema.install)

    async def call(work):
        async with Queue.open(database_url) as queue:
            return await work(queue)

    return lambda work: asyncio.run(call(work))


@pytest.fixture
def batch(confcrawl, database):
    """Of a run that goes on for as long as the test."""
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    run = database.run(runs.begin, "refresh", database.run(editions.select, []), datetime.now(UTC))
    return Batch(run, ["abc-2027"], 60, True, {"DIRECTORY_COLUMNS": {"paper": "due"}})


def test_a_batch_that_loses_worker_after_worker_is_given_up(confcrawl, with_queue, batch):
    async def count_attempts(queue):
        await queue.defer([batch])
        for attempts in range(10):
            if not (job := await queue.take(worker := await queue.register())):
                return attempts
            assert batch_of(job) == batch
            await queue.retry_stalled(batch.run)
            assert await queue.take(worker) is None  # not while its worker lives
            await queue.unregister(worker)
            await queue.retry_stalled(batch.run)
        return None

    assert with_queue(count_attempts) == 3
    assert confcrawl.sql(JOBS) == []
    visit = confcrawl.visits(batch.run)["abc-2027"]
    assert (visit["outcome"], visit["detail"]) == ("error", "3 workers died or failed on its batch")


def test_another_version_of_confcrawl_is_given_no_batch(with_queue, batch):
    async def take(queue):
        return await queue.take(await queue.register())

    with patch("confcrawl.queue.jobs._NAME", "confcrawl 0.0.0"):
        with_queue(lambda queue: queue.defer([batch]))
    assert with_queue(take) is None


def test_the_batches_of_a_killed_run_are_dropped(confcrawl, with_queue, batch, database_url, tmp_path):
    with Database(database_url, tmp_path) as other:
        killed = other.run(runs.begin, "refresh", [], datetime.now(UTC))
    wait_until(lambda: confcrawl.records("runs")[1]["status"] == "interrupted")
    with_queue(lambda queue: queue.defer([batch, Batch(killed, [], 0, False, {})]))
    with_queue(Queue.drop_abandoned)
    assert confcrawl.sql(JOBS) == [(batch.run,)]


def test_the_tables_are_made_anew_for_another_schema_unless_in_use(confcrawl, database, with_queue, batch):
    async def install_meanwhile(queue):
        await asyncio.to_thread(database.run, schema.install)

    with_queue(lambda queue: queue.defer([batch]))
    with_queue(install_meanwhile)
    assert confcrawl.sql(JOBS) == [(batch.run,)]

    confcrawl.sql("COMMENT ON TABLE confcrawl.procrastinate_jobs IS 'confcrawl''s queue, schema 0'")
    with pytest.raises(ConfcrawlError, match="another version of procrastinate"):
        with_queue(install_meanwhile)
    wait_until(
        lambda: (
            not confcrawl.sql(
                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
            )
        )
    )
    database.run(schema.install)
    assert confcrawl.sql(JOBS) == []
    assert confcrawl.sql("SELECT 1 FROM pg_class WHERE relnamespace = 'public'::regnamespace") == []

    confcrawl.sql("COMMENT ON TABLE confcrawl.procrastinate_jobs IS NULL")
    with pytest.raises(ConfcrawlError, match="confcrawl did not make"):
        database.run(schema.install)


def test_a_dump_leaves_the_queue_out_and_a_restore_empties_it(confcrawl, database, with_queue):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    with_queue(lambda queue: queue.defer([Batch(1, ["abc-2027"], 0, False, {})]))
    with database.transaction() as connection:
        saved = b"".join(dump.dump(connection))
    assert b"procrastinate" not in saved
    database.run(dump.restore, saved.splitlines(keepends=True), "the dump", True)
    assert database.run(status)["editions"] == 1
    assert confcrawl.sql(JOBS) == []


def test_workers_take_turns_to_count_a_runs_rewrites(confcrawl, database, batch, database_url, tmp_path):
    with Database(database_url, tmp_path) as other, ThreadPoolExecutor() as threads:
        with database.transaction() as connection:
            runs.tally_before_rewriting(connection, batch.run)
            other.run(runs.tally_before_rewriting, batch.run + 1)
            second = threads.submit(other.run, runs.tally_before_rewriting, batch.run)
            wait_until(lambda: confcrawl.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory'"))
            assert not second.done()
        assert second.result() == runs.RunTotals()


@pytest.mark.parametrize("arguments", [["worker"], ["crawl", "--queue"]])
def test_without_the_extra_one_line_says_what_to_install(arguments, capsys):
    with patch.dict(sys.modules, procrastinate=None):
        assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "confcrawl[queue]" in line


@pytest.mark.parametrize("arguments", [["worker", "-s", "DRY_RUN=1"], ["crawl", "--queue", "--dry-run"]])
def test_a_dry_run_cannot_be_queued(arguments, capsys):
    assert main(arguments) == 2
    assert "A dry run cannot use the queue" in capsys.readouterr().err


def test_the_commands_load_without_procrastinate():
    script = (
        "import sys; sys.modules['procrastinate'] = None; "
        "import confcrawl.commands.crawl, confcrawl.commands.worker, confcrawl.spiders.refresh"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=100)
