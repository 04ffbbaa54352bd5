"""One schedule, set out in each of the ways that sites use. Every one must read the same."""

import pytest

from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

PAPER, NOTIFICATION, CAMERA_READY = "December 4, 2026", "February 10, 2027", "March 5, 2027"
ROWS = [("Paper submission", PAPER), ("Notification", NOTIFICATION), ("Camera-ready", CAMERA_READY)]
HEADING = "<h2>Important Dates</h2>"
POSTERS = """<ul><li>Submission deadline: March 12, 2027<li>Notification: April 2, 2027
<li>Camera-ready: April 16, 2027</ul>"""


def each(template, rows=ROWS):
    return "".join(template.format(label=label, day=day) for label, day in rows)


def with_paper(markup):
    return DATES.replace(PAPER, markup)


LAYOUTS = {
    "table by rows": HEADING + f"<table>{each('<tr><td>{label}<td>{day}')}</table>",
    "date left of its label": HEADING + f"<table>{each('<tr><td>{day}<td>{label}')}</table>",
    "table by columns": f"{HEADING}<table><tr><th>Track{each('<th>{label}')}"
    f"<tr><td>Posters<td>March 12, 2027<td>April 2, 2027<td>April 16, 2027<tr><td>Research{each('<td>{day}')}</table>",
    "a column for each track": f"{HEADING}<table><tr><th><th>Demos<th>Full papers"
    + each("<tr><td>{label}<td>April 2, 2027<td>{day}</tr>")
    + "</table>",
    "grid without table markup": HEADING
    + f"<div style='display: grid; grid-template-columns: repeat(3, 1fr)'>{each('<b>{label}</b>')}"
    + f"{each('<span>{day}</span>')}</div>",
    "two parallel columns": HEADING
    + f"<div style='display: flex; gap: 4em'><div>{each('{label}<br>')}</div><div>{each('{day}<br>')}</div></div>",
    "definition list": HEADING + f"<dl>{each('<dt>{day}<dd>{label}')}</dl>",
    "date above its label": HEADING + each("<p>{day}<p>{label}"),
    "date below its label": HEADING + each("<p>{label}<p>{day}") + "<p>Registration details will follow.",
    "one line": f"<p>Dates: {each('{label}: {day}; ')}",
    "cards": HEADING
    + f"<div style='display: flex; gap: 2em'>{each('<div><h4>{label}</h4><p>Do not miss this one<p>{day}</div>')}</div>",
    "zigzag timeline": "<style>li:nth-child(2) { margin-left: 50% }</style>"
    + f"{HEADING}<ol>{each('<li><div><small>{day}</small><h5>{label}</h5><span>Open</span></div>')}</ol>",
    "aligned plain text": f"<pre>IMPORTANT DATES\n\n{each('  {label} ........ {day}' + chr(10))}</pre>",
    "prose": f"<p>We invite papers on all topics. Papers must be submitted by {PAPER}. Authors will be notified on "
    f"{NOTIFICATION}, and the final versions of accepted papers are due on {CAMERA_READY}.",
    "labels as headings over tracks": HEADING
    + each("<h3>{label}</h3><ul><li>Posters: April 2, 2027<li>Full papers: {day}</ul>"),
    "other tracks first": f"<h2>Posters</h2>{POSTERS}<h2>Research Track</h2>{DATES.replace(HEADING, '')}",
    "an unlisted track": f"{DATES}<h2>Call for Moonshot Papers</h2>{POSTERS}",
    "tabs": "<button aria-controls=a>Demos</button><button aria-controls=b>Papers</button>"
    f"<div id=a role=tabpanel>{POSTERS}</div><div id=b role=tabpanel hidden>{DATES}</div>",
    "accordion": f"<details><summary>Doctoral symposium</summary>{POSTERS}</details><details>{DATES}</details>",
    "last year's table left hidden": f"<div hidden>{with_paper('December 11, 2026')}</div>{DATES}",
    "struck, then new": with_paper(f"<s>November 20, 2026</s> <del>November 27, 2026</del> {PAPER}"),
    "new, then struck": with_paper(f"{PAPER} <s>November 27, 2026</s>"),
    "brought forward": with_paper(f"<s>December 11, 2026</s> {PAPER}"),
    "only the day is struck": with_paper("December <s>1</s> 4, 2026"),
    "struck because passed": DATES.replace("<ul>", "<ul style='text-decoration: line-through'>"),
    "replaced, and then passed": with_paper(f"<s>November 27, 2026</s> <s>{PAPER}</s>"),
    "extended without a strike": with_paper(f"November 27, 2026, extended to {PAPER}"),
    "extension on a line of its own": with_paper(f"November 27, 2026<li>Extended deadline: {PAPER}"),
    "whole row struck": with_paper(f"November 27, 2026</s><li>Paper submission: {PAPER}").replace(
        "<li>", "<li><s>", 1
    ),
    "extended only in the news": "<h2>News</h2><p>Nov 25, 2026: The submission deadline has been extended to "
    f"{PAPER}.<p>Oct 1, 2026: Paper submission is now possible.{with_paper('November 27, 2026')}",
    "no years": DATES.replace(", 2026", "").replace(", 2027", ""),
    "a misprinted year": DATES.replace(NOTIFICATION, "February 10, 2026"),
    "numbers, day first": HEADING
    + "Submission: 04/12/2026<br>Notification: 10/02/2027<br>Final version: 05/03/2027",
    "numbers, month first": HEADING
    + "Submission: 12/4/26<br>Notification: 2/10/27<br>Final version: 3/5/27<br>Registration: 4/30/27",
    "a period for submissions": with_paper("November 1 - December 4, 2026"),
    "other steps between": DATES.replace(
        "<li>Notification of",
        "<li>Early reject notification: January 8, 2027<li>Rebuttal: January 25-28, 2027<li>Notification of",
    ).replace("<li>Paper", "<li>Submission site opens: November 2, 2026<li>Paper"),
    "a decision, a revision, and a second decision": DATES.replace(
        "<li>Camera",
        "<li>Revised papers due: February 20, 2027<li>Final notification: February 27, 2027<li>Camera",
    ),
    "abstracts only": DATES.replace("Paper submission", "Abstract submission"),
    "a header that only says due": "<table><tr><th>Kind<th>Due<th>Notification<th>Final version"
    f"<tr><td>Training<td>March 12, 2027<td>April 2, 2027<td>-<tr><td>Technical papers{each('<td>{day}')}</table>",
    "headers over a single row": f"<table><tr>{each('<th>{label}')}<tr>{each('<td>{day}')}</table>",
    "row headers in small type": f"<div style='font: 11px sans-serif'>{HEADING}<table>{each('<tr><th>{label}<td>{day}')}</table>",
    "calendar leaves": HEADING
    + "<div style='display: flex; gap: 3em'>"
    + each(
        "<div><div style='font-size: 3em'>{day}</div><h4>{label}</h4></div>",
        [
            (ROWS[0][0], "4</div><div>Dec 2026"),
            (ROWS[1][0], "10</div><div>Feb 2027"),
            (ROWS[2][0], "5</div><div>Mar 2027"),
        ],
    )
    + "</div>",
    "the event's name before each label": HEADING + each("<p>{day} Main Conference {label}"),
    "another track mentioned in passing": DATES.replace(
        "Paper submission", "Papers (including artifacts) due"
    ),
    "brought forward in words": with_paper(f"{PAPER} (was December 11, 2026)"),
    "moved from one day to another": f"<p>The submission deadline has moved from November 27 to {PAPER}."
    + with_paper("November 27, 2026"),
    "more time, says the news": "<h2>News</h2><p>20 Nov: You now have until 4 December to submit your paper."
    + with_paper("November 27, 2026"),
    "a call that is open for a period": DATES.replace(
        f"Paper submission: {PAPER}", f"The call for talks is open from October 15 until {PAPER}"
    ),
    "a deadline for something else": DATES.replace("Paper submission", "Abstracts due").replace(
        "<li>Notification of", "<li>Deadline for souvenirs: January 8, 2027<li>Notification of"
    ),
    "abstracts are a track with its own decision": DATES.replace(
        "<li>Notification of", "<li>Notification of abstracts: January 8, 2027<li>Notification of"
    ),
    "last in the list, and earlier": DATES.replace("</ul>", "<li>Satellite workshops: October 30, 2026</ul>"),
    "a non-archival track first": f"<h3>Non-proceedings track</h3>{POSTERS}<h3>Proceedings track</h3>{DATES.replace(HEADING, '')}",
    "the host's deadlines first": f"<h2>BIG 2027</h2>{POSTERS.replace('March 12, 2027', 'November 2, 2026')}<h2>Submitting</h2>"
    f"<p>Submit your paper by {PAPER}. You will hear from us on {NOTIFICATION}. Final versions are due {CAMERA_READY}.",
    "another track's extension": f"<p>The auxiliary paper deadline has been extended to December 18, 2026.{DATES}",
    "the original schedule, then the new": with_paper("October 2, 2026").replace(
        "Important Dates", "Original schedule"
    )
    + DATES.replace("Important Dates", "New schedule"),
    "a column of revised dates": f"{HEADING}<table><tr><th>Step<th>Date<th>Revised date"
    f"<tr><td>Paper submission<td>November 20, 2026<td>{PAPER}<tr><td>Notification<td>February 3, 2027<td>{NOTIFICATION}"
    f"<tr><td>Camera-ready<td>{CAMERA_READY}<td>-</table>",
    "extended twice, the last time in a banner": f"<p>Final extension!! Manuscripts are accepted until {PAPER}"
    + with_paper("<s>November 13, 2026</s> November 20, 2026 (extended)"),
    "a label that spans rows": f"{HEADING}<table>"
    + each("<tr><td rowspan=2>{label}<td>Posters<td>April 2, 2027<tr><td>Full papers<td>{day}</tr>")
    + "</table>",
    "wrapped by hand": f"<pre>IMPORTANT DATES\n\n  * We would like to receive your full papers by\n    {PAPER}.\n"
    f"  * Notification: {NOTIFICATION}\n  * Final papers: {CAMERA_READY}</pre>",
    "a timeline with descriptions": f"{HEADING}<p>All deadlines are at noon."
    + each(
        "<p><b>{day}</b><p><b>{label}</b><p>Details are in the guide.<p>No submissions are taken by mail."
    ),
    "columns of original and extended dates": f"{HEADING}<table><tr><th><th>Original<th>Extended"
    f"<tr><td>Paper submission<td>November 20, 2026<td>{PAPER}<tr><td>Notification<td>{NOTIFICATION}<td>"
    f"<tr><td>Camera-ready<td>{CAMERA_READY}<td></table>",
    "the main conference under each step": HEADING
    + each("<h3>{label} deadline</h3><p>Main conference: {day}"),
    "final submission is the paper": DATES.replace("Paper submission", "Final submission deadline"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(read, name):
    record = read(home(LAYOUTS[name]))
    assert days_of(record) == USUAL | USUAL_EVENT
    assert len(record["rounds"]) == 1


def test_a_stale_page_loses_to_the_one_with_the_extension(read):
    stale, fresh = with_paper("November 27, 2026"), with_paper(f"<s>November 27, 2026</s> {PAPER}")
    record = read({"/": home(stale), "/cfp": page(stale), "/dates": page(fresh)})
    assert record["paper"] == USUAL["paper"]
    assert record["evidence"]["paper"]["page"].endswith("/dates")


def test_a_row_that_is_struck_and_repeated_replaces_its_date_on_other_pages_too(read):
    rows = f"<s>November 27, 2026</s><li>Paper submission: <s>{PAPER}</s>"
    assert (
        read({"/": home(with_paper(rows)), "/cfp": page(with_paper("November 27, 2026"))})["paper"]
        == USUAL["paper"]
    )


def test_a_list_without_years_may_run_on_past_the_event(read):
    rows = [
        "Submission: April 20",
        "Notification: May 10",
        "Camera-ready: May 31",
        "Post-proceedings: September 30",
    ]
    record = read(home(HEADING + "<br>".join(rows)))
    assert (record["paper"], record["notification"]) == ("2027-04-20", "2027-05-10")


def test_another_tracks_page_gives_no_main_deadline(read):
    record = read({"/": home(), "/posters.html": page(HEADING + POSTERS)})
    assert days_of(record) == USUAL_EVENT
    assert [(d["track"], d["step"], d["date"]) for d in record["deadlines"]] == [
        ("poster", "paper", "2027-03-12"),
        ("poster", "notification", "2027-04-02"),
        ("poster", "camera_ready", "2027-04-16"),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        f"<li>Submission: TBA<li>Notification: {NOTIFICATION}",
        f"<li>Submission<li>TBD<li>Notification<li>{NOTIFICATION}",
        f"<li>Submission: December 2026<li>Notification: {NOTIFICATION}",
        f"<li>Submission: <s>{PAPER}</s> to be announced<li>Notification: {NOTIFICATION}",
        f"<li>Submission:<li>Notification: {NOTIFICATION}",
        f"<li>Submission: 04/12/2026<li>Notification: {NOTIFICATION}",
    ],
)
def test_a_deadline_that_is_not_stated_is_never_guessed(read, rows):
    assert days_of(read(home(f"{HEADING}<ul>{rows}</ul>"))) == {
        "notification": USUAL["notification"],
        **USUAL_EVENT,
    }


@pytest.mark.parametrize(
    ("label", "step"), [("Commitment deadline", "commitment"), ("Revision due", "revision")]
)
def test_a_later_step_is_no_extension_and_no_round(read, label, step):
    record = read(
        home(DATES.replace("<li>Notification of", f"<li>{label}: January 15, 2027<li>Notification of"))
    )
    assert record["rounds"] == [{"abstract": None, **USUAL}]
    assert [d["date"] for d in record["deadlines"] if (d["track"], d["step"]) == ("main", step)] == [
        "2027-01-15"
    ]


def test_two_pages_that_disagree_lower_the_confidence(read):
    alone = read(home(DATES))["evidence"]["paper"]["confidence"]
    schedule = read.resolution({"/": home(DATES), "/cfp": page(with_paper("December 11, 2026"))}).schedule
    assert schedule.rounds[0].deadlines["paper"].evidence.confidence < 0.9 < alone


@pytest.mark.parametrize(
    "row",
    [
        f"Abstract / full paper submission: November 27 / {PAPER}",
        f"Abstract / full paper submission: November 27 / December 1 => {PAPER}",
        f"Abstracts and papers are due on November 27 and {PAPER}, respectively.",
        f"Paper (abstract) deadline: {PAPER} (November 27, 2026)",
        f"Abstracts: November 27, 2026<li>Notification on abstracts: November 30, 2026<li>Full papers: {PAPER}",
    ],
)
def test_an_abstract_before_the_paper_is_no_replaced_date(read, row):
    record = read(home(DATES.replace(f"Paper submission: {PAPER}", row)))
    assert record["rounds"] == [{"abstract": "2026-11-27", **USUAL}]


def test_a_page_named_for_an_unknown_track_loses_to_the_plain_list(read):
    pages = {"/": home(DATES), "/a.html": page(HEADING + POSTERS, "Pictorials | ABC 2027")}
    assert days_of(read(pages)) == USUAL | USUAL_EVENT


def test_one_site_for_two_conferences_gives_each_its_own_dates(read):
    site = page(
        f"<h1>Joint week</h1><h2>ABC 2027</h2>{DATES.replace(HEADING, '')}<h2>XYZ 2027</h2>{POSTERS}",
        "ABC/XYZ 2027",
    )
    assert (read(site)["paper"], read(site, acronym="XYZ")["paper"]) == (USUAL["paper"], "2027-03-12")


@pytest.mark.parametrize(
    "dates",
    [
        "December 4, 2026 <span hidden>December 11, 2026</span>",
        "<span hidden>November 20, 2026</span> <span>December 4, 2026</span>",
    ],
)
def test_a_hidden_date_beside_a_shown_one_is_no_extension(read, dates):
    assert (
        read(home(f"<h2>Important Dates</h2><ul><li>Paper submission: {dates}</ul>"))["paper"] == "2026-12-04"
    )
