"""Time of day, zone and instant: as stated, and otherwise unknown."""

from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.extract.dates.clock_time import read_time
from confcrawl.lexicon import vocabulary
from tests.support.pages import home, page

AOE = ("23:59", "AoE", "2027-05-16T11:59:00Z")
UTC = ("23:59", "UTC", "2027-05-15T23:59:00Z")
UNKNOWN = (None, None, None)


def timing(record):
    assert record["paper"]
    return record["paper_time"], record["timezone"], record["paper_instant"]


@pytest.mark.parametrize(
    ("deadline", "expected"),
    [
        ("15 May 2027", (None, None, None)),
        ("15 May 2027, 23:59 UTC", ("23:59", "UTC", "2027-05-15T23:59:00Z")),
        ("15 May 2027, 23:59 AoE", AOE),
        ("11:59 p.m. (UTC−12), 15 May 2027", AOE),
        ("15 May 2027, midnight anywhere on Earth", AOE),
        ("15 May 2027, 23:59 AoE (11:59 UTC the next day)", AOE),
        ("15 May 2027 (AoE)", (None, "AoE", "2027-05-16T11:59:59Z")),
        ("15 May 2027, end of day AoE", AOE),
        ("15 May 2027, 23:59 UTC (not AoE)", UTC),
        ("15 May 2027, not AoE but 23:59 UTC", UTC),
        ("15 May 2027, 23:59 (Europe/Berlin)", ("23:59", "Europe/Berlin", "2027-05-15T21:59:00Z")),
        ("15 May 2027, 23:59 Etc/GMT+12", AOE),
        ("15 May 2027, 17.00 Helsinki time", ("17:00", "Europe/Helsinki", "2027-05-15T14:00:00Z")),
        ("15 May 2027, 5pm Eastern", ("17:00", "ET", "2027-05-15T21:00:00Z")),
        ("15 May 2027, five o'clock Japan Standard Time", ("17:00", "JST", "2027-05-15T08:00:00Z")),
        ("15 May 2027, close of business (ET)", ("17:00", "ET", "2027-05-15T21:00:00Z")),
        ("15 May 2027, 23:59 AoE (16 May 2027, 13:59 CEST)", AOE),
        ("15 May 2027, 23:59 AoE (16 May, 11:59 in your time zone)", AOE),
        ("15 May 2027 (AoE), 12 days 03:11:00 left", (None, "AoE", "2027-05-16T11:59:59Z")),
        ("15 May 2027 (AoE) 3h 20m", (None, "AoE", "2027-05-16T11:59:59Z")),
        ("<time datetime='2027-05-15T23:59:00-12:00'>15 May 2027</time>", AOE),
        (
            "<time datetime='2027-05-15T23:59+02:00'>15 May 2027, 23:59</time>",
            ("23:59", "UTC+2", "2027-05-15T21:59:00Z"),
        ),
        ("<time datetime='2027-05-15T12:00:00Z'>15 May 2027</time>", (None, None, None)),
        ("15 May 2027, 5 pm", ("17:00", None, None)),
        ("15 May 2027, 12:00 noon Pacific Time", ("12:00", "PT", "2027-05-15T19:00:00Z")),
        ("15 January 2027, 12:00 noon Pacific Time", ("12:00", "PT", "2027-01-15T20:00:00Z")),
        ("15 May 2027, 17:00 PST", ("17:00", "PST", "2027-05-16T00:00:00Z")),
        ("15 May 2027, 18:00 GMT+5:30", ("18:00", "UTC+5:30", "2027-05-15T12:30:00Z")),
        ("15 May 2027, 18:00 CST", ("18:00", "CST", None)),
        ("15 May 2027, 18:00 CST (UTC+8)", ("18:00", "UTC+8", "2027-05-15T10:00:00Z")),
        ("<span title='23:59 AoE'>15 May 2027</span>", AOE),
        ("<s>8 May 2027, 12:00 UTC</s> 15 May 2027, 23:59 AoE", AOE),
    ],
)
def test_beside_the_date(read, deadline, expected):
    assert timing(read(home(f"<h2>Important Dates</h2><p>Deadline: {deadline}"))) == expected


