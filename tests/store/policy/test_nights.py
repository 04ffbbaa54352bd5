"""Each row of the write policy, and what a person can do about it."""

from datetime import date, timedelta

import pytest

from confcrawl.errors import InputError
from confcrawl.model.schedule import Evidence, Fact, Value
from confcrawl.store.crawls import snapshots
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.writing import edits
from confcrawl.store.writing.held import HoldStatus
from confcrawl.store.writing.undo import undo
from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

PAPER = "December 4, 2026"
EXTENSION = ("paper", "extended", "2026-12-04", "2026-12-11")


def with_paper(text):
    return DATES.replace(PAPER, text)


EXTENDED = with_paper(f"<s>{PAPER}</s> December 11, 2026")


@pytest.fixture
def night(database, read):
    return Nights(database, read)


def set_by_hand(night, field, day, round_=""):
    value = Value(date.fromisoformat(day), Evidence("Set by hand", "", 1))
    night.database.run(edits.set_value, edits.EditTarget("abc-2027", field, round_), value, night.now)


def held(night):
    return [(hold["field"], hold["old"], hold["new"], hold["reason"]) for hold in night.holds()]


def test_a_first_reading_is_no_news_and_a_later_one_is(night):
    assert night(home()) == []
    assert days_of(night.record) == USUAL_EVENT
    assert night(home(DATES)) == [(name, "announced", None, day) for name, day in USUAL.items()]


def test_the_same_reading_confirms_even_if_unsure_and_loses_no_detail(night):
    night(home(with_paper(f"{PAPER}, 23:59 AoE")))
    assert night(home(DATES), min_confidence=1) == held(night) == []
    proof = night.record["evidence"]["paper"]
    assert (proof["confirmed"], proof["confirmed_at"]) == (True, "2026-11-03T02:00:00Z")
    assert night.record["paper_instant"] == "2026-12-05T11:59:00Z"


def test_another_name_for_the_town_is_no_change(night):
    night(home().replace("Naples, Italy", "Bangalore, India"))
    assert night(home().replace("Naples, Italy", "Bengaluru, India")) == []
    assert night(home()) == [("place", "moved", "Bangalore, India", "Naples, Italy")]


def test_a_confident_difference_is_written_with_or_without_a_strike(night):
    night(home(DATES))
    assert night(home(EXTENDED)) == [EXTENSION]
    assert night(home(with_paper("December 9, 2026"))) == [("paper", "moved", "2026-12-11", "2026-12-09")]


def test_a_date_that_the_site_no_longer_states_is_kept_and_ages(night):
    night(home(DATES))
    assert night(home()) == held(night) == []
    assert night.record["paper"] == USUAL["paper"]
    assert [night.record["evidence"][name]["confirmed"] for name in ("paper", "start")] == [False, True]


def test_an_unsure_reading_is_held_once_and_lapses_when_the_site_drops_it(night):
    night(home(DATES))
    assert night(home(EXTENDED), min_confidence=1) == []
    (first,) = night.holds()
    assert (first["new"], first["reason"]) == ("2026-12-11", Reason.UNSURE)
    night(home(EXTENDED), min_confidence=1)
    assert night.holds() == [first]
    night(home(DATES))
    assert night.holds() == []
    with pytest.raises(InputError, match="has lapsed"):
        night.settle("accepted", [first])


def test_unsure_first_readings_are_accepted_into_one_round(night):
    night(home(DATES), min_confidence=1)
    assert days_of(night.record) == {}
    assert [hold["field"] for hold in night.holds()] == ["paper", "notification", "camera_ready", "start"]
    night.settle("accepted")
    assert days_of(night.record) == USUAL | USUAL_EVENT
    assert len(night.record["rounds"]) == 1
    assert EXTENSION in night(home(EXTENDED))  # an accepted value is followed like any other


def test_back_to_tba_is_held(night):
    night(home(DATES))
    assert night(home(with_paper("TBA"))) == []
    assert held(night) == [("paper", "2026-12-04", None, Reason.WITHDRAWN)]
    night.settle("accepted")
    assert night.record["paper"] is None
    assert night.changes() == [("paper", "withdrawn", "2026-12-04", None)]


