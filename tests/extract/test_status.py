"""Notices that the event is cancelled, postponed or moved, and those that only look like it."""

import pytest

from confcrawl.formats.quotations import marked
from tests.support.pages import DATES, USUAL, home, page

NEW_DAYS = ("2027-11-22", "2027-11-25")
USUAL_DAYS = ("2027-06-23", "2027-06-26")


def status_and_days(read, pages):
    record = read(pages)
    return record["status"], (record["start"], record["end"])


@pytest.mark.parametrize(
    "notice",
    [
        "ABC 2027 has been cancelled.",
        "ABC'27 is canceled due to the flooding of the venue.",
        "We regret to announce that the conference will not take place.",
        "With a heavy heart, the steering committee has decided to cancel ABC 2027.",
        "The symposium planned for 23-26 June 2027 in Naples, Italy will not be held, and we take no papers.",
        "Unfortunately, this year's edition had to be called off.",
        "ABC 2027, which was to be our twelfth meeting, is cancelled.",
        "The Conference on Abacus Computing (ABC 2027) has been cancelled.",
        "ABC 2027 and all its workshops are cancelled.",
        "12 December 2026: the conference is cancelled.",
        "There will be no ABC in 2027.",
        "Due to the war, ABC 2027 will unfortunately not take place.",
        "ABC 2027 will no longer take place.",
        "ABC 2027 won't go ahead.",
        "ABC 2027 cannot be held this year.",
        "Due to the pandemic ABC 2027 is cancelled.",
        "ABC 2027 has been cancelled, and if you have paid you will be refunded.",
        "ABC 2027 is cancelled. ABC 2028 will be held online.",
        "ABC 2027 is cancelled and will not be held online.",
        "We invite papers, posters and demos.<p>The conference is cancelled.",
        "<h2>Cancellation of ABC 2027</h2>",
        "ABC 2027 was postponed to the autumn. ABC 2027 is now cancelled.",
        "Die ABC 2027 wurde leider abgesagt. Wichtige Termine und Einreichung der Beiträge entfallen.",
    ],
)
def test_a_cancellation(read, notice):
    assert read(home(f"<p>{notice}{DATES}"))["status"] == "cancelled"


@pytest.mark.parametrize("title", ["[CANCELLED] ABC 2027", "ABC 2027 - Cancelled", "ABC 2027 (cancelled)"])
def test_a_cancellation_in_the_title(read, title):
    assert read(page(f"<h1>{title}</h1>{DATES}", title))["status"] == "cancelled"


@pytest.mark.parametrize(
    "notice",
    [
        "The workshop on beads has been cancelled.",
        "The ABC 2027 doctoral symposium is cancelled.",
        "The ABC 2027 Workshop is cancelled.",
        "The tutorials of ABC 2027 are cancelled.",
        "BEAD 2027, co-located with ABC 2027, is cancelled.",
        "<h3>Workshop on Beads</h3><p>The event has been cancelled.",
        "<ul><li>Bead workshop <b>(cancelled)</b><li>Rod workshop</ul>",
        "We had to cancel the conference dinner.",
        "ABC 2026 was cancelled.",
        "ABC was cancelled in 2020.",
        "Last year, the conference was cancelled.",
        "<h3>ABC 2025</h3><p>The conference was cancelled.",
        "If the conference is cancelled, fees are paid back.",
        "The organisers reserve the right to cancel the conference.",
        "ABC 2027 will not be cancelled.",
        "Is ABC 2027 cancelled?",
        "In the unlikely event that ABC 2027 is cancelled, we will refund you.",
        "We will not cancel ABC 2027.",
        "We do not plan to cancel the conference.",
        "Beware of emails claiming that the conference has been cancelled.",
        "<h2>Cancellation of the conference</h2><p>The organisers are not liable for travel costs.",
        "<h3>Excursion to Pompeii</h3><p>The event has been cancelled.",
        "Social dinner, June 24. This event has been cancelled.",
        "Fees are refunded in these cases:<ul><li>Your visa is refused<li>The conference is cancelled</ul>",
        "The in-person conference is cancelled.",
        "ABC 2027 is cancelled as a meeting in Naples. It will be held online.",
        "Your registration can be cancelled until May.",
        "<s>ABC 2027 has been cancelled.</s>",
        "The ABC 2027 submission deadline has been postponed.",
        "ABC 2027: notification postponed",
    ],
)
def test_what_is_no_notice_about_the_event(read, notice):
    name = "ABC 2027: Conference on Abacus Computing"
    assert status_and_days(read, home(f"<p>{notice}{DATES}", name)) == (None, USUAL_DAYS)


