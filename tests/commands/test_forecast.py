"""Forecasts from a real database: the command, the calendar, and what the history says of extensions."""

import csv
import json
from datetime import UTC, date, datetime

import pytest
import vobject
from scrapy.settings import Settings

from confcrawl.errors import InputError
from confcrawl.extensions.feeds import check_feeds
from confcrawl.model.forecast import Extensions
from confcrawl.settings import FEED_EXPORTERS
from confcrawl.store.reading.forecasts import forecasts
from tests.support.nights import Nights
from tests.support.pages import DATES, home

TABLE = """acronym,year,url,paper,tags
ABC,2025,https://abc.test/2025/,2025-02-07,AI
ABC,2026,https://abc.test/2026/,2026-02-13,AI
OPEN,2026,https://open.test/2026/,2025-12-01,DB
OPEN,2027,https://open.test/2027/,2026-12-01,DB
GONE,2019,https://gone.test/,2019-03-01,DB
NEW,2027,https://new.test/,,DB
"""


def load(confcrawl, table):
    (confcrawl.folder / "t.csv").write_text(table)
    confcrawl("import", "t.csv")


def estimates(confcrawl, *options):
    text = confcrawl("export", "--format", "ics", "--estimates", *options).stdout
    events = vobject.readOne(text, validate=True).contents.get("vevent", [])
    return [event for event in events if "estimate" in event.uid.value]


def test_the_command_gives_marked_estimates_and_says_why_a_named_series_has_none(confcrawl):
    load(confcrawl, TABLE)
    (record,) = confcrawl.records("forecast")
    assert record == {
        "series": "abc-2025",
        "acronym": "ABC",
        "year": 2027,
        "round": 1,
        "estimate": True,
        "overdue": False,
        "estimated_earliest": "2027-01-26",
        "estimated_likely": "2027-02-12",
        "estimated_latest": "2027-02-22",
        "editions_used": 2,
        "editions_watched": 0,
        "editions_extended": 0,
        "median_extension_days": None,
    }
    assert json.loads(confcrawl("forecast", "--format", "json", "--tag", "ai").stdout) == [record]
    (row,) = csv.DictReader(confcrawl("forecast", "abc:2025", "--format", "csv").stdout.splitlines())
    assert (row.keys(), row["estimated_latest"]) == (record.keys(), "2027-02-22")
    assert "2027-01-26 to 2027-02-22  2025, 2026  no edition watched" in confcrawl("forecast").stdout
    assert confcrawl("forecast", "GONE", "NEW", "OPEN").stderr.splitlines() == [
        "GONE has no forecast: it seems to have ended.",
        "NEW has no forecast: none of its editions has a paper deadline.",
        "OPEN has no forecast: its call is out.",
    ]
    assert "Did you mean ABC?" in confcrawl("forecast", "ABCD", status=2).stderr


def test_a_calendar_has_estimates_only_on_request_and_until_the_call_is_out(confcrawl):
    load(confcrawl, TABLE)
    plain = confcrawl("export", "--format", "ics").stdout
    assert "stimate" not in plain
    both = confcrawl("export", "--format", "ics", "--estimates").stdout
    assert both.startswith(plain.removesuffix("END:VCALENDAR\r\n"))
    (first,) = estimates(confcrawl, "--remind", "7d", "--upcoming")
    assert (first.summary.value, first.status.value) == ("Estimate: ABC 2027 paper deadline", "TENTATIVE")
    assert (first.dtstart.value, first.dtend.value) == (date(2027, 1, 26), date(2027, 2, 23))
    assert "valarm" not in first.contents
    assert not estimates(confcrawl, "--tag", "DB")
    assert "is for --format ics" in confcrawl("export", "--estimates", status=2).stderr

    load(
        confcrawl, f"{TABLE}ABC,2024,https://abc.test/2024/,2024-01-19,\nABC,2027,https://abc.test/2027/,,\n"
    )
    (second,) = estimates(confcrawl)
    assert (second.uid.value, second.dtstart.value) == (first.uid.value, date(2027, 1, 12))
    assert int(second.sequence.value) > int(first.sequence.value)
    confcrawl("set", "ABC:2027", "paper", "2027-02-01")
    assert not estimates(confcrawl)


def test_a_crawl_publishes_estimates_in_the_calendar_that_asks_for_them(confcrawl, serve):
    site = serve({"/": home("<p>Paper submission: February 13, 2026", "ABC 2026", "June 3-5, 2026")})
    load(confcrawl, f"acronym,year,url,paper\nABC,2026,{site.url}/,2026-02-13\n")
    feeds = {"with.ics": {"format": "ics", "estimates": True}, "without.ics": {"format": "ics"}}
    confcrawl("crawl", "-s", f"FEEDS={json.dumps(feeds)}")
    assert "SUMMARY:Estimate: ABC 2027" in (confcrawl.folder / "with.ics").read_text()
    assert "stimate" not in (confcrawl.folder / "without.ics").read_text()


@pytest.mark.parametrize(
    ("path", "given", "message"),
    [("a.ics", "no", "true or false"), ("a.json", True, "only for the format ics")],
)
def test_a_wrong_feed_option_is_refused(path, given, message):
    settings = Settings({"FEEDS": {path: {"estimates": given}}, "FEED_EXPORTERS": FEED_EXPORTERS})
    with pytest.raises(InputError, match=message):
        check_feeds(settings)


def test_extensions_count_in_watched_editions_unless_undone(confcrawl, database, read):
    def extensions():
        return database.run(forecasts, date(2027, 8, 1))["abc-2027"].extensions

    night = Nights(database, read)
    night(home(DATES))
    assert extensions() == Extensions(0, 0, None)  # it might have been extended unseen
    night(home(DATES.replace("December 4", "December 11")))
    night(home(DATES.replace("December 4", "December 14")))
    assert extensions() == Extensions(1, 1, 10)
    confcrawl("undo", 3)
    assert extensions() == Extensions(1, 1, 7)
    confcrawl("undo", 2)
    night.now = datetime(2026, 12, 20, tzinfo=UTC)
    night(home(DATES))
    assert extensions() == Extensions(1, 0, None)


def test_an_edition_first_read_after_its_deadline_was_not_watched(database, read):
    night = Nights(database, read)
    night.now = datetime(2027, 1, 5, tzinfo=UTC)
    night(home(DATES))
    night(home(DATES))
    assert database.run(forecasts, date(2027, 8, 1))["abc-2027"].extensions.watched == 0


def test_a_flagged_year_counts_as_its_likely_date(confcrawl):
    (confcrawl.folder / "table.csv").write_text(
        "acronym,year,url,abstract,paper,notification,start\n"
        "ABC,2026,https://abc.test/,2026-02-01,2025-02-08,2026-04-01,2026-06-23\n"
    )
    assert "may mean 2026-02-08" in confcrawl("import", "table.csv").stderr
    (record,) = confcrawl.records("forecast")
    assert (record["year"], record["estimated_likely"], record["overdue"]) == (2027, "2027-02-07", False)
