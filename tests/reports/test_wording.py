from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.model.schedule import Evidence, Value
from confcrawl.reports import wording
from confcrawl.store.reading.browsing import OpenRound
from confcrawl.web.pages.links import FileLinks
from confcrawl.web.pages.timeline import timeline

TODAY = date(2026, 11, 2)


@pytest.mark.parametrize(
    ("clock", "zone", "assumed", "words"),
    [
        (time(0, 0), "UTC", (), "00:00 UTC"),
        (time(23, 59), "AoE", ("zone",), "23:59 AoE (zone assumed)"),
        (time(17, 0), None, (), "17:00, no zone stated"),
        (None, "AoE", (), "AoE, end of day assumed"),
        (None, "CST", (), "CST, no time stated"),
        (None, None, (), "no time stated"),
    ],
)
def test_what_is_not_stated_is_said(clock, zone, assumed, words):
    assert wording.stated_time(Value(TODAY, Evidence("", "", 1), clock, zone, None, assumed)) == words


def test_spans_are_rounded_down():
    spans = [timedelta(minutes=minutes, seconds=59) for minutes in (-1, 0, 65, 2879, 4319)]
    assert list(map(wording.time_left, spans)) == ["closed", "0 min", "1h 05m", "47h 59m", "2 days"]
    now = datetime(2026, 11, 2, tzinfo=UTC)
    assert [wording.ago(now - span, now) for span in spans[1:]] == [
        "just now",
        "1 hour ago",
        "47 hours ago",
        "2 days ago",
    ]


@given(st.lists(st.tuples(st.integers(0, 200), st.text("WX", min_size=1, max_size=30)), max_size=60))
def test_the_timeline_counts_every_deadline_and_keeps_to_its_frame(deadlines):
    line = timeline(sorted(OpenRound(TODAY + timedelta(days), name, name) for days, name in deadlines), TODAY)
    assert (line.deadlines if line else 0) == sum(days < 182 for days, _ in deadlines)
    if line:
        assert all(0 <= bar.x < bar.x + bar.width <= 100.01 for bar in line.bars)
        assert len({(pin.lane, pin.x, pin.is_turned) for pin in line.pins}) == len(line.pins) > 0


@given(st.sets(st.text("aA-./\\ é", min_size=1, max_size=4)))
def test_each_edition_has_a_file_of_its_own_on_any_system(ids):
    names = {FileLinks("").edition(key).lower() for key in ids}
    assert len(names) == len(ids)
    assert all(name.count("/") == name.count(".") == 1 for name in names)
