"""The directory follows its site, and says so while it is in doubt."""

from datetime import date, timedelta

import pytest

from confcrawl.model.listing import Listing, Source, listed_in
from confcrawl.model.schedule import Field, Round, Schedule, Value
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.sources.imports import import_sources
from confcrawl.store.writing import edits
from confcrawl.store.writing.undo import undo
from tests.store.policy.test_nights import EXTENDED, EXTENSION, held, set_by_hand, with_paper
from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

STALE = {"/": home(), "/cfp": page(DATES)}
TAKEN_BACK = ("paper", "moved", "2026-12-11", "2026-12-04")
CANCELLED, POSTPONED = (f"<p>ABC 2027 has been {status}." for status in ("cancelled", "postponed"))


@pytest.fixture
def night(database, read):
    return Nights(database, read)


def list_paper(night, day):
    paper = {Field.PAPER: Value(date.fromisoformat(day), listed_in("a file"))}
    listing = Listing(1, "ABC", 2027, night.edition.url, schedule=Schedule((Round(paper),)))
    night.database.run(import_sources, [Source("table", "another", "", [listing])], night.now)


def test_an_earlier_date_on_another_page_is_written_at_once(night):
    night(home(with_paper("December 18, 2026")))
    assert night(STALE) == [("paper", "moved", "2026-12-18", "2026-12-04")]
    assert held(night) == []


def test_a_site_may_go_back_to_a_date_that_it_had_replaced(night):
    night(home(DATES))
    night(home(EXTENDED))
    assert night(home(DATES)) == [TAKEN_BACK]


@pytest.mark.parametrize("how", [{"gone": ["/dates"]}, {}])
def test_an_extension_whose_page_is_gone_gives_way(night, how):
    night(STALE | {"/dates": page(EXTENDED)})
    assert night(STALE, **how) == [TAKEN_BACK]
    assert night.visit.outcome == "read"


@pytest.mark.parametrize("how", ["failing", "unfinished"])
def test_an_extension_whose_page_fails_stands(night, how):
    night(STALE | {"/dates": page(EXTENDED)})
    for _ in range(5):
        assert night(STALE, **{how: ["/dates"]}) == held(night) == []
    assert (night.visit.outcome, night.record["paper"]) == ("partial", "2026-12-11")
    assert not night.record["evidence"]["paper"]["confirmed"]


def test_a_page_that_has_failed_for_a_week_counts_as_gone(night):
    night(STALE | {"/dates": page(EXTENDED)})
    night(STALE, failing=["/dates"])
    night.now += timedelta(days=6)
    assert night(STALE, failing=["/dates"]) == [TAKEN_BACK]


def test_news_on_another_page_disputes_a_date_whose_own_page_fails(night):
    night({"/": home(), "/dates": page(DATES)})
    night(home(with_paper("November 27, 2026")), failing=["/dates"])
    assert held(night) == [("paper", "2026-12-04", "2026-11-27", Reason.PAGE_FAILED)]
    assert night.record["disputed"] == ["paper"]
    assert night.record["evidence"]["paper"]["rival"]["value"] == "2026-11-27"


def test_a_round_moves_as_a_whole_however_far(night):
    night(home(with_paper("September 11, 2026").replace("<ul>", "<ul><li>Abstracts due: September 4, 2026")))
    night(home("<h2>Important Dates</h2><p>Paper submission: March 19, 2027<p>Notification: April 30, 2027"))
    assert night.record["rounds"] == [
        {"abstract": None, "paper": "2027-03-19", "notification": "2027-04-30", "camera_ready": None}
    ]


def test_an_unsure_date_does_not_keep_its_rounds_paper_deadline_late(night):
    night(home(DATES.replace("<ul>", "<ul><li>Abstracts due: November 27, 2026")))
    visit = night.look(
        home(with_paper("November 20, 2026").replace("<ul>", "<ul><li>Abstracts due: November 13, 2026"))
    )
    del visit.sure.rounds[0].deadlines[Field.ABSTRACT]
    night.store(visit)
    assert (night.record["abstract"], night.record["paper"]) == (None, "2026-11-20")
    assert held(night) == [("abstract", None, "2026-11-13", Reason.UNSURE)]


def test_a_date_whose_words_turn_out_to_be_another_tracks_is_taken_back(night):
    night(home("<p>Paper submission: December 4, 2026"))
    posters = home("<h2>Call for Posters</h2><p>Paper submission: December 4, 2026")
    assert night(posters) == [("paper", "corrected", "2026-12-04", None)]
    night.database.run(undo, night.run, night.now)
    assert night(posters) == []
    assert night.record["paper"] == "2026-12-04"


def test_to_be_announced_is_written_on_the_third_night(night):
    night(home(DATES))
    for _ in range(2):
        assert night(home(with_paper("TBA"))) == []
        assert night.record["disputed"] == ["paper"]
    assert night(home(with_paper("TBA"))) == [("paper", "withdrawn", "2026-12-04", None)]
    assert held(night) == night.record["disputed"] == []


def test_an_imported_date_is_corrected_on_the_third_night(night):
    list_paper(night, "2026-11-27")
    for _ in range(2):
        night(home(DATES))
        assert held(night) == [("paper", "2026-11-27", "2026-12-04", Reason.IMPORTED)]
    assert night(home(DATES)) == [("paper", "corrected", "2026-11-27", "2026-12-04")]
    assert held(night) == []


def test_hourly_visits_and_half_loaded_nights_do_not_wear_a_hold_down(night):
    list_paper(night, "2026-11-27")
    for _ in range(4):
        night.now -= timedelta(hours=23)
        night(home(DATES))
    for _ in range(3):
        night(home(DATES), unfinished=["/news"])
    assert night.record["paper"] == "2026-11-27"