DEADLINE = "<ul><li>Paper submission: 15 May 2027</ul>"
NOTE = "<p>All deadlines are 11:59 PM, Anywhere on Earth.</p>"


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (home(NOTE + DEADLINE), AOE),
        (home(f"<h2>Dates (23:59 AoE)</h2>{DEADLINE}"), AOE),
        ({"/": home(DEADLINE), "/cfp": page(NOTE)}, AOE),
        (home(NOTE + DEADLINE.replace("2027", "2027, 23:59 UTC")), ("23:59", "UTC", "2027-05-15T23:59:00Z")),
        (home(NOTE + DEADLINE.replace("2027", "2027 (CEST)")), (None, "CEST", "2027-05-15T21:59:59Z")),
        (home(DEADLINE + "<p>All session times are CEST."), (None, None, None)),
        (home(DEADLINE + "<p>Early registration: 1 June 2027, 23:59 CEST"), (None, None, None)),
    ],
)
def test_in_a_note(read, pages, expected):
    assert timing(read(pages)) == expected


LIST = """<h2>Important dates</h2><table><tr><td>Abstracts due<td>8 May 2027<tr><td>Papers due<td>15 May 2027
<tr><td>Notification<td>1 June 2027<tr><td>Camera-ready<td>10 June 2027</table>"""
PACIFIC = ("17:00", "PT", "2027-05-16T00:00:00Z")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Deadlines are not AoE. All deadlines are at 23:59 UTC.", UTC),
        ("Deadlines are 23:59 UTC rather than the usual AoE.", UTC),
        ("Note that the deadline is not Anywhere on Earth: the server closes at 23:59 UTC.", UTC),
        ("Last year all deadlines were AoE. This year, all deadlines are 23:59 UTC.", UTC),
        ("All deadlines are 23:59 AoE, except for papers, which are due at 5 pm Pacific Time.", PACIFIC),
        ("Except for the paper deadline (5 pm PT), all deadlines are 23:59 AoE.", PACIFIC),
        ("All deadlines are 23:59 AoE, except the camera-ready deadline, which is at 5 pm PT.", AOE),
        ("All deadlines except that for papers are 23:59 AoE.", UNKNOWN),
        ("Abstracts are due at 23:59 AoE and papers at 5 pm Pacific Time.", PACIFIC),
        ("Deadlines are 23:59 UTC for papers, and 23:59 AoE for posters.", UTC),
        ("Workshop proposals are due at 23:59 AoE.", UNKNOWN),
        ("Camera-ready versions must arrive by 23:59 AoE.", UNKNOWN),
        ("All times in the programme are CEST.", UNKNOWN),
        ("<h2>Programme</h2><p>All times are CEST.", UNKNOWN),
        ("<h2>Posters</h2><p>Submit by 20 May 2027.<p>The deadline is at 23:59 AoE.", UNKNOWN),
        ("All deadlines are 23:59 AoE (13:59 CEST on the next day).", AOE),
        ("All deadlines are at 00:00 UTC of the following day.", UTC),
    ],
)
def test_a_note_applies_to_the_deadlines_that_it_names(read, note, expected):
    record = read(home(f"{LIST}<p>{note}"))
    assert (record["paper"], timing(record)) == ("2027-05-15", expected)


def test_a_row_may_have_cells_for_the_time_and_the_zone(read):
    rows = "<tr><td>Abstracts<td>8 May 2027<td>12:00<td>AoE<tr><td>Paper submission<td>15 May 2027<td>23:59<td>UTC"
    assert timing(read(home(f"<h2>Dates</h2><table>{rows}</table>"))) == UTC


@pytest.mark.parametrize(
    "printed", ["16 May 2027, 00:00 UTC", "2027-05-16 12:00 AM (UTC)", "16 May 2027 at 0:00 GMT"]
)
def test_a_close_at_the_start_of_a_day_is_the_end_of_the_day_before(read, printed):
    record = read(home(f"<h2>Dates</h2><p>Submissions close: {printed}"))
    assert (record["paper"], timing(record)) == ("2027-05-15", UTC)


def test_the_evidence_shows_where_the_time_and_the_zone_came_from(read):
    record = read(
        {"/": home(DEADLINE.replace("2027", "2027, 23:59")), "/cfp": page("<p>All deadlines are AoE.")}
    )
    zone, clock = record["evidence"]["timezone"], record["evidence"]["paper_time"]
    assert (zone["quote"], zone["page"][-4:]) == ("All deadlines are AoE.", "/cfp")
    assert clock["quote"] == "Paper submission: 15 May 2027, 23:59"
    assert record["deadlines"][0]["zone_evidence"] == zone


