"""Ways to word a schedule that invite a wrong reading."""

import pytest

from tests.support.pages import USUAL, USUAL_EVENT, days_of, home, page

NOTIFIED = "Notification: February 10, 2027"
BOTH = {"paper": USUAL["paper"], "notification": USUAL["notification"]}
WITH_ABSTRACT = BOTH | {"abstract": "2026-11-27"}


def listed(*rows):
    return "<h2>Important Dates</h2><ul>" + "".join(f"<li>{row}" for row in rows) + "</ul>"


WORDINGS = {
    "an extended abstract is no extension": (listed("Paper submission: December 4, 2026", "Extended abstract submission: January 8, 2027", NOTIFIED), BOTH),
    "and comes second to papers": (listed("Extended abstract submission: November 1, 2026", "Paper submission: December 4, 2026", NOTIFIED), BOTH),
    "with proceedings": (listed("Deadline for papers (with proceedings): December 4, 2026", NOTIFIED), BOTH),
    "invited papers": (listed("Invited paper submission: November 1, 2026", "Contributed paper submission: December 4, 2026", NOTIFIED), BOTH),
    "a longer label for something else": (listed("Buddy scheme submission deadline: October 15, 2026", "Paper deadline: December 4, 2026", NOTIFIED), BOTH),
    "steps in brackets": (listed("Submission deadline: November 27 (abstracts), December 4 (full papers)", NOTIFIED), WITH_ABSTRACT),
    "tracks in brackets": (listed("Submission deadline: January 15 (posters), December 4 (papers)", "Notification: February 20 (posters), February 10 (papers)"), BOTH),
    "abstracts close": (listed("Abstract submission closes: November 27, 2026", "Paper submission closes: December 4, 2026", NOTIFIED), WITH_ABSTRACT),
    "accepted papers": (listed("Papers due: December 4, 2026", NOTIFIED, "Accepted papers due: March 5, 2027"), USUAL),
    "full papers after the decision on abstracts": (listed("Abstract submission: December 4, 2026", NOTIFIED, "Full paper submission: March 5, 2027"), USUAL),
    "a heading for each step": ("<h3>Paper Submission</h3><p>Deadline: December 4, 2026<h3>Acceptance</h3><p>Date: February 10, 2027<h3>Registration</h3><p>Deadline: April 4, 2027", BOTH),
    "two old dates without years": (listed("Paper submission: <s>20 November</s> <s>27 November</s> 4 December", NOTIFIED), BOTH),
    "the old date after the label": (listed("Dec 4, 2026: Paper submission (extended from Nov 20, 2026)", "Feb 10, 2027: Notification (was Feb 20, 2027)"), BOTH),
    "the day on which submissions open": (f"<p>Papers can be submitted from October 1, 2026.<p>{NOTIFIED}", {"notification": USUAL["notification"]}),
    "whose row it is": ("<table><tr><td>Main conference<td>Submission<td>December 4, 2026<tr><td>Main conference<td>Notification<td>February 10, 2027</table>", BOTH),
    "abstracts that are the papers": (f"<p>The deadline for the submission of abstracts to this year's meeting has now been fixed as December 4, 2026.{listed('Submission deadline: December 4, 2026', NOTIFIED)}", BOTH),
    "a long sentence": ("<p>Abstracts of no more than 500 words should be emailed to the two organisers by 4 December. We aim to get back to you by 10 February.", BOTH),
    "after the notification": (f"<p>Papers are due on December 4, 2026.<p>{NOTIFIED}<p>After notification of acceptance, one of the authors has to sign up for the meeting by April 15, 2027.", BOTH),
}  # fmt: skip


@pytest.mark.parametrize("name", WORDINGS)
def test_wording(read, name):
    body, expected = WORDINGS[name]
    assert days_of(read(home(body))) == expected | USUAL_EVENT


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ("<p>June 23-26, 2027<h2>Paper Submission</h2><p>By mail.", USUAL_EVENT),
        ("<p>Naples, 23/26 June 2027", USUAL_EVENT),
        ("<p>Naples, between 23 and 26 June 2027", USUAL_EVENT),
        ("<p>Naples, 23 t/m 26 June 2027", {}),
    ],
)
def test_the_events_days(read, days, expected):
    assert days_of(read(page(f"<h1>ABC 2027</h1>{days}"))) == expected
