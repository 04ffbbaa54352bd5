"""Calls that take only talks or abstracts, a journal's call, and the steps besides the usual four."""

import pytest

from confcrawl.extract.plausibility import check_plausibility
from tests.support.pages import home, page


@pytest.mark.parametrize(
    "call",
    [
        "<p>Our call for talks opens on 11 January and closes on 12 March 2027.",
        "<p>The CFP runs from January 11 to March 12, 2027.",
        "<p>Our Call for Papers is open through March 12.",
        "<p>You have until Friday 12 March to send us your idea. We will let you know by 16 April.",
        "<ul><li>Talk (20 minutes)<li>Workshop (90 minutes)</ul><p>You can enter proposals until 2027-03-12.",
        "<div><h3>Call for Papers</h3><p>Jan 11 – Mar 12</div><div><h3>Tickets</h3><p>Feb 1 – May 30</div>",
        "<table><tr><th><th>Opens<th>Closes<tr><td>Call for proposals<td>11 January<td>12 March"
        "<tr><td>Early bird tickets<td>1 February<td>30 April</table>",
        "<ul><li>Abstract submission opens: 11 January 2027<li>Abstracts due: 12 March 2027"
        "<li>Reduced fee until: 19 March 2027<li>Late abstracts: 1 May 2027</ul>",
        "<p>Early tickets are on sale until March 1. We are accepting proposals through March 12, 2027.",
        "<div><h3>Abstracts</h3><p>Deadline: 26 February 2027<p>Extension: 12 March 2027<p>Format: talk or poster</div>",
        "<ul><li>Registration and submission of papers: 12 March 2027</ul>",
        "<p>We had planned to stop taking proposals on 26 February, but have pushed that back to 12 March.",
        "<p>Submissions are open again until March 12, 2027.<ul><li>Submission deadline: February 12, 2027</ul>",
    ],
)
def test_the_day_on_which_a_call_closes_is_its_paper_deadline(read, call):
    record = read(home(f"<h2>Speak at ABC</h2>{call}"))
    assert (record["abstract"], record["paper"]) == (None, "2027-03-12")


@pytest.mark.parametrize(
    "text",
    [
        "<p>Submissions do not open until 12 March 2027.",
        "<p>The submission deadline will be announced soon.<footer>Page updated 12 March 2027</footer>",
        "<ul><li>Call for papers (updated 12 March 2027)</ul>",
        "<ul><li>Paper submission guidelines, version of 12 March 2027</ul>",
        "<table><tr><td><a href=s.pdf>paper-submission.pdf</a><td>12 March 2027<td>120 kB</table>",
        "<p>Abstract submission<br>Last reviewed: 12 March 2027",
    ],
)
def test_an_opening_day_or_a_stamp_is_no_deadline(read, text):
    assert read(home(f"<h2>Call for papers</h2>{text}"))["rounds"] == []


@pytest.mark.parametrize(
    "abstract",
    [
        "<li><s>Abstract submission: 5 March 2027</s> (no longer required)",
        "<li>Abstract registration: 5 March 2027 – waived",
        "<li>Abstracts due (no longer needed): 5 March 2027",
        "<li>Abstracts due: 5 March 2027</ul><p>Abstract registration is no longer required.<ul>",
    ],
)
def test_a_deadline_that_is_no_longer_required_is_withdrawn(read, abstract):
    pages = home(f"<h2>Dates</h2><ul>{abstract}<li>Paper submission: 12 March 2027</ul>")
    assert [read(pages)[step] for step in ("abstract", "paper")] == [None, "2027-03-12"]
    assert list(read.resolution(pages).findings.dropped) == ["abstract"]


def test_a_rule_about_withdrawing_abstracts_drops_no_deadline(read):
    dates = "<ul><li>Abstracts due: 5 March 2027<li>Paper submission: 12 March 2027</ul>"
    assert read(home(f"{dates}<p>Abstracts with no paper will be withdrawn."))["abstract"] == "2027-03-05"


def test_a_deadline_that_is_brought_forward_outranks_an_old_page(read):
    news = "<p>The paper submission deadline has been brought forward to 1 March 2027."
    pages = {
        "/": home(news),
        "/cfp": page("<h2>Important dates</h2><ul><li>Paper submission: 15 March 2027</ul>"),
    }
    assert read(pages)["paper"] == "2027-03-01"


def further_steps(record):
    usual = ("abstract", "paper", "notification", "camera_ready")
    return {
        d["step"]: d["date"] for d in record["deadlines"] if d["track"] == "main" and d["step"] not in usual
    }


@pytest.mark.parametrize(
    "rebuttal",
    [
        "<li>Author response period: February 8-12, 2027",
        "<li>Rebuttal: 8 February – 12 February 2027",
        "<li>Rebuttal period starts: February 8, 2027<li>Rebuttal due: February 12, 2027",
    ],
)
def test_further_steps(read, rebuttal):
    dates = f"""<h2>Important dates</h2><ul><li>Paper submission: December 4, 2026
    <li>Supplementary material due: December 11, 2026{rebuttal}<li>Commitment deadline: February 19, 2027
    <li>Notification: March 19, 2027<li>Artifact submission: March 26, 2027<li>Camera-ready: April 9, 2027
    <li>Early registration deadline: May 3, 2027<li>Registration closes: June 10, 2027</ul>"""
    assert further_steps(read(home(dates))) == {
        "supplementary": "2026-12-11",
        "rebuttal_start": "2027-02-08",
        "rebuttal": "2027-02-12",
        "commitment": "2027-02-19",
        "artifact": "2027-03-26",
        "early_registration": "2027-05-03",
        "registration": "2027-06-10",
    }


def test_a_further_step_must_reach_the_same_threshold(read):
    dates = "<h2>Dates</h2><ul><li>Paper submission: December 4, 2026<li>Rebuttal due: February 12, 2027</ul>"
    schedule = read.resolution(home(dates)).schedule
    (rebuttal,) = schedule.others
    sure = rebuttal.value.evidence.confidence
    assert [len(check_plausibility(schedule, least).others) for least in (sure, sure + 0.001)] == [1, 0]


@pytest.mark.parametrize(
    ("title", "top"),
    [
        ("Special Issue on Beads", "<h1>Journal of Abacus Computing</h1><h2>Special Issue on Beads</h2>"),
        ("Journal of Abacus Computing", "<h1>Call for papers: thematic issue on beads</h1>"),
    ],
)
def test_a_special_issue_is_a_call_with_no_event(read, title, top):
    dates = """<p>Guest editor: Ada Milton, Oslo, Norway<h3>Timeline</h3><ul><li>Submission deadline: 30 September 2026
    <li>First decision: 15 December 2026<li>Publication: 1 June 2027</ul>"""
    record = read(page(top + dates, title), acronym="JAC")
    assert (record["paper"], record["notification"]) == ("2026-09-30", "2026-12-15")
    assert (record["start"], record["place"]) == (None, None)


def test_a_conference_with_a_special_issue_keeps_its_own_dates(read):
    body = """<h2>Special issue</h2><p>Submissions to the special issue are due 30 September 2027.
    <h2>Important dates</h2><ul><li>Paper submission: 4 December 2026</ul>"""
    assert [read(home(body))[key] for key in ("paper", "start")] == ["2026-12-04", "2027-06-23"]
