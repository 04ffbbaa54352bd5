"""The private cluster, and the schema in any database."""

import os
import tempfile
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import make_conninfo
from psycopg.rows import tuple_row

from confcrawl.errors import ConfcrawlError
from confcrawl.store.db.database import Database
from confcrawl.store.db.pool import PooledDatabase
from confcrawl.store.db.queries import one


@pytest.fixture
def private(confcrawl):
    del confcrawl.env["CONFCRAWL_DATABASE_URL"]
    return confcrawl


def is_running(home):
    return (home / "postgres/data/postmaster.pid").exists()


def setting(database, name):
    return database.run(lambda connection: one(connection.execute(f"SHOW {name}")))


def test_it_starts_on_demand_keeps_its_data_and_stops(private):
    private.add(("ABC", 2027, "https://abc.test/"))
    assert not is_running(private.home)
    assert list(private.directory()) == ["abc-2027"]
    assert not is_running(private.home)


def test_the_last_one_out_vacuums_and_analyses_once_a_day(tmp_path):
    def times_done():
        query = "SELECT max(vacuum_count), max(analyze_count) FROM pg_stat_user_tables"
        with Database("", tmp_path) as database:
            return database.run(
                lambda connection: connection.cursor(row_factory=tuple_row).execute(query).fetchone()
            )

    assert [times_done() for _ in range(3)] == [(0, 0), (1, 1), (1, 1)]
    os.utime(tmp_path / "postgres.vacuumed", (0, 0))
    assert [times_done() for _ in range(2)] == [(1, 1), (2, 2)]


def test_the_last_one_out_stops_it_and_it_has_no_port(tmp_path):
    home = tmp_path / "a long name, with 'quotes' and spaces" / ("x" * 120)
    with Database("", home) as first:
        with Database("", home) as second:
            assert setting(second, "listen_addresses") == ""
        assert setting(first, "server_encoding") == "UTF8"
        assert (home / "postgres").stat().st_mode & 0o077 == 0
    assert not is_running(home)


def test_commands_that_start_at_once_share_one_new_cluster(private):
    for n in range(4):
        (private.folder / f"{n}.csv").write_text(f"acronym,year,url\nC{n},2027,https://c{n}.test/")
    for process in [private.start("import", f"{n}.csv") for n in range(4)]:
        private.finish(process)
    assert not is_running(private.home)
    assert len(private.directory()) == 4


def test_after_a_killed_command_the_next_one_tidies_up(private):
    script = "from confcrawl.store.db.database import *; import os; Database('', home()); os._exit(9)"
    (private.folder / "dies.py").write_text(script)
    private(module="dies", status=9)  # it returns, so the server holds none of the command's pipes
    assert is_running(private.home)
    private("export")
    assert not is_running(private.home)


# Root turns into the other user only once everything is imported, since that user may be unable to read it.
AS_NOBODY = """
import ctypes, os, pathlib, pwd, sys, psycopg
from confcrawl.store.db.cluster import PrivateCluster
nobody = pwd.getpwnam("nobody")
os.chown(sys.argv[1], nobody.pw_uid, nobody.pw_gid)
os.setgid(nobody.pw_gid)
os.setuid(nobody.pw_uid)
ctypes.CDLL(None).prctl(4, 1)  # PR_SET_DUMPABLE, as after a login
cluster = PrivateCluster(pathlib.Path(sys.argv[1]))
with psycopg.connect(cluster.acquire()) as connection:
    print(connection.execute("SELECT 6 * 7").fetchone()[0])
cluster.release()
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_an_ordinary_user_has_one_too(private):
    (private.folder / "as_nobody.py").write_text(AS_NOBODY)
    with tempfile.TemporaryDirectory() as home:
        assert private(home, module="as_nobody").stdout == "42\n"
        assert Path(home, "postgres/data").owner() == "nobody"
        assert not is_running(Path(home))


def test_without_postgresql_it_says_what_to_install(private):
    said = private("export", "-s", "POSTGRES_BIN=/nowhere", status=1).stderr
    assert "apt-get install postgresql" in said
    assert "CONFCRAWL_DATABASE_URL" in said


@pytest.mark.parametrize(
    ("url", "status", "advice"),
    [
        ("postgresql://me:s3cret@127.0.0.1:1/db", 1, "Cannot connect to the database"),
        ("postgresql://me:s3cret%zz@127.0.0.1/db", 2, "is malformed"),
        ("postgresql://me:p@s3cret@127.0.0.1/db", 2, "percent-encoded"),
        ("mysql://me:s3cret@127.0.0.1/db", 2, "is malformed"),
    ],
)
def test_a_bad_database_url_is_explained_without_its_password(confcrawl, url, status, advice):
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = url
    said = confcrawl("export", status=status).stderr
    assert advice in said
    assert "s3cret" not in said


def test_tables_stay_in_their_own_schema_and_history_is_append_only(confcrawl):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    schemas = "SELECT DISTINCT schemaname FROM pg_tables WHERE schemaname !~ '^(pg_|information)'"
    assert confcrawl.sql(schemas) == [("confcrawl",)]
    confcrawl.sql(
        "INSERT INTO confcrawl.change (edition_id, field, kind, origin, seen_at) "
        "VALUES ('abc-2027', 'paper', 'announced', 'crawl', now())"
    )
    with pytest.raises(psycopg.errors.RaiseException, match="append-only"):
        confcrawl.sql("DELETE FROM confcrawl.change")


def test_a_newer_schema_is_refused(database, database_url, tmp_path):
    database.run(lambda connection: connection.execute("INSERT INTO confcrawl.migration VALUES (999)"))
    with pytest.raises(ConfcrawlError, match="Upgrade confcrawl"):
        Database(database_url, tmp_path)


def test_a_role_needs_only_to_own_the_schema(confcrawl, tmp_path):
    confcrawl.sql("CREATE ROLE modest LOGIN")
    url = make_conninfo(confcrawl.database_url, user="modest")
    with pytest.raises(ConfcrawlError, match='create the schema "confcrawl", or own it'):
        Database(url, tmp_path)
    confcrawl.sql("CREATE SCHEMA confcrawl AUTHORIZATION modest")
    Database(url, tmp_path).close()
    assert confcrawl.sql("SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'confcrawl'") == [
        ("modest",)
    ]


def test_the_servers_own_defaults_do_not_matter(database_url, tmp_path):
    defaults = "-c DateStyle=SQL,DMY -c bytea_output=escape -c default_transaction_isolation=serializable"
    query = "SELECT now(), to_jsonb('a'::bytea) AS text, current_setting('transaction_isolation') AS level"
    for kind in (Database, PooledDatabase):
        with kind(make_conninfo(database_url, options=defaults), tmp_path) as database:
            row = database.run(lambda connection: connection.execute(query).fetchone())
        assert (row["text"], row["level"]) == (r"\x61", "read committed")