def test_a_locked_value_and_an_unsure_reading_wait_for_a_person_however_long(night):
    night(home(DATES))
    set_by_hand(night, "notification", "2027-02-12")
    for _ in range(4):
        night(home(EXTENDED), min_confidence=1)
    assert night.record["disputed"] == ["paper", "notification"]
    for _ in range(4):
        night(home(EXTENDED))
    assert (night.record["disputed"], night.record["notification"]) == (["notification"], "2027-02-12")


def test_what_the_site_moved_is_held_back_only_until_the_third_night(night):
    night(home(DATES))
    assert night(home(EXTENDED), most_rewrites=0) == night(home(EXTENDED)) == []
    assert night(home(EXTENDED)) == [EXTENSION]


def test_only_the_sites_own_move_is_an_extension(night):
    list_paper(night, "2026-11-27")
    night(home(DATES))
    night.settle("accepted")
    assert night.changes() == [("paper", "corrected", "2026-11-27", "2026-12-04")]
    night(home(EXTENDED), min_confidence=1)
    night(home(EXTENDED), min_confidence=1)
    night.settle("accepted")
    assert night.changes()[-1] == EXTENSION


def test_a_moved_event_is_one_item_in_review(night):
    night(home())
    night(home(days="July 5-8, 2027"), min_confidence=1)
    (hold,) = night.holds()
    assert [hold[key] for key in ("old", "old_end", "new", "new_end")] == [
        *USUAL_EVENT.values(),
        "2027-07-05",
        "2027-07-08",
    ]
    night.settle("rejected")
    assert night(home(days="July 5-8, 2027")) == night.holds() == []
    night.settle("accepted", night.holds("rejected"))
    assert days_of(night.record) == {"start": "2027-07-05", "end": "2027-07-08"}


def test_unlocking_hands_back_a_date_that_was_rejected(night):
    night(home(DATES))
    set_by_hand(night, "paper", "2026-12-07")
    night(home(DATES))
    night.settle("rejected")
    night.database.run(edits.set_lock, edits.EditTarget("abc-2027", "paper"), False, night.now)
    assert night(home(DATES)) == [("paper", "corrected", "2026-12-07", "2026-12-04")]


def test_a_cancellation_is_news_and_lasts_while_the_site_says_nothing_else(night):
    night(home(DATES))
    assert night(home(CANCELLED + DATES)) == [("status", "cancelled", None, "cancelled")]
    assert night(page("<p>Nothing to see here.")) == []
    assert night(home(DATES)) == [("status", "withdrawn", "cancelled", None)]


def test_a_postponed_event_loses_its_days_until_it_has_new_ones(night):
    night(home(DATES))
    assert [change[:2] for change in night(home(POSTPONED + DATES))] == [
        ("start", "withdrawn"),
        ("end", "withdrawn"),
        ("status", "postponed"),
    ]
    assert days_of(night.record) == USUAL
    night(home(DATES, days="November 22-25, 2027"))
    assert (night.record["status"], night.record["start"]) == (None, "2027-11-22")


def two_rounds(second=True):
    rounds = [("1", "November 20, 2026", "December 20, 2026"), ("2", "February 1, 2027", "March 10, 2027")]
    listed = (
        f"<h3>Round {n}</h3><ul><li>Paper submission: {due}<li>Notification: {told}</ul>"
        for n, due, told in rounds[: 1 + second]
    )
    return home(f"<h2>Important dates</h2>{''.join(listed)}")


def test_an_open_round_that_leaves_the_site_is_disputed_and_then_removed(night):
    night(two_rounds())
    night(two_rounds(second=False))
    assert {hold["reason"] for hold in night.holds()} == {Reason.ROUND_GONE}
    for _ in range(2):
        night(two_rounds(second=False))
    assert ([each["paper"] for each in night.record["rounds"]], night.holds()) == (["2026-11-20"], [])


def test_a_new_and_earlier_date_on_one_of_two_pages_is_shown_beside_the_other(night):
    night({"/": home(with_paper("December 18, 2026")), "/cfp": page(with_paper("December 18, 2026"))})
    for _ in range(2):
        night({"/": home(DATES), "/cfp": page(with_paper("December 18, 2026"))})
        record = night.record
        shown = {record["paper"], (record["evidence"]["paper"]["rival"] or {}).get("value")}
        assert "2026-12-04" in shown


def test_a_deadline_that_is_no_longer_required_is_withdrawn_at_once(night):
    abstract = "<h2>Abstracts</h2><ul><li>Abstract submission: November 27, 2026{}</ul>"
    night(home("<ul><li>Abstracts due: November 27, 2026<li>Papers due: December 4, 2026</ul>"))
    changes = night(
        home(abstract.format(" (no longer required)") + "<ul><li>Papers due: December 4, 2026</ul>")
    )
    assert (changes, night.holds()) == ([("abstract", "withdrawn", "2026-11-27", None)], [])


def test_a_zone_stands_while_the_page_with_its_note_fails(night):
    pages = {"/": home(with_paper("December 4, 2026, 23:59")), "/cfp": page("<p>All deadlines are AoE.")}
    night(pages)
    assert night({"/": pages["/"]}, failing=["/cfp"]) == []
    assert (night.record["timezone"], night.record["evidence"]["timezone"]["quote"]) == (
        "AoE",
        "All deadlines are AoE.",
    )


def test_a_false_alarm_that_was_removed_does_not_hide_a_real_notice(night):
    night(home(f"<p>The conference is cancelled.{DATES}"))
    night.database.run(edits.remove_value, edits.EditTarget(night.edition.id, "status"), night.now)
    night(home(f"<p>The conference is cancelled.{DATES}"))
    assert night.record["status"] is None
    night(home(CANCELLED + DATES))
    assert night.record["status"] == "cancelled"
