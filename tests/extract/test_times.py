"""Time of day, zone and instant: as stated, and otherwise unknown."""

from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.extract.dates.clock_time import read_time
from confcrawl.lexicon import vocabulary
from tests.support.pages import home, page

AOE = ("23:59", "AoE", "2027-05-16T11:59:00Z")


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
        ("15 May 2027 (AoE)", (None, "AoE", None)),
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
        (home(NOTE + DEADLINE.replace("2027", "2027 (CEST)")), (None, "CEST", None)),
        (home(DEADLINE + "<p>All session times are CEST."), (None, None, None)),
        (home(DEADLINE + "<p>Early registration: 1 June 2027, 23:59 CEST"), (None, None, None)),
    ],
)
def test_in_a_note(read, pages, expected):
    assert timing(read(pages)) == expected


@given(st.times(), st.sampled_from(["%H:%M", "%I:%M %p", "%I.%M%p", "%Hh%M"]), st.integers(-11, 14))
def test_any_time_and_offset_is_read_back(clock, style, hours):
    stated = read_time(f"due {clock.strftime(style)} (UTC{hours:+})", vocabulary.load())
    assert stated == (time(clock.hour, clock.minute), f"UTC{hours:+}" if hours else "UTC")
