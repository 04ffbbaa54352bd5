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
    "a supplement in the label": (listed("Abstracts due: November 27, 2026", "Complete papers due, together with any supplementary material: December 4, 2026", NOTIFIED), WITH_ABSTRACT),
    "conflicts in the label": (listed("Title and authors: November 27, 2026", "Deadline to upload the paper and declare conflicts: December 4, 2026", NOTIFIED), WITH_ABSTRACT),
    "registration in the label": (listed("Abstract deadline: November 27, 2026", "Full paper submission and co-author registration: December 4, 2026", NOTIFIED), WITH_ABSTRACT),
    "artifacts in the label": (listed("Submission of papers and, for tool papers, artifacts: December 4, 2026", NOTIFIED), BOTH),
    "the abstract as a registration": (listed("Register by: November 27, 2026", "Upload by: December 4, 2026", NOTIFIED).replace("Upload", "Submit"), WITH_ABSTRACT),
    "the abstract in small print": ("<h2>Deadlines</h2><div><p>November 27, 2026<p><a href=/s>Submission Deadline</a><p>5 pm EST - Short abstract submission and paper registration</div>" f"<div><p>December 4, 2026<p><a href=/s>Submission Deadline</a><p>5 pm EST - Full paper submission</div><p>{NOTIFIED}", WITH_ABSTRACT),
    "a date within the label": (listed("Abstract submission: November 27, 2026", "Submission deadline (only if you sent an abstract before Nov 27): December 4, 2026", NOTIFIED), WITH_ABSTRACT),
    "a remark that names another step": (listed("Paper deadline: December 4, 2026 (There is no abstract deadline this year.)", NOTIFIED), BOTH),
    "a final paper soon after the abstract": (listed("Show and tell submission: November 6, 2026", "Abstract submission: November 27, 2026", "Final paper submission: December 4, 2026", NOTIFIED), WITH_ABSTRACT),
    "the next sentence begins with a date": (f"<p>Submissions must be received by December 4, 2026. On January 12 authors will get their reviews.<p>{NOTIFIED}", BOTH),
    "one deadline in two zones": (listed("Paper submission: December 4, 2026 AoE (December 5, 2026, 12:00 UTC)", NOTIFIED), BOTH),
    "and in the visitor's time": (listed("Paper submission: December 4, 2026, 23:59 AoE (Dec 5 11:59 AM your time)", NOTIFIED), BOTH),
    "opens and closes": (f"<p>Our call for talks opens on October 5 and closes on December 4, 2026.<p>{NOTIFIED}", BOTH),
    "a second extension with no label": (listed("Paper submission: November 6, 2026", "First extension: November 20, 2026", "Second and final extension: December 4, 2026", NOTIFIED), BOTH),
    "extended for both steps in one sentence": ("<p>By popular request the paper deadlines are extended by one week: abstracts November 27, papers December 4." + listed("Abstract submission: November 20, 2026", "Paper submission: November 27, 2026", NOTIFIED), WITH_ABSTRACT),
    "the deadline is now": ("<h2>News</h2><p>[11/18/26] After many requests the deadline for submissions is now December 4." + listed("Paper submission: November 20, 2026", NOTIFIED), BOTH),
    "postponed to no new day": (listed("Paper submission: December 4, 2026", NOTIFIED, "Final version: <s>March 5, 2027</s> (postponed)"), BOTH),
    "the page's own stamp": ("<p>The submission deadline will be announced soon.<footer>Page updated 14 December 2026</footer>", {}),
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
