"""Calendars, feeds and the digest, each read back by a parser other than the one that wrote it."""

import csv
import io
import json
from datetime import UTC, date, datetime, timedelta

import feedparser
import psycopg
import pytest
import vobject
from markdown_it import MarkdownIt

from confcrawl.configuration import configured
from confcrawl.errors import InputError
from confcrawl.extensions.feeds import check_feeds
from confcrawl.formats.records.exporters import write_records
from confcrawl.net.urls import as_uri
from tests.support.nights import Nights
from tests.support.pages import DATES, home

PAPER = "December 4, 2026"
MARKUP = "=1+1 &lt;b&gt;*x* [y](z)"


def with_paper(text):
    return home(DATES.replace(PAPER, text))


@pytest.fixture
def night(database, read):
    return Nights(database, read)


def calendar(confcrawl, *options):
    parsed = vobject.readOne(confcrawl("export", "--format", "ics", *options).stdout, validate=True)
    return {event.summary.value: event for event in parsed.contents.get("vevent", [])}


@pytest.mark.parametrize(
    ("stated", "start"),
    [
        ("15 May 2027, 23:59 AoE", datetime(2027, 5, 16, 11, 59, tzinfo=UTC)),
        ("15 May 2027, 23:59 UTC", datetime(2027, 5, 15, 23, 59, tzinfo=UTC)),
        ("15 May 2027, 12:00 noon Pacific Time", datetime(2027, 5, 15, 19, tzinfo=UTC)),
        ("15 January 2027, 12:00 noon Pacific Time", datetime(2027, 1, 15, 20, tzinfo=UTC)),
        ("15 May 2027", date(2027, 5, 15)),
        ("15 May 2027 AoE", datetime(2027, 5, 16, 11, 59, 59, tzinfo=UTC)),
        ("15 May 2027, 23:59 CST", date(2027, 5, 15)),
    ],
)
def test_a_deadline_is_an_instant_only_where_its_zone_is_known(confcrawl, night, stated, start):
    night(home(f"<p>Paper deadline: {stated}<p>Notification: TBD"))
    entries = calendar(confcrawl)
    assert list(entries) == ["ABC 2027: paper deadline", "ABC 2027"]
    deadline = entries["ABC 2027: paper deadline"]
    length = timedelta(minutes=1) if isinstance(start, datetime) else timedelta(days=1)
    assert (deadline.dtstart.value, deadline.dtend.value) == (start, start + length)
    event = entries["ABC 2027"]
    assert (event.dtstart.value, event.dtend.value) == (date(2027, 6, 23), date(2027, 6, 27))
    assert event.location.value == "Naples, Italy"


def test_uids_stay_and_only_the_entry_that_changed_gets_a_higher_sequence(confcrawl, night):
    def sequences():
        return {event.uid.value: int(event.sequence.value) for event in calendar(confcrawl).values()}

    night(home(DATES))
    first, text = sequences(), confcrawl("export", "--format", "ics").stdout
    night(home(DATES))
    assert confcrawl("export", "--format", "ics").stdout == text
    paper = calendar(confcrawl)["ABC 2027: paper deadline"].uid.value
    night(with_paper("December 11, 2026"))
    assert sequences() == first | {paper: 1}
    confcrawl("undo", 3)
    night(with_paper(f"{PAPER}, 23:59 AoE"))  # no change to the history, but one to the calendar
    assert sequences() == first | {paper: 3}


def test_a_new_title_is_a_new_revision(confcrawl):
    def import_(acronym, *days):
        rounds = [{"paper": day} for day in days]
        record = {"id": "a", "acronym": acronym, "year": 2027, "url": "https://abc.test/", "rounds": rounds}
        (confcrawl.folder / "t.jsonl").write_text(json.dumps(record))
        confcrawl("import", "t.jsonl")
        (last,) = (e for e in calendar(confcrawl).values() if e.dtstart.value == date(2027, 2, 12))
        return last.uid.value, last.summary.value, int(last.sequence.value)

    uid, *_ = import_("ABC", "2027-02-12")
    assert import_("ABC", "2026-11-12", "2027-02-12") == (uid, "ABC 2027: paper deadline (round 2)", 1)
    assert import_("ABCD", "2026-11-12", "2027-02-12") == (uid, "ABCD 2027: paper deadline (round 2)", 2)


def test_an_empty_calendar_has_a_component_and_its_name_is_escaped():
    write_records([], "ics", output := io.BytesIO(), title="AI, DB; more")
    parsed = vobject.readOne(output.getvalue().decode(), validate=True)
    assert [each.name for each in parsed.components()] == ["VTIMEZONE"]
    assert rb"AI\, DB\; more" in output.getvalue()


