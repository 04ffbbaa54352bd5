"""What users stored with any release opens, whole, in this one."""

import json
import re

import pytest
import vobject

from confcrawl.store.crawls import evidence_paths
from confcrawl.store.db import migrate
from confcrawl.store.sources import offers
from tests.release.dumps import FOLDER, READINGS

DUMPS = sorted(FOLDER.glob("*.dump"))


def with_the_keys_of(then, now):
    """Records may gain keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: with_the_keys_of(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(with_the_keys_of, then, now))
    return now


def calendar(text):
    events = vobject.readOne(text).vevent_list
    return {event.uid.value: (event.sequence.value, event.dtstart.value) for event in events}


def test_the_present_schema_has_a_dump_with_something_in_every_table(database):
    text = (FOLDER / f"{migrate.LATEST}.dump").read_text()
    filled = re.findall(r'^\{"table": "(\w+)".*\n(?!\\\.$)', text, re.MULTILINE)
    with database.transaction() as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'confcrawl'")
        assert {*filled, "migration"} == {row["tablename"] for row in tables}


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_a_released_dump_says_what_it_said_and_can_be_carried_on(dump, restore, database):
    confcrawl = restore(dump)
    for kind, then in json.loads(dump.with_suffix(".json").read_text()).items():
        assert with_the_keys_of(then, confcrawl.records(*READINGS[kind].split())) == then, kind
    assert calendar(confcrawl("export", "--format", "ics").stdout) == calendar(
        dump.with_suffix(".ics").read_text()
    )

    # What is stored as JSON or as bytes can still be decoded.
    assert "2026-12-18" in confcrawl("explain", "abc-2027").stdout
    assert "cfp.pdf" in confcrawl("explain", "ROW").stdout
    assert "dblp: abc" in confcrawl("export", "ABC", "--format", "ccfddl").stdout
    assert "question answering" in confcrawl.records("search", "parsing")[0]["snippet"]
    assert database.run(offers.load)
    assert database.run(evidence_paths.known_to, None)

    confcrawl("undo", 2)
    confcrawl("review", "accept", "all")
    record = confcrawl.directory()["abc-2027"]
    assert (record["paper"], record["notification"]) == ("2026-12-04", "2027-02-10")
