"""The write policy as a pure function. test_nights.py has it with real pages and a database."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.model.edition import Edition
from confcrawl.model.schedule import (
    DEADLINES,
    Evidence,
    Field,
    Findings,
    Origin,
    Round,
    Schedule,
    Standing,
    Value,
    impossible_pairs,
)
from confcrawl.store.crawls.due import interval
from confcrawl.store.policy.decide import decide
from confcrawl.store.policy.plans import WriteContext
from confcrawl.store.policy.reasons import Reason

TODAY = date(2027, 1, 10)
IMPORTED = Standing(Origin.IMPORT, datetime(2027, 1, 1, tzinfo=UTC))
LOCKED = replace(IMPORTED, origin=Origin.PERSON, locked=True)


def values(page="https://abc.test/", standing=None, **days):
    return {
        Field(name): Value(date.fromisoformat(f"2027-{day}"), Evidence("", page, 0.9), standing=standing)
        for name, day in days.items()
    }


def round_(id=None, name="", **days):
    return Round(values(**days), name, id)


def plans(stored, read, replaced=frozenset(), **circumstances):
    return decide(stored, read, Findings(read, replaced), WriteContext(TODAY, 2027, **circumstances))


def writes(stored, read, **circumstances):
    found = plans(Schedule(tuple(stored)), Schedule(tuple(read)), **circumstances)
    return {(plan.round_id, write.field): write.held or write.kind for plan in found for write in plan.writes}


def test_each_kind_of_write():
    stored = [round_(1, abstract="01-25", paper="02-01", notification="03-20", camera_ready="04-20")]
    assert writes(stored, [round_(abstract="01-25", paper="02-08", notification="03-25")]) == {
        (1, "abstract"): "confirmed",
        (1, "paper"): "extended",
        (1, "notification"): "moved",
    }
    assert writes([], [round_(paper="02-08")]) == {(None, "paper"): "announced"}
    assert writes([], [round_(paper="02-08")], first_reading=True) == {(None, "paper"): "baseline"}
    assert writes(stored, []) == {}


def test_an_imported_date_is_overwritten_only_if_the_site_shows_it_as_replaced():
    stored, read = [round_(1, paper="02-01", standing=IMPORTED)], [round_(paper="02-08")]
    assert writes(stored, read, replaced={("paper", date(2027, 2, 1))}) == {(1, "paper"): "extended"}
    assert writes(stored, read, replaced={("paper", date(2027, 1, 25))}) == {(1, "paper"): Reason.IMPORTED}


def test_a_locked_date_is_not_overwritten_even_then():
    stored, read = [round_(1, paper="02-01", standing=LOCKED)], [round_(paper="02-08")]
    assert writes(stored, read, replaced={("paper", date(2027, 2, 1))}) == {(1, "paper"): Reason.LOCKED}


def test_dates_are_compared_by_meaning():
    def paper(day, *timing):
        return Round({Field.PAPER: Value(date(2027, 5, day), Evidence("", "", 0.9), *timing)}, id=1)

    assert writes([paper(6, time(23, 59), "AoE")], [paper(7, time(11, 59), "UTC")]) == {
        (1, "paper"): "confirmed"
    }
    assert writes([paper(6, time(23, 59), "AoE")], [paper(6, time(23, 59), "UTC")]) == {(1, "paper"): "moved"}
    assert writes([paper(6, None, "AoE")], [paper(6, None, "UTC")]) == {(1, "paper"): "moved"}
    main_days = Schedule(event=values(start="06-23", end="06-25"))
    assert plans(Schedule(event=values(start="06-21", end="06-26", standing=IMPORTED)), main_days) == []
    (plan,) = plans(Schedule(event=values(start="06-21", end="06-26", standing=LOCKED)), main_days)
    assert [write.held for write in plan.writes] == [Reason.LOCKED] * 2


def test_no_abstract_is_left_after_its_paper():
    read = [round_(paper="01-28")]
    dropped = [round_(1, abstract="02-01", paper="02-08")]
    assert writes(dropped, read) == {(1, "paper"): "moved", (1, "abstract"): "withdrawn"}
    locked = [Round(values(abstract="02-01", standing=LOCKED) | values(paper="02-08"), id=1)]
    assert writes(locked, read) == {(1, "paper"): Reason.ORDER}


@st.composite
def rounds(draw, standings):
    days = sorted(draw(st.lists(st.integers(0, 40), min_size=4, max_size=4, unique=True)))
    names = draw(st.sets(st.sampled_from(DEADLINES), min_size=1))
    return {
        name: Value(
            TODAY + timedelta(days=day), Evidence("", "", 0.9), standing=draw(st.sampled_from(standings))
        )
        for name, day in zip(DEADLINES, days, strict=True)
        if name in names
    }


@given(rounds([None, IMPORTED, LOCKED]), rounds([None]))
def test_whatever_is_read_the_order_holds_and_no_locked_date_moves(stored, read):
    result = dict(stored)
    for plan in plans(Schedule((Round(stored, "1", 1),)), Schedule((Round(read, "1"),))):
        result |= {write.field: write.new for write in plan.writes if write.is_change}
    assert impossible_pairs({name: value for name, value in result.items() if value}) == []
    assert all(result[name] == value for name, value in stored.items() if value.standing)


def test_rounds_are_matched_by_name_and_date_never_by_position():
    stored = [round_(1, paper="01-05"), round_(2, paper="05-01")]
    assert writes(stored, [round_(paper="05-08"), round_(paper="09-01")]) == {
        (2, "paper"): "extended",
        (None, "paper"): "announced",
    }
    named = [round_(1, "1", paper="02-01"), round_(2, "2", paper="03-01")]
    assert writes(named, [round_(name="1", paper="02-25")]) == {
        (1, "paper"): "extended",
        (2, "paper"): Reason.ROUND_GONE,
    }
    assert writes(named, [round_(name="1", paper="03-01")]) == {
        (1, "paper"): Reason.ROUND_GONE,
        (2, "paper"): "confirmed",
    }


def test_the_headline_is_the_next_open_round_else_the_last():
    schedule = Schedule((round_(paper="01-05"), round_(paper="03-01"), round_(paper="05-01")))
    headlines = [schedule.headline(date(2027, month, 1))[Field.PAPER].day.month for month in (1, 2, 3, 4, 9)]
    assert headlines == [1, 3, 3, 5, 5]


@pytest.mark.parametrize(
    ("today", "days"), [("01-01", 1), ("01-28", 0.25), ("02-15", 0.25), ("03-01", 3), ("07-01", 90)]
)
def test_visits_are_frequent_around_a_deadline_and_rare_after_the_event(today, days):
    schedule = Schedule((round_(paper="02-01"),), values(start="06-23", end="06-26"))
    wait = interval(Edition("id", "ABC", 2027, ""), schedule, date.fromisoformat(f"2027-{today}"))
    assert timedelta(days=days) * 0.8 < wait < timedelta(days=days)


def test_a_round_is_known_again_when_it_is_renamed_renumbered_or_extended_far():
    stored = [
        round_(1, "1", paper="01-04", notification="02-15"),
        round_(2, "2", paper="03-05", notification="04-19"),
    ]
    renamed = [round_(name="fall", paper="01-11"), round_(name="winter", paper="03-05")]
    assert writes(stored, renamed) == {(1, "paper"): "extended", (2, "paper"): "confirmed"}
    renumbered = [round_(name="1", paper="03-12", notification="04-19"), round_(name="2", paper="05-01")]
    assert writes(stored, renumbered) == {
        (2, "paper"): "extended",
        (2, "notification"): "confirmed",
        (None, "paper"): "announced",
    }
    passed, far = [round_(1, paper="01-04")], [round_(paper="03-25")]
    decided = [round_(1, paper="01-04", notification="01-08")]
    assert writes(passed, far) == {(1, "paper"): "extended"}
    assert writes(decided, far) == {(None, "paper"): "announced"}
    assert writes(decided, far, replaced={("paper", date(2027, 1, 4))})[1, "paper"] == "extended"
    assert writes([round_(1, paper="01-04", standing=LOCKED)], far) == {(1, "paper"): Reason.LOCKED}