def test_atom_names_itself_by_absolute_addresses():
    write_records([], "atom", output := io.BytesIO(), link="lab.test", url="https://lab.test/a b.atom")
    feed = feedparser.parse(output.getvalue()).feed
    links = {link.rel: link.href for link in feed.links}
    assert links == {"alternate": "https://lab.test", "self": "https://lab.test/a%20b.atom"}
    assert feed.id == links["self"]
    for options in ({"link": "/news"}, {"url": "ftp://lab.test/"}, {"title": 2027}):
        with pytest.raises(InputError, match=f"FEEDS: .*{next(iter(options))}"):
            check_feeds(configured({"FEEDS": {"a.atom": options}}))


def test_links_are_uris():
    assert as_uri("http://[::1]/50%?a[]=%C3#b#c") == "http://[::1]/50%25?a%5B%5D=%C3#b%23c"


def test_every_round_is_there_and_filters_and_reminders_apply(confcrawl, night):
    days = ["September 11, 2026", "December 4, 2026", "February 12, 2027"]
    night(home("".join(f"<h3>Round {n}</h3><p>Paper submission: {day}" for n, day in enumerate(days, 1))))
    (confcrawl.folder / "t.csv").write_text('acronym,year,url,tags\n"X;Y, Z",2027,https://x.test/,"AI, DB"\n')
    confcrawl("import", "t.csv")
    confcrawl("set", "x-y-z-2027", "paper", "2027-01-20", "--note", "a\\b;\r\nEND:VEVENT")

    assert len(calendar(confcrawl, "ABC")) == 4
    assert "ABC 2027: paper deadline" not in calendar(confcrawl, "--upcoming")
    (entry,) = calendar(confcrawl, "--tag", "db", "--remind", "7d,12h").values()
    assert (entry.summary.value, entry.categories.value) == ("X;Y, Z 2027: paper deadline", ["AI", "DB"])
    assert "a\\b; END:VEVENT" in entry.description.value
    assert [alarm.trigger.value for alarm in entry.valarm_list] == [-timedelta(hours=12), -timedelta(days=7)]
    assert [change["id"] for change in confcrawl.records("changes", "--since", "7d", "--tag", "AI")] == [
        "x-y-z-2027"
    ]
    assert "The tags are: ai, db" in confcrawl("export", "--tag", "bio", status=2).stderr


def test_upcoming_changes_are_to_or_from_a_day_ahead_or_of_the_place_of_an_edition_with_one(confcrawl):
    confcrawl.add(*((name, 2027, f"https://{name}.test/") for name in ("ahead", "past", "gone")))
    for name, day in (("ahead", "12-04"), ("past", "12-04"), ("past", "10-01"), ("past", "10-02")):
        confcrawl("set", name, "paper", f"2026-{day}")
    for name in ("ahead", "past", "gone"):
        confcrawl("set", name, "place", "Naples, Italy")
    confcrawl.sql("UPDATE confcrawl.edition SET retired = true WHERE id = 'gone-2027'")
    assert [
        (c["acronym"], c["new"]) for c in confcrawl.records("changes", "--since", "1d", "--upcoming")
    ] == [
        ("ahead", "2026-12-04"),
        ("past", "2026-12-04"),
        ("past", "2026-10-01"),
        ("ahead", "Naples, Italy"),
    ]


@pytest.mark.parametrize("command", ["export", "changes"])
def test_a_wrong_filter_is_refused_before_anything_is_written(confcrawl, command):
    assert confcrawl(command, "--format", "json", "--tag", "none", status=2).stdout == ""
    assert confcrawl(command, "--format", "json", "NONE", status=2).stdout == ""


def test_in_atom_and_the_digest_a_sites_words_stay_text(confcrawl, night):
    night(home(DATES))
    night(home(DATES.replace(f"Paper submission: {PAPER}", f"{MARKUP} Paper submission: December 11, 2026")))
    feed = feedparser.parse(confcrawl("changes", "--format", "atom").stdout, sanitize_html=False)
    (entry,) = feed.entries
    assert (feed.bozo, feed.version) == (False, "atom10")
    assert entry.title == "ABC 2027: paper extended, 2026-12-04 -> 2026-12-11"
    assert (entry.link, entry.updated_parsed[:3]) == ("http://site.invalid/", (2026, 11, 3))
    assert "&lt;b&gt;*x*" in entry.summary
    assert "=1+1 &lt;b&gt;*x* [y](z)" in MarkdownIt().render(
        confcrawl("changes", "--format", "markdown").stdout
    )