def test_a_rejected_reading_does_not_come_back_and_can_still_be_accepted(night):
    night(home(DATES))
    night(home(EXTENDED), min_confidence=1)
    night.settle("rejected")
    assert night(home(EXTENDED)) == held(night) == []
    assert night.record["paper"] == "2026-12-04"
    night.settle("accepted", night.holds(HoldStatus.REJECTED))
    assert night.record["paper"] == "2026-12-11"


def test_a_page_that_fails_does_not_keep_another_pages_news_out(night):
    night({"/": home(), "/dates": page(DATES)})
    moved = night({"/": home(days="July 5-8, 2027")}, failing=["/dates"])
    assert [change[:2] for change in moved] == [("start", "moved"), ("end", "moved")]


def test_a_new_reading_of_the_same_words_is_a_correction(night):
    night(home(f"{DATES}<p>Visitors: 17"), min_confidence=1)
    assert {change[1] for change in night(home(f"{DATES}<p>Visitors: 18"))} == {"corrected"}


def test_rounds_that_come_and_go_make_no_false_changes(night):
    def rounds(*entries):
        return home("".join(f"<h3>Round {n}</h3><p>Paper submission: {day}" for n, day in entries))

    first, second, third = "September 11, 2026", "December 11, 2026", "February 12, 2027"
    night(rounds((1, first), (2, second)))
    assert night(rounds((2, second))) == []
    assert night(rounds((1, second), (2, third))) == [("paper", "announced", None, "2027-02-12")]
    assert [round_["paper"] for round_ in night.record["rounds"]] == [
        "2026-09-11",
        "2026-12-11",
        "2027-02-12",
    ]


def test_a_locked_value_stands_until_it_is_unlocked(night):
    night(home(DATES))
    set_by_hand(night, "paper", "2026-12-07")
    assert night(home(EXTENDED)) == []
    assert held(night) == [("paper", "2026-12-07", "2026-12-11", Reason.LOCKED)]
    night(home(with_paper("December 7, 2026")))
    assert night.record["evidence"]["paper"]["locked"]
    night.database.run(edits.set_lock, edits.EditTarget("abc-2027", "paper"), False, night.now)
    assert night(home(EXTENDED)) == [("paper", "corrected", "2026-12-07", "2026-12-11")]


def test_a_removed_value_and_a_place_set_by_hand_stay_so(night):
    night(home(DATES))
    night.database.run(edits.remove_value, edits.EditTarget("abc-2027", "camera_ready"), night.now)
    place = Fact("Capri, Italy", Evidence("Set by hand", "", 1))
    night.database.run(edits.set_value, edits.EditTarget("abc-2027", "place"), place, night.now)
    assert night(home(DATES)) == []
    assert (night.record["camera_ready"], night.record["place"]) == (None, "Capri, Italy")


def test_long_after_the_event_a_site_that_is_no_longer_itself_changes_nothing(night):
    night(home(DATES))
    night.now += timedelta(days=400)
    squatter = page(f"<h1>Casino Summit</h1><p>July 5-8, 2027, Macau{with_paper('December 11, 2026')}", "Win")
    assert night(squatter.replace("February 10", "February 12").replace("March 5", "March 9")) == []
    assert "no longer looks like" in night.visit.detail
    assert night(home(EXTENDED)) == [EXTENSION]


def test_undo_restores_value_and_evidence_leaves_later_edits_and_is_not_redone(night):
    night(home(DATES))
    before = night.record
    changed = home(EXTENDED.replace("February 10", "February 17"), days="July 5-8, 2027")
    night(changed)
    set_by_hand(night, "notification", "2027-02-20")

    result = night.database.run(undo, night.run, night.now)
    assert [(entry["field"], why) for entry, why in result.left] == [
        ("notification", "it has been changed since")
    ]
    assert days_of(night.record) == days_of(before) | {"notification": "2027-02-20"}
    assert night.record["evidence"]["paper"]["quote"] == before["evidence"]["paper"]["quote"]
    assert night.database.run(undo, night.run, night.now).undone == []
    assert night(changed) == []
    assert [hold["field"] for hold in night.holds()] == ["notification"]
    assert night(home(with_paper("December 18, 2026"))) == [("paper", "extended", "2026-12-04", "2026-12-18")]


