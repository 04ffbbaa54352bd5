"""Real processes that share a run. Each names itself in its User-Agent."""

import itertools
import json
import signal
import threading

import pytest

from confcrawl.store.db.cluster import PrivateCluster
from tests.support.pages import DATES, USUAL, home
from tests.support.program import wait_until

EXTENDED = DATES.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026")
JOBS = "SELECT status::text, attempts FROM confcrawl.procrastinate_jobs ORDER BY id"


@pytest.fixture
def start(confcrawl):
    processes = []

    def start_as(name, *arguments):
        processes.append(confcrawl.start(*arguments, "-s", f"CONTACT={name}"))
        return processes[-1]

    yield start_as
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def gate():
    opened = threading.Event()
    yield opened
    opened.set()


@pytest.fixture
def add_hosts(confcrawl, serve, gate):
    """Each host answers for `free` of its editions, and for the others only once the gate is open."""

    def add_host(number, editions, free):
        asked = itertools.count()

        def answer(path):
            if next(asked) >= free:
                gate.wait()
            return home(site.dates, f"{path.strip('/')} 2027")

        names = [f"C{'ABCDEFGH'[number]}{letter}" for letter in "XYZ"[:editions]]
        site = serve({f"/{name}/": answer for name in names}, address=f"127.0.0.{number + 1}")
        site.dates = DATES
        return site, [(name, 2027, f"{site.url}/{name}/") for name in names]

    def add(hosts, editions=1, free=0):
        sites, rows = zip(*(add_host(number, editions, free) for number in range(hosts)), strict=True)
        confcrawl.add(*itertools.chain(*rows))
        return sites

    return add


def visitors(site):
    """In order, and again whenever one comes back after another."""
    names = (hit.headers["User-Agent"].rpartition("+")[2].rstrip(")") for hit in list(site.hits))
    return [name for name, _ in itertools.groupby(names)]


def workers(confcrawl):
    if confcrawl.sql("SELECT to_regclass('confcrawl.procrastinate_workers')") == [(None,)]:
        return []
    return [row[0] for row in confcrawl.sql("SELECT id FROM confcrawl.procrastinate_workers ORDER BY id")]


def visited(confcrawl):
    return len(confcrawl.sql("SELECT 1 FROM confcrawl.visit WHERE outcome IS NOT NULL"))


def stop(confcrawl, *processes):
    for process in processes:
        process.terminate()
    assert [confcrawl.finish(process).stderr for process in processes] == [""] * len(processes)


def test_three_workers_with_one_killed_give_the_export_of_one_process(confcrawl, start, add_hosts, gate):
    sites = add_hosts(4, editions=3, free=1)
    victim = start("victim", "worker")
    (victim_id,) = wait_until(lambda: workers(confcrawl))
    others = [start(name, "worker") for name in ("second", "third")]
    wait_until(lambda: len(workers(confcrawl)) == 3)
    crawl = start("crawl", "crawl", "--queue")
    wait_until(lambda: visited(confcrawl) == 4)
    stored = [f"/{visit['acronym']}/" for visit in confcrawl.records("runs", 1) if visit["outcome"] == "read"]
    assert sorted(visitors(site) for site in sites) == [["crawl"], ["second"], ["third"], ["victim"]]

    victim.kill()
    victim.wait()
    confcrawl.sql(  # in place of half a minute's wait
        f"UPDATE confcrawl.procrastinate_workers SET last_heartbeat = '2000-01-01' WHERE id = {victim_id}"
    )
    gate.set()
    (summary,) = confcrawl.finish(crawl).stderr.splitlines()
    stop(confcrawl, *others)

    assert summary.startswith("Run 1 finished")
    assert "12 sites read, 0 failed, 60 dates found" in summary
    assert [run["status"] for run in confcrawl.records("runs")] == ["finished"]
    assert confcrawl.sql(JOBS) == []
    for site in sites:
        assert len(visitors(site)) == (2 if visitors(site)[0] == "victim" else 1)
    asked = [path for site in sites for path in site.paths]
    assert [asked.count(path) for path in stored] == [1] * 4  # what was stored is not visited again

    shared = confcrawl.records("export")
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = fresh_database(confcrawl)
    confcrawl("import", "table.csv")
    confcrawl("crawl")
    assert shared == confcrawl.records("export")
    assert {record["paper"] for record in shared} == {USUAL["paper"]}


def fresh_database(confcrawl):
    ((name,),) = confcrawl.sql("SELECT current_database() || '_alone'")
    confcrawl.sql(f"CREATE DATABASE {name}")
    return f"{confcrawl.database_url} dbname={name}"


