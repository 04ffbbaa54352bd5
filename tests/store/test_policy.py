from datetime import date, timedelta

import pytest

from confcrawl.edition import Edition
from confcrawl.schedule import Evidence, Field, Round, Schedule, Value
from confcrawl.store.due import interval
from confcrawl.store.policy import Circumstances, decide

TODAY = date(2027, 1, 10)


def values(page="https://abc.test/", **days):
    return {
        Field(name): Value(date.fromisoformat(f"2027-{day}"), Evidence("", page, 0.9))
        for name, day in days.items()
    }


def round_(id=None, name="", **days):
    return Round(values(**days), name, id)


def writes(stored, read, **circumstances):
    plans = decide(Schedule(tuple(stored)), Schedule(tuple(read)), Circumstances(TODAY, **circumstances))
    return {(plan.round_id, write.field): write.kind for plan in plans for write in plan.writes}


def test_each_kind_of_write():
    stored = [round_(1, abstract="01-25", paper="02-01", notification="03-20", camera_ready="04-20")]
    assert writes(stored, [round_(abstract="01-25", paper="02-08", notification="03-25")]) == {
        (1, "abstract"): "confirmed",
        (1, "paper"): "extended",
        (1, "notification"): "moved",
    }
    assert writes(stored, [round_(paper="02-08")], pages_unchanged=True) == {(1, "paper"): "corrected"}
    assert writes([], [round_(paper="02-08")]) == {(None, "paper"): "announced"}
    assert writes([], [round_(paper="02-08")], first_reading=True) == {(None, "paper"): "baseline"}
    assert writes(stored, []) == {}


def test_a_value_stands_while_its_page_is_unread():
    stored = [Round(values("https://abc.test/dates", paper="02-08"), id=1)]
    read = [round_(abstract="02-10", paper="02-01", notification="03-20")]
    assert writes(stored, read, unread_pages={"abc.test/dates"}) == {(1, "notification"): "announced"}


def test_no_abstract_is_left_after_its_paper():
    stored = [round_(1, abstract="02-01", paper="02-08")]
    assert writes(stored, [round_(paper="01-28")]) == {(1, "paper"): "moved", (1, "abstract"): "withdrawn"}


def test_rounds_are_matched_by_name_and_date_never_by_position():
    stored = [round_(1, paper="01-05"), round_(2, paper="05-01")]
    assert writes(stored, [round_(paper="05-08"), round_(paper="09-01")]) == {
        (2, "paper"): "extended",
        (None, "paper"): "announced",
    }
    named = [round_(1, "1", paper="02-01"), round_(2, "2", paper="03-01")]
    assert writes(named, [round_(name="1", paper="02-25")]) == {(1, "paper"): "extended"}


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
