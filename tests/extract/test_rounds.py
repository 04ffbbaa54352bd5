import pytest

from tests.support.pages import home

FIRST = ("September 11, 2026", "November 13, 2026")
SECOND = ("January 15, 2027", "March 19, 2027")
EXPECTED = [("2026-09-11", "2026-11-13"), ("2027-01-15", "2027-03-19")]


def listed(heading, days):
    return f"<h3>{heading}</h3><ul><li>Paper submission: {days[0]}<li>Notification: {days[1]}</ul>"


ROUNDS = {
    "lists": listed("Round 1", FIRST) + listed("Round 2", SECOND),
    "latest first": listed("Second cycle", SECOND) + listed("First cycle", FIRST),
    "seasons": listed("Fall deadline", FIRST) + listed("Winter deadline", SECOND),
    "months": listed("September cycle", FIRST) + listed("January cycle", SECOND),
    "numbered deadlines": listed("Deadline 1", FIRST) + listed("Deadline 2", SECOND),
    "early and regular": listed("Early submissions", FIRST) + listed("Regular submissions", SECOND),
    "letters": listed("Cycle A", FIRST) + listed("Cycle B", SECOND),
    "roman deadlines": listed("Deadline I", FIRST) + listed("Deadline II", SECOND),
    "early bird": f"<p>Early bird submission: {FIRST[0]}<br>Early bird notification: {FIRST[1]}<br>"
    f"Regular submission: {SECOND[0]}<br>Regular notification: {SECOND[1]}",
    "after the dates": f"<p>Submission deadlines: {FIRST[0]} (first round) and {SECOND[0]} (second round)"
    f"<p>Notifications: {FIRST[1]} (first round) and {SECOND[1]} (second round)",
    "columns": "<table><tr><th><th>Cycle I<th>Cycle II"
    f"<tr><td>Submission<td>{FIRST[0]}<td>{SECOND[0]}<tr><td>Decision<td>{FIRST[1]}<td>{SECOND[1]}</table>",
    "rows": "<table><tr><th>Round<th>Submission<th>Notification"
    f"<tr><td>1st round<td>{FIRST[0]}<td>{FIRST[1]}<tr><td>2nd round<td>{SECOND[0]}<td>{SECOND[1]}</table>",
    "in the labels": f"<p>Submission (round 1): {FIRST[0]}<br>Notification (round 1): {FIRST[1]}<br>"
    f"Submission (round 2): {SECOND[0]}<br>Notification (round 2): {SECOND[1]}",
    "under the labels": f"<h3>Submission deadlines</h3><p>Round 1: {FIRST[0]}<br>Round 2: {SECOND[0]}"
    f"<h3>Notifications</h3><p>Round 1: {FIRST[1]}<br>Round 2: {SECOND[1]}",
    "two dates to a label": f"<p>Submission deadlines: {FIRST[0]} and {SECOND[0]}<p>Notifications: {FIRST[1]} and {SECOND[1]}",
    "no names at all": (listed("", FIRST) + listed("", SECOND)).replace("<h3></h3>", ""),
    "numbered rows": "<table><tr><th>Round<th>Submission<th>Notification"
    f"<tr><th>1<td>{FIRST[0]}<td>{FIRST[1]}<tr><th>2<td>{SECOND[0]}<td>{SECOND[1]}</table>",
    "a name over two rows": f"<table><tr><td rowspan=2>1st cycle<td>Paper submission<td>{FIRST[0]}<tr><td>Notification<td>{FIRST[1]}"
    f"<tr><td rowspan=2>2nd cycle<td>Paper submission<td>{SECOND[0]}<tr><td>Notification<td>{SECOND[1]}</table>",
    "R1 and R2": f"<p>{FIRST[0]} Submission R1<br>{FIRST[1]} Notification R1<br>{SECOND[0]} Submission R2<br>{SECOND[1]} Notification R2",
    "in brackets after each date": f"<dl><dt>Full papers<dd>{FIRST[0]} (first cycle) / {SECOND[0]} (second cycle)"
    f"<dt>Notification<dd>{FIRST[1]} (first cycle) / {SECOND[1]} (second cycle)</dl>",
    "the past one folded away": listed("Winter round", SECOND)
    + f"<details><summary>Fall round</summary>{listed('', FIRST)}</details>",
    "issues of a journal with another name": "<h2>JOABC 2027</h2>"
    + listed("Issue 1", FIRST).replace("h3", "h4")
    + listed("Issue 2", SECOND).replace("h3", "h4"),
    "letters with a remark": listed("Cycle A (all deadlines are AoE)", FIRST)
    + listed("Cycle B (all deadlines are AoE)", SECOND),
    "one table, newest first": "<table>"
    + "".join(
        f"<tr><td>{days[n]}<td>{name} cycle: {step}"
        for name, days in (("Second", SECOND), ("First", FIRST))
        for n, step in ((1, "Notification"), (0, "Submission"))
    )
    + "</table>",
    "a third that is next year's": listed("Round 1", FIRST)
    + listed("Round 2", SECOND)
    + "<p>A third submission deadline follows on May 14, 2027. Papers sent then are for ABC 2028.",
    "volumes, the last of them next year's": "<table><tr><th>Volume<th>Submission<th>Notification"
    f"<tr><td>2027/1<td>{FIRST[0]}<td>{FIRST[1]}<tr><td>2027/2<td>{SECOND[0]}<td>{SECOND[1]}"
    "<tr><td>2028/1<td>April 16, 2027<td>June 11, 2027</table>",
    "the first struck as passed": f"<s>{listed('Round 1', FIRST)}</s>{listed('Round 2', SECOND)}",
}


