"""Another track's or event's dates stand beside the main ones, named in each of the ways that sites use."""

import pytest

from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

STEPS = ("Paper submission", "Notification", "Camera-ready")
MAIN = ("December 4, 2026", "February 10, 2027", "March 5, 2027")
LATER = ("March 12, 2027", "April 2, 2027", "April 16, 2027")
EARLIER = ("November 13, 2026", "January 22, 2027", "February 19, 2027")


def listed(days, label="{}"):
    return (
        "<ul>"
        + "".join(f"<li>{label.format(step)}: {day}" for step, day in zip(STEPS, days, strict=True))
        + "</ul>"
    )


def by_cell(main_name, other_name, other=LATER):
    """One table of all tracks, the newest row first."""
    rows = [
        f"<tr><td>{day}<td>{name}<td>{step}"
        for name, days in ((main_name, MAIN), (other_name, other))
        for step, day in zip(STEPS, days, strict=True)
    ]
    return f"<h2>Important Dates</h2><table><tr><th>When<th>Track<th>What{''.join(reversed(rows))}</table>"


def linked(days, path):
    rows = (f"<li><a href='{path}'>{step}: {day}</a>" for step, day in zip(STEPS, days, strict=True))
    return f"<ul>{''.join(rows)}</ul>"


RIVALS = {
    "a cell names a co-located event": by_cell("ABC Papers", "Quillwork"),
    "a co-located event has a research track too": by_cell("Research Track", "XYZ Research Track", EARLIER),
    "another track has the word research": by_cell("Research Track", "Early Research Sketches"),
    "the rows are links": f"{linked(EARLIER, '/track/doctoral')}<hr><h2>Dates</h2>{linked(MAIN, '/track/research')}",
    "a row begins with a menu entry": "<nav><a href=/q>Quillwork</a></nav><h2>Upcoming</h2>"
    f"<p>Quillwork submission deadline: {EARLIER[0]}{DATES}",
    "an unlisted heading among tracks": f"<h2>Dates</h2><h3>Provocations</h3>{listed(EARLIER)}"
    f"<h3>Full papers</h3>{listed(MAIN)}<h3>Posters</h3>{listed(LATER)}",
    "a heading above a heading": f"<h3>Demo papers</h3><h2>Key dates</h2>{listed(LATER)}"
    f"<h3>Full research papers</h3><h2>Key dates</h2>{listed(MAIN)}",
    "short research papers": f"<h2>Dates</h2><h3>Research papers (short)</h3>{listed(LATER)}"
    f"<h3>Research papers (full)</h3>{listed(MAIN)}",
    "labels that share a first word": DATES.replace("</ul>", listed(LATER, "Encore {}").removeprefix("<ul>")),
    "a fast track": DATES.replace("</ul>", "<li>Fast track submission: January 8, 2027</ul>"),
    "a deadline for updates": DATES.replace("<li>Notif", "<li>Paper update deadline: December 11, 2026<li>Notif"),
    "updates in a footnote": f"{DATES}<p>* Submitted papers can be updated until December 11, 2026.",
    "a sister conference": f"<h2>XYZ: Important dates</h2>{listed(EARLIER)}<h2>ABC: Important dates</h2>{listed(MAIN)}",
    "a question about another venue": f"{DATES}<p>Can I have more time, as another venue's paper deadline is on December 9, 2026?",
}  # fmt: skip


@pytest.mark.parametrize("name", RIVALS)
def test_the_main_track_is_told_from_its_rival(read, name):
    record = read(home(RIVALS[name]))
    assert (days_of(record), len(record["rounds"])) == (USUAL | USUAL_EVENT, 1)


def test_a_page_is_named_by_the_link_that_leads_to_it(read):
    pages = {
        "/": home("<a href='/?p=7'>Call for posters</a>"),
        "/?p=7": page(f"<h2>Dates</h2>{listed(LATER)}"),
    }
    assert days_of(read(pages)) == USUAL_EVENT


def test_a_notification_is_of_the_track_that_its_sentence_began_with(read):
    news = (
        "<p>Special sessions are welcome (submission deadline: March 12, 2027; notification: April 2, 2027)"
    )
    assert days_of(read(home(f"<p>Paper submission: {MAIN[0]}{news}"))) == {
        "paper": USUAL["paper"],
        **USUAL_EVENT,
    }


def test_a_decision_on_grants_is_no_notification(read):
    text = "<p>There is no fee. The deadline to apply for a travel grant is February 1, 2027, and all who have applied by then will be notified by February 10, 2027."
    assert days_of(read(home(text))) == USUAL_EVENT


def test_two_lists_that_nothing_tells_apart_give_no_paper_deadline_but_one_for_review(read):
    site = {
        "/": home("<a href=/a>A</a> <a href=/b>B</a>"),
        "/a": page(listed(MAIN)),
        "/b": page(listed(("December 18, 2026", *LATER[1:])).replace("Paper submission", "Submissions due")),
    }
    assert read(site)["paper"] is None
    assert read.resolution(site).schedule.rounds[0].deadlines["paper"].evidence.confidence >= 0.25
