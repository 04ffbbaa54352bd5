"""A maintainer's morning: report, changes, review, set and undo."""

import csv
import io
from datetime import date, time

import pytest

from confcrawl.errors import InputError
from confcrawl.extract.typed_value import typed_deadline
from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, home
from tests.support.program import Program
from tests.support.web import Site

EXTENDED = DATES.replace(
    "Paper submission: December 4, 2026", "=Paper submission: <s>December 4</s> December 11, 2026"
)


@pytest.fixture(scope="module")
def morning(new_database, tmp_path_factory):
    """After a night in which one site extended, one contradicted a lock, one was down and one moved on a year."""
    confcrawl = Program(tmp_path_factory.mktemp("morning"), new_database())
    sites = {name: Site({"/": home(DATES, f"{name} 2027")}) for name in ("EXT", "LOCK", "DOWN", "NEXT")}
    confcrawl.add(*((name, 2027, site.url) for name, site in sites.items()))
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-20T02:00:00Z"
    confcrawl("crawl")
    assert confcrawl("report", "--quiet").stdout == ""
    said = confcrawl(
        "set", "lock:2027", "paper", "7 Dec 2026 23:59 aoe", "--note", "Mail from the chair"
    ).stderr
    assert said == "lock-2027 paper is 2026-12-07 23:59 AoE, and locked; it was 2026-12-04.\n"

    sites["EXT"].pages["/"] = home(EXTENDED, "EXT 2027")
    sites["NEXT"].pages["/"] = home(DATES, "NEXT 2027").replace("2027", "2028").replace("2026", "2027")
    sites["DOWN"].stop()
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-22T02:00:00Z"
    assert "1 change: see `confcrawl changes --run 2`." in confcrawl("crawl").stderr
    for name in ("EXT", "LOCK", "NEXT"):
        sites[name].stop()
    return confcrawl


@pytest.mark.xdist_group("morning")
def test_changes_has_the_extension_with_its_proof(morning):
    (change,) = morning.records("changes")
    assert {key: change[key] for key in list(change)[:12]} == {
        "id": "ext-2027",
        "acronym": "EXT",
        "year": 2027,
        "field": "paper",
        "round": 1,
        "old": "2026-12-04",
        "new": "2026-12-11",
        "kind": "extended",
        "run": 2,
        "seen_at": "2026-11-22T02:00:00Z",
        "quote": "=Paper submission: December 4 December 11, 2026",
        "page": morning.directory()["ext-2027"]["url"].rstrip("/") + "/",
    }


@pytest.mark.xdist_group("morning")
def test_a_quotation_is_no_formula_in_csv(morning):
    rows = list(csv.DictReader(io.StringIO(morning("changes", "--since", "7d", "--format", "csv").stdout)))
    assert [(row["kind"], row["quote"][:6]) for row in rows] == [("set", "Mail f"), ("extended", "'=Pape")]


@pytest.mark.xdist_group("morning")
def test_the_report_names_each_trouble(morning):
    report = morning("report").stdout
    assert report.startswith(
        "confcrawl: 1 change, 1 to review, 1 site newly failing, 3 deadlines unconfirmed\n"
    )
    assert "EXT 2027: paper extended, 2026-12-04 -> 2026-12-11" in report
    assert "down-2027: unreachable (the connection was refused)" in report
    assert "next-2027: paper 2026-12-04, last confirmed 2026-11-20 (shows another year)" in report
    assert "lock-2027: paper 2026-12-07 (the site did not bear it out)" in report


@pytest.mark.xdist_group("morning")
def test_a_reading_that_contradicts_a_lock_waits_in_review(morning):
    (hold,) = morning.records("review")
    assert (hold["edition"], hold["old"], hold["new"]) == ("lock-2027", "2026-12-07", "2026-12-04")
    assert "no held reading 999" in morning("review", "accept", hold["id"], 999, status=2).stderr