def test_overlapping_runs_never_fetch_from_one_host_at_once(confcrawl, start, add_hosts, gate):
    (site,) = add_hosts(1, editions=2)
    first = start("first", "crawl", "--queue")
    wait_until(lambda: site.paths)
    second = start("second", "crawl", "--queue")
    wait_until(lambda: confcrawl.sql(JOBS) == [("doing", 0)] * 2)
    refused = "SELECT pid, query_start FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'SELECT pg_try_advisory_lock(%' AND state = 'idle'"
    tries = set()
    wait_until(lambda: tries.update(confcrawl.sql(refused)) or len(tries) >= 3)
    assert visitors(site) == ["first"]

    gate.set()
    for process in (first, second):
        assert "2 sites read" in confcrawl.finish(process).stderr
    assert visitors(site) == ["first", "second"]


def test_a_stopped_worker_hands_back_and_an_interrupted_run_is_dropped(confcrawl, start, add_hosts):
    sites = add_hosts(2)
    leaver = start("leaver", "worker")
    wait_until(lambda: workers(confcrawl))
    crawl = start("crawl", "crawl", "--queue")
    wait_until(lambda: all(site.paths for site in sites))
    stop(confcrawl, leaver)
    assert confcrawl.sql(JOBS) == [("doing", 0), ("todo", 0)]

    heir = start("heir", "worker")
    wait_until(lambda: ["leaver", "heir"] in map(visitors, sites))
    crawl.send_signal(signal.SIGINT)
    said = confcrawl.finish(crawl, status=1).stderr
    assert "Run 1 interrupted" in said
    assert "It stopped after 0 of 2 sites" in said
    assert confcrawl.sql(JOBS) == []
    hosts_held = "SELECT 1 FROM pg_locks JOIN pg_database AS d ON d.oid = database WHERE datname = current_database() AND locktype = 'advisory' AND mode = 'ExclusiveLock'"
    wait_until(lambda: not confcrawl.sql(hosts_held))
    assert heir.poll() is None
    stop(confcrawl, heir)
    assert visited(confcrawl) == 0


def test_the_runs_rules_and_report_hold_across_workers(confcrawl, start, add_hosts, gate):
    sites = add_hosts(2, editions=2, free=2)
    worker = start("worker", "worker", "-s", 'FEEDS={"worker.jsonl": {"format": "jsonl"}}')
    confcrawl("crawl")
    wait_until(lambda: workers(confcrawl))
    for site in sites:
        site.dates = EXTENDED
    feeds = {"visits.jsonl": {"format": "jsonl"}, "all.json": {"format": "json", "records": "editions"}}
    confcrawl.sql(
        "CREATE TABLE conference AS SELECT id, acronym, year, url, NULL::date AS paper FROM confcrawl.edition;"
        "ALTER TABLE conference ADD PRIMARY KEY (id)"
    )
    columns = json.dumps({name: name for name in ("id", "acronym", "year", "url", "paper")})
    table = ("-s", "DIRECTORY_TABLE=conference", "-s", f"DIRECTORY_COLUMNS={columns}")
    limit = ("-s", "REWRITE_ALWAYS_ALLOWED=3", "-s", f"FEEDS={json.dumps(feeds)}")
    crawl = start("crawl", "crawl", "--queue", *limit, *table)
    wait_until(lambda: {visitors(site)[-1] for site in sites} == {"crawl", "worker"})
    gate.set()
    said = confcrawl.finish(crawl, status=1).stderr
    stop(confcrawl, worker)

    assert "Run 2 unhealthy" in said
    assert "stopped at 3 and held the rest" in said
    export = confcrawl.records("export")
    assert sorted(record["paper"] for record in export) == [USUAL["paper"], *["2026-12-11"] * 3]
    assert dict(confcrawl.sql("SELECT id, paper::text FROM conference")) == {
        r["id"]: r["paper"] for r in export
    }
    assert json.loads((confcrawl.folder / "all.json").read_text()) == export
    lines = (confcrawl.folder / "visits.jsonl").read_text().splitlines()
    assert sorted(map(json.loads, lines), key=lambda record: record["id"]) == export
    assert not (confcrawl.folder / "worker.jsonl").exists()


def test_on_the_private_cluster_a_restart_fails_the_run_and_the_next_needs_no_worker(
    confcrawl, start, add_hosts, gate
):
    cluster = PrivateCluster(confcrawl.home)
    confcrawl.database_url = cluster.acquire()
    try:
        confcrawl.env["CONFCRAWL_DATABASE_URL"] = ""
        sites = add_hosts(2)
        worker = start("worker", "worker")
        wait_until(lambda: workers(confcrawl))
        crawl = start("crawl", "crawl", "--queue")
        wait_until(lambda: all(site.paths for site in sites))
        confcrawl.sql(  # as a restart does
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        (line,) = confcrawl.finish(worker, status=1).stderr.splitlines()
        assert line.startswith("The database failed: ")
        assert "The database failed: " in confcrawl.finish(crawl, status=1).stderr

        gate.set()
        assert "2 sites read" in confcrawl("crawl", "--queue", "--run", 1, "--failed").stderr
        assert confcrawl.sql(JOBS) == []
    finally:
        cluster.release()