def test_a_notice_may_use_the_full_name_in_the_heading(read):
    def status(subject):
        name = "ABC 2027: Conference on Abacus Computing"
        return read(home(f"<p>The 12th International Conference on {subject} is cancelled.{DATES}", name))[
            "status"
        ]

    assert (status("Abacus Computing"), status("Slide Rules")) == ("cancelled", None)


def test_on_another_page_a_notice_must_name_the_edition(read):
    def with_news(text):
        return read({"/": home(DATES), "/news": page(f"<h1>News</h1><p>{text}")})["status"]

    assert [with_news(text) for text in ("The event is cancelled.", "ABC 2027 is cancelled.")] == [
        None,
        "cancelled",
    ]


def test_a_workshop_is_not_cancelled_by_its_host(read):
    def of_a_workshop(text):
        return read(page(f"<h1>ABC 2027: Workshop on Abacus Computing</h1><p>{text}{DATES}", "ABC 2027"))[
            "status"
        ]

    assert of_a_workshop("The workshop is cancelled.") == "cancelled"
    assert of_a_workshop("The conference is cancelled, but we go on.") is None


@pytest.mark.parametrize(
    "notice",
    [
        "ABC 2027 is postponed until further notice.",
        "ABC 2027, originally scheduled for June 23-26, 2027, has been postponed. New dates will follow.",
        "We have decided to postpone the conference to the autumn.",
        "The conference is postponed to October 2027.",
        "ABC 2027 is not cancelled but postponed.",
        "ABC 2027 will not take place in June and is postponed to a later date.",
    ],
)
def test_a_postponed_event_has_no_days(read, notice):
    record = read(home(f"<p>{notice}{DATES}"))
    assert (record["status"], record["start"], record["end"]) == ("postponed", None, None)
    assert record["paper"] == USUAL["paper"]


@pytest.mark.parametrize(
    "notice",
    [
        "The conference, first planned for June 23-26, 2027, has been put back to November 22-25, 2027.",
        "ABC 2027 has been postponed to 22-25 November 2027.",
        "ABC 2027 is rescheduled from June 23-26 to November 22-25, 2027.",
        "ABC 2027 is postponed.<p>New dates: November 22-25, 2027",
        "The conference will now take place on November 22-25, 2027.",
        "ABC 2027 is postponed. The conference will take place on November 22-25, 2027.",
        "ABC 2027 will not be held on June 23-26, 2027, but on November 22-25, 2027.",
    ],
)
def test_new_days_outrank_a_heading_that_was_not_updated(read, notice):
    assert status_and_days(read, home(f"<p>{notice}{DATES}")) == (None, NEW_DAYS)


def test_an_old_notice_does_not_undo_the_new_days(read):
    notice = "<p>ABC 2027 has been postponed to November."
    assert status_and_days(read, home(notice + DATES, days="November 22-25, 2027")) == (None, NEW_DAYS)
    struck = home("<p>ABC 2027 is postponed." + DATES, days="<s>June 23-26, 2027</s> November 22-25, 2027")
    assert status_and_days(read, struck) == (None, NEW_DAYS)


def test_an_event_may_be_put_off_into_the_next_year(read):
    notice = "<p>ABC 2027 has been postponed to January 10-13, 2028."
    assert status_and_days(read, home(notice + DATES)) == (None, ("2028-01-10", "2028-01-13"))


@pytest.mark.parametrize(
    "notice",
    [
        "ABC 2027 will not be held in Naples after all. It will take place fully online.",
        "ABC 2027, originally planned for June 23-26 in Naples, will be held online on the same days.",
        "Update: the conference has moved online.",
        "The physical conference is cancelled, and ABC 2027 will be a virtual event.",
    ],
)
def test_an_event_that_moves_online_keeps_its_days(read, notice):
    record = read(home(f"<p>{notice}{DATES}"))
    assert (record["status"], record["start"], record["place"]) == (None, USUAL_DAYS[0], "Online")


@pytest.mark.parametrize(
    ("printed", "quoted"),
    [
        ("<s>December 1, 2026</s> December 11, 2026", "~~December 1, 2026~~ December 11, 2026"),
        ("December <s>1</s> 11, 2026", "December ~~1~~ 11, 2026"),
        ("<del>Dec 1</del> <del>Dec 4</del> Dec 11, 2026", "~~Dec 1 Dec 4~~ Dec 11, 2026"),
        ("December 11, 2026", ": December 11, 2026"),
    ],
)
def test_a_quotation_keeps_its_strike_through(read, printed, quoted):
    proof = read(home(DATES.replace("December 4, 2026", printed)))["evidence"]["paper"]
    assert marked(proof["quote"], proof["struck"]).endswith(quoted)