def test_undo_takes_back_a_runs_change(confcrawl, database, read):
    night = Nights(database, read)
    night(home(DATES))
    night(home(EXTENDED))
    assert "Undid 1 change of run 2" in confcrawl("undo", 2).stderr
    assert night.record["paper"] == USUAL["paper"]


def test_a_year_on_old_holds_are_hidden_and_the_report_misses_the_crawl(confcrawl, database, read):
    night = Nights(database, read)
    night(home(DATES))
    confcrawl("set", "abc:2027", "paper", "2026-12-07")
    night(home(DATES))
    confcrawl.env["CONFCRAWL_NOW"] = "2028-01-01T00:00:00Z"
    assert "--past shows 1 more" in confcrawl("review").stderr
    confcrawl("review", "accept", "all", "--past")
    assert night.record["paper"] == USUAL["paper"]
    assert "No crawl has run since" in confcrawl("report", "--quiet", status=1).stdout


def test_a_run_that_would_rewrite_too_much_holds_the_rest_and_is_unhealthy(confcrawl, serve):
    host = serve({f"/{n}/": home(DATES, f"C{n} 2027") for n in range(6)})
    confcrawl.add(*((f"C{n}", 2027, f"{host.url}/{n}/") for n in range(6)))
    small = ("-s", "REWRITE_ALWAYS_ALLOWED=2")  # so a tenth of these 30 dates decides
    confcrawl("crawl", *small)  # first readings do not count
    host.pages.update({f"/{n}/": home(EXTENDED, f"C{n} 2027") for n in range(6)})

    assert "implausible" in confcrawl("crawl", *small, status=1).stderr
    run = confcrawl.records("runs")[1]
    assert (run["status"], run["changes"], run["held"]) == ("unhealthy", 3, 3)
    assert "3 readings accepted" in confcrawl("review", "accept", "all").stderr
    assert {record["paper"] for record in confcrawl.records("export")} == {"2026-12-11"}


def test_set_names_the_round_and_warns_of_an_impossible_order(confcrawl):
    confcrawl.add(("ABC", 2027, "https://abc.test/2027"), ("ABC", 2026, "https://abc.test/2026"))
    assert "abc-2026, abc-2027" in confcrawl("set", "ABC", "paper", "2026-12-04", status=2).stderr
    confcrawl("set", "ABC:2027", "paper", "2026-12-04")
    assert "(round 2)" in confcrawl("set", "ABC:2027", "paper", "2027-02-01", "--round", "new").stderr
    assert (
        "2 (due 2027-02-01)" in confcrawl("set", "ABC:2027", "paper", "none", "--round", 9, status=2).stderr
    )
    assert "not before its notification" in confcrawl("set", "ABC:2027", "notification", "2026-11-30").stderr
    assert "now unlocked" in confcrawl("set", "ABC:2027", "paper", "--unlock").stderr
    record = confcrawl.directory()["abc-2027"]
    assert [round_["notification"] for round_ in record["rounds"]] == ["2026-11-30", None]
    assert [record["evidence"][name]["locked"] for name in ("paper", "notification")] == [False, True]


@pytest.mark.parametrize(
    ("text", "clock", "zone"),
    [
        ("2026-12-04", None, None),
        ("December 4th, 2026", None, None),
        ("2026/12/4 AoE", None, "AoE"),
        ("2026-12-04T17:00Z", time(17), "UTC"),
        ("2026-12-04T17:00:00+05:30", time(17), "UTC+5:30"),
        ("Fri 4 Dec 2026, 5 pm Europe/Berlin", time(17), "Europe/Berlin"),
    ],
)
def test_ways_to_type_a_deadline(text, clock, zone):
    assert typed_deadline(text) == (date(2026, 12, 4), clock, zone)


@pytest.mark.parametrize(
    "text",
    ["04/12/2026", "2026-02-30", "Dec 4", "2026-12-04 25:00", "2026-12-04 23:59 AEO", "4-6 Dec 2026", "?"],
)
def test_a_doubtful_deadline_is_refused(text):
    with pytest.raises(InputError):
        typed_deadline(text)