def papers_and_notifications(record):
    return [(round_["paper"], round_["notification"]) for round_ in record["rounds"]]


@pytest.mark.parametrize("name", ROUNDS)
def test_two_rounds(read, name):
    assert papers_and_notifications(read(home(f"<h2>Important Dates</h2>{ROUNDS[name]}"))) == EXPECTED


def test_named_rounds_may_be_close_together(read):
    body = listed("Round 1", ("January 10, 2027", "February 19, 2027"))
    body += listed("Round 2", ("January 28, 2027", "March 9, 2027"))
    assert papers_and_notifications(read(home(body))) == [
        ("2027-01-10", "2027-02-19"),
        ("2027-01-28", "2027-03-09"),
    ]


def test_rounds_without_years_may_begin_over_a_year_before_the_event(read):
    body = "<p>Paper deadlines: April 15 (Cycle A), July 15 (Cycle B), October 15 (Cycle C)"
    assert [round_["paper"] for round_ in read(home(body))["rounds"]] == [
        "2026-04-15",
        "2026-07-15",
        "2026-10-15",
    ]


def test_a_long_extension_is_no_second_round(read):
    body = listed("", ("<s>September 11, 2026</s> Extended: January 15, 2027", SECOND[1]))
    assert papers_and_notifications(read(home(body))) == EXPECTED[1:]


def test_a_revision_within_a_round_is_no_final_version_and_its_decision_no_rival(read):
    revision = "<li>Revisions due: December 4, 2026<li>Notification: December 18, 2026</ul>"
    record = read(home(listed("Round 1", FIRST).replace("</ul>", revision) + listed("Round 2", SECOND)))
    assert papers_and_notifications(record) == EXPECTED
    assert [round_["camera_ready"] for round_ in record["rounds"]] == [None, None]


def test_rounds_of_review_are_not_rounds_of_submission(read):
    steps = (
        "Paper submission: January 15, 2027<br>First round notification: February 12, 2027<br>"
        "Rebuttal due: February 19, 2027<br>Final notification: March 19, 2027"
    )
    assert papers_and_notifications(read(home(steps))) == EXPECTED[1:]


def test_three_rounds_with_the_first_past_are_all_kept_and_the_next_is_the_headline(read):
    early = ("December 12, 2025", "February 13, 2026")
    record = read(
        home(
            listed("Round 1", early) + listed("Round 2", FIRST) + listed("Round 3", SECOND),
            days="April 6-9, 2027",
        )
    )
    assert papers_and_notifications(record) == [("2025-12-12", "2026-02-13"), *EXPECTED]
    assert (record["paper"], record["notification"]) == EXPECTED[0]


@pytest.mark.parametrize(
    "wording",
    [
        "<p>Submission deadline: the 1st of every month, April 2026 to March 2027",
        "<p>The 1st of every month, April 2026 to March 2027",
        "<ul><li>Papers are due on the first of each month, at 5 pm Pacific Time."
        "<li>First deadline: April 1, 2026<li>Last deadline: March 1, 2027</ul>",
    ],
)
def test_monthly_deadlines_are_twelve_rounds(read, wording):
    record = read(home(f"<h2>Important Dates</h2>{wording}", days="August 23-27, 2027"))
    months = [f"2026-{month:02}-01" for month in range(4, 13)] + [
        f"2027-{month:02}-01" for month in range(1, 4)
    ]
    assert [round_["paper"] for round_ in record["rounds"]] == months
    assert "month" in record["evidence"]["paper"]["quote"]
