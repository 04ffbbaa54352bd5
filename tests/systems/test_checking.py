"""What a system's word does to the directory, night after night."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.model.schedule import Evidence, Value
from confcrawl.systems.agreement import agreed
from confcrawl.systems.system import SystemPage
from tests.support.nights import Nights
from tests.support.pages import DATES, home, page
from tests.support.systems import END_OF_4_DECEMBER_AOE, closing_at, hotcrp, reading

SITE = home(DATES)
TIMED = home(DATES + "<p>All deadlines are at 23:59 AoE.")
A_DAY_LATER, A_WEEK_LATER, EARLIER = "2026-12-06T11:59:59Z", "2026-12-12T11:59:59Z", "2026-12-02T11:59:59Z"


@pytest.fixture
def night(database, read):
    return Nights(database, read)


def test_agreement_supplies_the_time_and_zone_and_names_the_witness(night, read):
    night(SITE, system=closing_at(END_OF_4_DECEMBER_AOE))
    record, alone = night.record, read(SITE)
    assert (record["paper"], record["paper_time"], record["timezone"]) == ("2026-12-04", "23:59", "AoE")
    assert record["submission_url"] == "http://system.test/"
    proof = record["evidence"]["paper"]
    assert proof["quote"] == "Paper submission: December 4, 2026"
    assert proof["confirmed_by"]["system"] == "HotCRP"
    assert proof["confidence"] > alone["evidence"]["paper"]["confidence"]


def test_a_grace_period_is_no_extension(night):
    night(TIMED, system=closing_at(END_OF_4_DECEMBER_AOE))
    assert night(TIMED, system=closing_at(A_DAY_LATER)) == []
    assert (night.record["paper"], night.record["disputed"]) == ("2026-12-04", [])


@pytest.mark.parametrize(("closes", "disputed"), [(A_DAY_LATER, []), (A_WEEK_LATER, ["paper"])])
def test_the_announced_date_stands_when_the_site_stops_showing_it(night, closes, disputed):
    night(TIMED)
    night(home(), system=closing_at(closes))
    assert (night.record["paper"], night.record["disputed"]) == ("2026-12-04", disputed)


@pytest.mark.parametrize(
    ("closes", "rival"),
    [(A_WEEK_LATER, "2026-12-11"), (EARLIER, "2026-12-01"), ("2026-12-04T17:00:00Z", "2026-12-04")],
)
def test_a_system_that_closes_earlier_or_days_later_is_a_dispute_that_never_resolves_itself(
    night, closes, rival
):
    for _ in range(4):
        night(TIMED, system=closing_at(closes))
    assert (night.record["paper"], night.record["disputed"]) == ("2026-12-04", ["paper"])
    proof = night.record["evidence"]["paper"]
    assert proof["quote"] == "Paper submission: December 4, 2026"
    assert proof["rival"]["value"] == rival
    assert proof["rival"]["page"] == "http://system.test/page"


def test_a_dispute_ends_when_the_site_catches_up(night):
    night(TIMED, system=closing_at(A_WEEK_LATER))
    changes = night(TIMED.replace("December 4", "December 11"), system=closing_at(A_WEEK_LATER))
    assert [change[:2] for change in changes] == [("paper", "extended")]
    assert (night.record["disputed"], night.holds()) == ([], [])


@pytest.mark.parametrize(("verdict", "paper"), [("accepted", "2026-12-11"), ("rejected", "2026-12-04")])
def test_a_persons_verdict_on_a_dispute_lasts(night, verdict, paper):
    night(TIMED, system=closing_at(A_WEEK_LATER))
    night.settle(verdict)
    assert night(TIMED, system=closing_at(A_WEEK_LATER)) == []
    assert (night.record["paper"], night.holds()) == (paper, [])


def test_a_system_whose_word_was_accepted_is_followed_until_the_site_speaks(night):
    night(TIMED, system=closing_at(A_WEEK_LATER))
    night.settle("accepted")
    later = closing_at("2026-12-16T11:59:59Z")
    assert night(TIMED, system=later) == [("paper", "extended", "2026-12-11", "2026-12-15")]
    night(TIMED.replace("December 4", "December 8"), system=later)
    assert (night.record["paper"], night.record["disputed"]) == ("2026-12-08", ["paper"])


def test_where_the_site_is_silent_the_systems_date_is_used_and_followed(night):
    night(home(), system=closing_at(END_OF_4_DECEMBER_AOE))
    assert night(home(), system=closing_at(A_WEEK_LATER)) == [
        ("paper", "extended", "2026-12-04", "2026-12-11")
    ]


def test_a_system_that_fails_changes_nothing_and_confirms_nothing(night):
    night(home(), system=closing_at(END_OF_4_DECEMBER_AOE))
    assert night(home(), system=closing_at(END_OF_4_DECEMBER_AOE, is_fresh=False)) == []
    assert (night.record["paper"], night.record["evidence"]["paper"]["confirmed"]) == ("2026-12-04", False)


def test_a_failed_systems_old_word_does_not_dispute_the_sites_extension(night):
    night(TIMED, system=closing_at(END_OF_4_DECEMBER_AOE))
    night(
        TIMED.replace("December 4", "December 11"), system=closing_at(END_OF_4_DECEMBER_AOE, is_fresh=False)
    )
    assert (night.record["paper"], night.record["disputed"]) == ("2026-12-11", [])


def test_a_named_round_is_added_but_another_track_or_an_unknown_class_is_not(night):
    deadlines = {
        "Submission deadline": END_OF_4_DECEMBER_AOE,
        "poster submission deadline": "2027-01-16T11:59:59Z",
        "sponsored submission deadline": "2027-02-02T11:59:59Z",
        "spring registration deadline": "2027-03-09T11:59:59Z",
        "spring submission deadline": "2027-03-16T11:59:59Z",
    }
    night(SITE, system=reading(hotcrp(deadlines)))
    assert [(each["abstract"], each["paper"]) for each in night.record["rounds"]] == [
        (None, "2026-12-04"),
        ("2027-03-08", "2027-03-15"),
    ]


def test_a_cancelled_edition_gets_no_date_from_its_system(night):
    night(page("<h1>ABC 2027</h1><p>ABC 2027 has been cancelled."), system=closing_at(END_OF_4_DECEMBER_AOE))
    assert (night.record["status"], night.record["paper"]) == ("cancelled", None)


@given(
    st.sampled_from([None, time(12), time(23, 59)]),
    st.sampled_from([None, "AoE", "UTC", "Asia/Tokyo", "PST"]),
    st.integers(-96, 120),
    st.sampled_from(["UTC", "Europe/Rome", "America/Chicago"]),
)
def test_agreement_never_moves_the_day_nor_ends_after_the_system_closes(clock, zone, hours, systems_zone):
    site = Value(date(2026, 12, 4), Evidence("words", "", 0.9), clock, zone)
    closes = datetime(2026, 12, 4, 23, 59, tzinfo=UTC) + timedelta(hours=hours)
    if result := agreed(site, SystemPage("", "").at(closes, systems_zone, "words")):
        assert result.day == site.day
        assert (result.time_of_day, result.zone) == (clock or result.time_of_day, zone or result.zone)
        assert not result.time_of_day or not result.instant or result.instant <= closes + timedelta(minutes=1)
        assert -38 <= hours <= 48