def test_a_consumer_gets_each_change_once_even_if_runs_commit_out_of_order(confcrawl, night):
    def new(name="mailer", *options):
        return [change["new"] for change in confcrawl.records("changes", "--consumer", name, *options)]

    night(home(DATES))
    with psycopg.connect(confcrawl.database_url) as slow_run:
        slow_run.execute("""INSERT INTO confcrawl.change (edition_id, field, kind, new, origin, seen_at)
            VALUES ('abc-2027', 'end', 'moved', '{"day": "2027-06-27"}', 'crawl', now())""")
        confcrawl("set", "ABC", "start", "2027-06-22")
        confcrawl("changes", "--consumer", "mailer", "-o", "/dev/full", "--format", "json", status=1)
        assert new("mailer", "--peek") == new() == ["2027-06-22"]
    assert (new(), new()) == (["2027-06-27"], [])
    assert new("another") == ["2027-06-27", "2027-06-22"]


def test_the_digest_gives_the_net_effect_by_urgency_and_marks_a_busy_day(confcrawl):
    confcrawl.add(*((name, 2027, f"https://{name}.test/") for name in ("far", "near", "back")))
    for day, name, field, value in [
        *[(1, name, "paper", "2026-12-04") for name in ("far", "near", "back")],
        (3, "far", "paper", "2026-12-11"),
        (9, "far", "paper", "2026-12-18"),
        (9, "near", "paper", "2026-12-01"),
        (9, "back", "paper", "2026-12-09"),
        (9, "back", "paper", "2026-12-04"),
        (12, "near", "paper", "2026-12-24"),
    ]:
        confcrawl.env["CONFCRAWL_NOW"] = f"2026-11-{day:02}T12:00:00Z"
        confcrawl("set", name, field, value)
    lines = confcrawl(
        "changes", "--since", "2026-11-02", "--until", "2026-11-09", "--format", "markdown"
    ).stdout.splitlines()
    assert [line for line in lines if line.startswith(("#", "-", "| Tue", "| Mon"))] == [
        "# Changed deadlines, 2026-11-02 to 2026-11-09",
        "## [near 2027](<https://near.test/>)",
        "- Paper corrected: 2026-12-04 → **2026-12-01** (19 days left)",
        "## [far 2027](<https://far.test/>)",
        "- Paper corrected: 2026-12-04 → **2026-12-18** (in 2 steps; 36 days left)",
        "## Timeline",
        "| Tue 2026-11-03 | 1 | █ |",
        "| Mon 2026-11-09 | 4 | ████ **unusually busy** |",
    ]


def test_feeds_publish_the_whole_directory_after_a_run_that_visits_part_of_it(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url), ("XYZ", 2027, "https://xyz.test/"))
    confcrawl("set", "XYZ", "paper", "2027-01-20", "--note", "=cmd")
    public = confcrawl.folder / "public"
    feeds = {
        "public/deadlines.ics": {"format": "ics", "remind": "1d"},
        "public/changes.atom": {"format": "atom", "title": "Our lab"},
        "public/changes.csv": {"format": "csv", "records": "changes"},
        "public/all.json": {"format": "json", "records": "editions", "upcoming": True},
        "public/visited.jsonl": {"format": "jsonlines"},
    }
    confcrawl("crawl", "ABC", "-s", f"FEEDS={json.dumps(feeds)}")

    assert len(vobject.readOne((public / "deadlines.ics").read_text()).vevent_list) == 5
    assert feedparser.parse((public / "changes.atom").read_bytes()).feed.title == "Our lab"
    assert [row["quote"] for row in csv.DictReader((public / "changes.csv").read_text().splitlines())] == [
        "'=cmd"
    ]
    assert len(json.loads((public / "all.json").read_text())) == 2
    assert json.loads((public / "visited.jsonl").read_text())["id"] == "abc-2027"

    before = {path: path.read_bytes() for path in public.iterdir()}
    broken = {"public/deadlines.ics": {"format": "ics", "tags": "none such"}}
    assert (
        "deadlines.ics was not published"
        in confcrawl("reread", "-s", f"FEEDS={json.dumps(broken)}", status=1).stderr
    )
    assert {path: path.read_bytes() for path in public.iterdir()} == before
    assert (
        "'ical' is no format"
        in confcrawl("crawl", "ABC", "-s", 'FEEDS={"a": {"format": "ical"}}', status=2).stderr
    )


def test_a_new_consumer_that_starts_later_never_gets_what_came_before(confcrawl):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    for now, day in (("2026-11-03", "2026-12-11"), ("2026-11-13", "2026-12-15")):
        confcrawl.env["CONFCRAWL_NOW"] = now
        confcrawl("set", "ABC", "paper", day)
    assert len(confcrawl.records("changes", "--consumer", "mailer", "--since", "2026-11-10")) == 1
    assert confcrawl.records("changes", "--consumer", "mailer") == []