def test_the_end_of_the_day_is_marked_as_assumed(read):
    (entry,) = read(home(DEADLINE.replace("2027", "2027 (AoE)")))["deadlines"]
    assert (entry["time"], entry["instant"], entry["assumed"]) == (None, "2027-05-16T11:59:59Z", ["time"])


@pytest.mark.parametrize(
    ("one", "other", "zone", "earliest"),
    [
        ("23:59 AoE", "23:59 UTC", None, "2027-05-15T23:59:00+00:00"),
        ("23:59 AoE", "12:00 AoE", "AoE", "2027-05-16T00:00:00+00:00"),
    ],
)
def test_pages_that_disagree_give_no_instant(read, one, other, zone, earliest):
    pages = {
        "/": home(DEADLINE.replace("2027", f"2027, {one}")),
        "/cfp": page(DEADLINE.replace("2027", f"2027, {other}")),
    }
    assert timing(read(pages))[1:] == (zone, None)
    assert read.resolution(pages).schedule.rounds[0].deadlines["paper"].earliest.isoformat() == earliest


LOCAL = "<script>for (const t of document.querySelectorAll('[data-at]')) t.textContent = new Date(t.dataset.at).{}</script>"
STYLES = [
    "toLocaleString('en-GB', {dateStyle: 'long', timeStyle: 'short'})",
    "toLocaleString('en-US', {dateStyle: 'medium', timeStyle: 'long'})",
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("markup", "note", "expected"),
    [
        ("<span data-at='2027-05-16T11:59Z'></span>", "", (None, None, "2027-05-16T11:59:00Z")),
        ("<span data-at='2027-05-15T21:59Z'></span>", "", (None, None, "2027-05-15T21:59:00Z")),
        ("<span data-at='2027-05-16T11:59Z'></span>", "<p>All deadlines are AoE.", AOE),
        (
            "<time data-at='2027-05-16T01:00Z' datetime='2027-05-15T18:00-07:00'></time>",
            "",
            ("18:00", "UTC-7", "2027-05-16T01:00:00Z"),
        ),
        ("15 May 2027, 23:59 AoE (<span data-at='2027-05-16T11:59Z'></span>)", "", AOE),
    ],
)
def test_a_time_that_a_script_prints_for_the_visitor_is_not_the_sites(read, style, markup, note, expected):
    record = read(
        home(f"<h2>Dates</h2><ul><li>Paper submission: {markup}</ul>{note}{LOCAL.replace('{}', style)}")
    )
    assert record["paper"] == "2027-05-15"
    assert timing(record) == expected


def test_a_script_that_prints_one_zone_for_everyone_is_believed(read):
    style = "toLocaleString('en-GB', {dateStyle: 'long', timeStyle: 'long', timeZone: 'UTC'})"
    markup = "<span data-at='2027-05-15T23:59Z'></span>"
    assert (
        timing(read(home(f"<h2>Dates</h2><p>Paper submission: {markup}</p>{LOCAL.replace('{}', style)}")))
        == UTC
    )


@pytest.mark.parametrize(
    ("language", "text", "stated"),
    [
        ("fr", "à 23h59 (heure de Paris)", (time(23, 59), "Europe/Paris")),
        ("fr", "17 h, heure de l’Est", (time(17), "ET")),
        ("it", "entro le ore 13.30", (time(13, 30), None)),
        ("de", "17.30 Uhr MEZ", (time(17, 30), "CET")),
        ("zh", "北京时间下午五时", (time(17), "UTC+8")),
        ("zh", "至隔日凌晨0:00", (time(23, 59), None)),
    ],
)
def test_times_in_other_languages(language, text, stated):
    assert read_time(text, vocabulary.load(language)) == stated


@given(st.times(), st.sampled_from(["%H:%M", "%I:%M %p", "%I.%M%p", "%Hh%M"]), st.integers(-11, 14))
def test_any_time_and_offset_is_read_back(clock, style, hours):
    stated = read_time(f"due {clock.strftime(style)} (UTC{hours:+})", vocabulary.load())
    assert stated == (time(clock.hour, clock.minute), f"UTC{hours:+}" if hours else "UTC")