def test_runs_can_be_undone_one_after_another_back_to_nothing(night):
    for dates in (DATES, EXTENDED, with_paper("December 18, 2026")):
        night(home(dates))
    assert night.database.run(undo, 2, night.now).undone == []
    papers = [night.database.run(undo, run, night.now) and night.record["paper"] for run in (3, 2, 1)]
    assert papers == ["2026-12-11", "2026-12-04", None]
    assert night(home(DATES)) == []
    night.settle("accepted", [hold for hold in night.holds(HoldStatus.REJECTED) if hold["run"] == 1])
    assert days_of(night.record) == USUAL | USUAL_EVENT


def test_undo_leaves_a_date_whose_old_value_no_longer_fits(night):
    night(home(DATES))
    night(home(EXTENDED))
    set_by_hand(night, "abstract", "2026-12-08")
    assert night.database.run(undo, night.run, night.now).undone == []
    assert night.record["paper"] == "2026-12-11"


def test_what_was_held_as_too_many_is_not_written_the_next_night(night):
    night(home(DATES))
    assert night(home(EXTENDED), most_rewrites=0) == night(home(EXTENDED)) == []
    assert held(night) == [("paper", "2026-12-04", "2026-12-11", Reason.TOO_MANY)]


def test_of_overlapping_runs_the_one_that_looked_last_stands(night):
    night(home(DATES))
    stale, early, late = night.look(home(DATES)), night.look(home(EXTENDED)), night.look(home(EXTENDED))
    assert [night.store(visit) for visit in (early, late, stale)] == [[EXTENSION], [], []]
    assert (night.visit.outcome, held(night), night.record["paper"]) == ("overtaken", [], "2026-12-11")


def test_pruning_spares_the_latest_pages_and_all_evidence(night):
    for n, dates in enumerate([DATES, DATES, EXTENDED, EXTENDED, EXTENDED]):
        night({"/": home(dates), "/news": page(f"<p>Item {n}")})
    assert night.database.run(snapshots.prune, night.now - timedelta(days=30)) == 0
    assert night.database.run(snapshots.prune, night.now) == 4  # the older news pages
    assert len(night.database.run(snapshots.latest, "abc-2027")[0]) == 2
    assert len(night.database.run(undo, 3, night.now).undone) == 1


def test_a_hold_outlasts_the_loss_of_another_values_page(night):
    night({"/": home(f"<p>Paper submission: {PAPER}"), "/cfp": page("<p>Notification: February 10, 2027")})
    set_by_hand(night, "paper", "2026-12-05")
    for _ in range(3):
        night(home("<p>Paper submission: December 11, 2026"))
        assert held(night) == [("paper", "2026-12-05", "2026-12-11", Reason.LOCKED)]


def test_an_extension_first_seen_while_the_evidence_page_was_down_is_still_an_extension(night):
    night({"/": home(), "/cfp": page(DATES)})
    assert night({"/": home(EXTENDED)}, failing=["/cfp"]) == []
    assert night({"/": home(EXTENDED), "/cfp": page(DATES)}) == [EXTENSION]


def test_an_undone_paper_deadline_is_not_withdrawn_to_make_room_for_its_abstract(night):
    def dates(abstract, paper):
        return home(with_paper(paper).replace("<ul>", f"<ul><li>Abstracts due: {abstract}"))

    night(dates("November 27, 2026", PAPER))
    night(dates("November 27, 2026", "December 18, 2026"))
    night.database.run(undo, 2, night.now)
    assert night(dates("December 11, 2026", "December 18, 2026")) == []
    assert held(night) == [("abstract", "2026-11-27", "2026-12-11", Reason.ORDER)]


def test_a_refusal_covers_that_reading_in_any_words_and_no_other(night):
    night(home(DATES))
    night(home(with_paper("December 11, 2026, 23:59 AoE")))
    night.database.run(undo, 2, night.now)
    assert night(home(with_paper("December 12, 2026, 11:59 UTC"))) == []
    night(home(with_paper("TBA")))
    night.settle("rejected")
    night(home(with_paper("TBA")))
    assert held(night) == []
    assert night(home(with_paper("December 11, 2026, 12:00 UTC"))) == [EXTENSION]
    night(home(with_paper("TBA")))
    assert held(night) == [("paper", "2026-12-11", None, Reason.WITHDRAWN)]


def test_setting_a_value_settles_its_hold_and_the_rest_join_that_round(night):
    night(home(DATES), min_confidence=1)
    set_by_hand(night, "paper", "2026-12-11")
    night.settle("accepted")
    assert night.record["rounds"] == [{"abstract": None, **USUAL, "paper": "2026-12-11"}]
