"""`db dump`, `db restore`, and moving to another PostgreSQL."""

import json

import pytest

from confcrawl.discovery.finds import Find, HoldReason
from confcrawl.errors import InputError
from confcrawl.model.description import Description, PageText
from confcrawl.model.evidence_paths import EvidencePaths
from confcrawl.model.memory import SiteMemory
from confcrawl.model.systems import SiteLinks
from confcrawl.store import sessions
from confcrawl.store.crawls import attempts, evidence_paths, memories, systems
from confcrawl.store.db import dump
from confcrawl.store.db.database import Database
from confcrawl.store.reading import history
from confcrawl.store.sources import offers
from confcrawl.store.writing import descriptions, finds
from confcrawl.store.writing.undo import undo
from confcrawl.store.writing.values import Slot
from tests.support.nights import Nights
from tests.support.pages import DATES, home
from tests.support.systems import END_OF_4_DECEMBER_AOE, closing_at


def dumped(database):
    with database.transaction() as connection:
        return b"".join(dump.dump(connection))


@pytest.fixture
def night(database, read):
    """With something in every table."""
    night = Nights(database, read)
    night(home(DATES.replace("submission:", "submission \\. ünï:")))
    night(home(DATES.replace("December 4", "December 11")))
    database.run(undo, 2, night.now)
    database.run(offers.record, "ccfddl", "abc-2027", [offers.Offer(Slot(None, "start"), None)], night.now)
    database.run(
        finds.keep,
        Find("XYZ", 2027, "https://xyz.example/", "", "", doubt=HoldReason.NEW),
        1,
        None,
        night.now,
    )
    database.run(attempts.note_failures, ["xyz.example"], night.now)
    database.run(
        descriptions.save, "abc-2027", Description(phrases=("abacus",), texts=(PageText("/", "Ab\\c"),))
    )
    database.run(memories.save, "abc-2027", SiteMemory())
    database.run(evidence_paths.save, "abc-2027", EvidencePaths("/", ["/dates"]))
    database.run(sessions.begin, "secret")
    database.run(history.mark_delivered, "mailer", [1])
    database.run(systems.save, "abc-2027", SiteLinks(), [closing_at(END_OF_4_DECEMBER_AOE)])
    with database.transaction() as connection:
        for row in (
            "directory_row VALUES ('public.conference', '1', '1', 'abc-2027', '[]')",
            "watch VALUES ('lab.csv', 'abc', 'abc-2027', '{lab}', '{}')",
            "target VALUES ('1', 'Slack', now())",
            "alert VALUES ('1', 'change 1', now())",
        ):
            connection.execute(f"INSERT INTO confcrawl.{row}")
    return night


def test_a_dump_moves_to_a_private_cluster_of_another_version_whole(confcrawl, night):
    """As docs/how-to/manage-the-database.md has it."""
    original = dumped(night.database)
    assert b"]}\n\\.\n" not in original  # no table is empty
    confcrawl("db", "dump", "directory.dump.gz")
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = ""
    assert confcrawl.records("db", "status")[0]["editions"] == 0
    (confcrawl.home / "postgres/data/PG_VERSION").write_text("9\n")
    assert "The data is intact: install PostgreSQL 9" in confcrawl("export", status=1).stderr

    (confcrawl.home / "postgres").rename(confcrawl.home / "postgres.old")
    assert "Restored 1 edition" in confcrawl("db", "restore", "directory.dump.gz").stderr
    assert "add --replace" in confcrawl("db", "restore", "directory.dump.gz", status=2).stderr
    with Database("", confcrawl.home) as restored:
        assert dumped(restored) == original
        assert "Another command is using" in confcrawl("db", "stop", status=1).stderr
    assert "not running" in confcrawl("db", "stop").stderr


def test_a_restored_store_goes_on_where_it_was_even_from_a_file_with_windows_line_ends(night):
    lines = (b"\xef\xbb\xbf" + dumped(night.database).replace(b"\n", b"\r\n")).splitlines(keepends=True)
    night.database.run(lambda connection: connection.execute("SELECT pg_advisory_unlock_all()"))
    night.database.run(lambda connection: connection.execute("CREATE TABLE confcrawl.not_ours ()"))
    night.database.run(dump.restore, lines, "file", replace=True)
    night.database.run(lambda connection: connection.execute("TABLE confcrawl.not_ours"))
    assert night(home(DATES.replace("December 4", "December 11"))) == []  # it was undone
    assert night(home(DATES.replace("December 4", "December 18")))[0][:2] == ("paper", "extended")
    assert night.run == 4


def test_a_damaged_dump_is_refused_and_costs_nothing(night):
    whole = dumped(night.database)
    with pytest.raises(InputError, match="A crawl is running"):
        night.database.run(dump.restore, whole.splitlines(keepends=True), "file", replace=True)
    night.database.run(lambda connection: connection.execute("SELECT pg_advisory_unlock_all()"))
    newer = json.dumps({"format": "confcrawl dump", "schema": 999}).encode()
    for damaged, message in [
        (whole[: len(whole) // 2], "is damaged"),
        (whole.rpartition(b'{"sha')[0], "ends too soon"),
        (whole.replace(b"2026-12-04", b"2026-12-05"), "checksum is wrong"),
        (whole.replace(b'"table": "value"', b'"table": "pg_authid"'), "does not have"),
        (b"-- PostgreSQL database dump\n", "is not a file that"),
        (newer, "newer confcrawl"),
    ]:
        with pytest.raises(InputError, match=message):
            night.database.run(dump.restore, damaged.splitlines(keepends=True), "file", replace=True)
    assert dumped(night.database) == whole
