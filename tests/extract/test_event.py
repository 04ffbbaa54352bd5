"""The event's days, its place, and which edition a site is about."""

import json

import pytest

from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

NAME = "<h1>ABC 2027</h1>"
WORKSHOP = "<h1>ABC 2027: Workshop on Small Things</h1>"
LAST_YEARS = DATES.replace("2026", "2025").replace("2027", "2026")


def json_ld(**event):
    return (
        f"<script type='application/ld+json'>{json.dumps({'@graph': [{'@type': 'Event', **event}]})}</script>"
    )


@pytest.mark.parametrize(
    ("body", "start", "end"),
    [
        (f"{NAME}<p>The conference will be held from 23 to 26 June 2027.", "06-23", "06-26"),
        (f"{NAME}<p>Naples, Italy, June 23, 2027", "06-23", "06-23"),
        (f"{NAME}<p>Conference begins: June 23, 2027<p>Conference ends: June 26, 2027", "06-23", "06-26"),
        (f"{NAME}<p>Conference begins: June 23, 2027", "06-23", None),
        (
            f"{NAME}<p>June 23-26, 2027<p>Tutorials: June 21-22, 2027<p>Banquet: June 24, 2027",
            "06-23",
            "06-26",
        ),
        (f"{NAME}<p><s>May 3-6, 2027</s> June 23-26, 2027", "06-23", "06-26"),
        (f"{NAME}<p>Rebuttal period: January 25-28, 2027", None, None),
        (f"{NAME}<p>Last updated: May 3, 2027", None, None),
        (
            f"{WORKSHOP}<p>Co-located with BIG 2027, June 21-26, 2027<p>Workshop: June 22, 2027",
            "06-22",
            "06-22",
        ),
        (f"{WORKSHOP}<p>Co-located with BIG 2027, June 21-26, 2027", None, None),
        (
            f"{NAME}<p>Held jointly with BIG 2027 (June 21-26, 2027)<p>ABC runs June 22-23, 2027",
            "06-22",
            "06-23",
        ),
        (
            f"{NAME}<p>9th Workshop on Small Things<p>Part of BIG 2027, June 21-26, 2027<p>June 22nd, Room B",
            "06-22",
            "06-22",
        ),
        (f"{NAME}<p>When: Wed, June 23, 2027 8:30 AM – Sat, June 26, 2027 1:00 PM", "06-23", "06-26"),
        (f"{NAME}<p>Naples, Italy, June 23, 24 & 25", "06-23", "06-25"),
        (f"{NAME}<p>June 23-26, 2027 · Harbour Hotel, Naples", "06-23", "06-26"),
        (f"<div>{NAME}<p>June 23-26, 2027<p>Home | Posters | Workshops | Venue</div>", "06-23", "06-26"),
        (f"{NAME}<h2>Upcoming events</h2><p>Mar 19-20 Private Equity Conference", None, None),
        (f"{WORKSHOP}<p>June 22 or 23, 2027", None, None),
        (f"{WORKSHOP}<p>Workshop date: June 21 or 25", None, None),
        (
            f"{WORKSHOP}<p>ABC will be held with BIG 2027 (June 21-26).<p>Our workshop is on Friday, June 25.",
            "06-25",
            "06-25",
        ),
        (
            f"{NAME}<p>June 23, 2027<p>Also here: Symposium on Big Things (BIG27)<p>June 23-26, 2027",
            "06-23",
            "06-23",
        ),
        (
            "<h2>XYZ: dates</h2><p>Conference: June 21-23, 2027<h2>ABC: dates</h2><p>Conference: June 23-26, 2027",
            "06-23",
            "06-26",
        ),
        (f"{NAME}<p>Lille, 23-26 June 2027<h3>Registration</h3><p>It is free.", "06-23", "06-26"),
        (f"{NAME}<p>Papers rejected from the main conference can be sent in until June 3.", None, None),
        (
            NAME + json_ld(name="ABC 2027", startDate="2027-06-23T09:00+02:00", endDate="2027-06-26"),
            "06-23",
            "06-26",
        ),
        (NAME + "<script type='application/ld+json'>{broken</script>", None, None),
    ],
)
def test_days(read, body, start, end):
    record = read(page(body))
    assert (record["start"], record["end"]) == tuple(day and f"2027-{day}" for day in (start, end))


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ("<p>June 23-26, 2027 | GDAŃSK, POLAND", "Gdańsk, Poland"),
        ("<p>Cambridge, MA<p>June 23-26, 2027", "Cambridge, United States"),
        ("<p>Cambridge, UK<p>June 23-26, 2027", "Cambridge, United Kingdom"),
        ("<p>23-26 June 2027, Singapore", "Singapore"),
        ("<p>ABC 2027 will be held in Bangalore on June 23-26, 2027.", "Bangalore, India"),
        ("<p>June 23-26, 2027, Dagstuhl, Germany", "Dagstuhl, Germany"),
        ("<p>June 23-26, 2027 (virtual event)", "Online"),
        ("<p>June 23-26, 2027, <s>Naples, Italy</s> Online", "Online"),
        ("<p>June 23-26, 2027, Naples, Italy, and online", "Naples, Italy"),
        ("<p>June 23-26, 2027<p>ABC 2026 was held in Lyon, France.", None),
        ("<p>June 23-26, 2027<h2>Chairs</h2><p>Ada Milton, University of Oslo, Norway", None),
        ("<p>June 23-26, 2027 | Vienna & online", "Vienna, Austria"),
        ("<p>June 23-26, 2027<p>Europe/Berlin timezone<p>Venue: 69120 Heidelberg", "Heidelberg, Germany"),
        ("<p>June 23-26, 2027, 101 Hudson St, Jersey City, NJ", "Jersey City, United States"),
        ("<p>June 23-26, 2027, Arenzano (Genoa), Italy", "Arenzano, Italy"),
        ("<p>June 23-26, 2027, Xyzzy Hall", None),
        ("<p>June 23-26, 2027<p>Venue: Xyzzy Wing, Georgia Institute of Technology", None),
        ("<p>June 23-26, 2027<p>Venue: Xyzzy, Italy, Hotel Plugh", "Xyzzy, Italy"),
        (
            json_ld(name="ABC", startDate="2027-06-23", location={"address": {"addressLocality": "Kyoto"}}),
            "Kyoto, Japan",
        ),
    ],
)
def test_place(read, body, place):
    assert read(page(NAME + body))["place"] == place


@pytest.mark.parametrize("wanted", [2026, 2028])
@pytest.mark.parametrize("site", [home(DATES), home(DATES, name="The ABC Conference")])
def test_a_site_that_shows_another_year_gives_no_dates_and_says_which(read, site, wanted):
    found = read.resolution(site, year=wanted)
    assert (list(found.schedule.values()), found.other_year) == ([], 2027)


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        (home(LAST_YEARS), USUAL_EVENT),
        (page(NAME + LAST_YEARS), {}),
        (page(NAME + DATES.replace("2027", "2026").replace("December", "January")), {}),
        (home(DATES.replace("December 4, 2026", "January 9, 2027").replace("2027", "2026")), USUAL_EVENT),
    ],
)
def test_last_years_table_on_this_years_site(read, site, expected):
    assert days_of(read(site)) == expected
    assert read.resolution(site).other_year == 2026


@pytest.mark.parametrize(
    ("wanted", "start", "shown"), [(2026, None, 2027), (2027, "2027-06-23", None), (2028, None, 2027)]
)
def test_where_only_the_deadlines_have_a_year_the_events_days_are_of_that_edition(read, wanted, start, shown):
    site = page(
        "<h1>The ABC Conference</h1><p>The conference will be held on June 23-26.<h2>Important dates</h2>"
        "<ul><li>Paper submission: March 4, 2027<li>Notification: April 9, 2027</ul>",
        "ABC",
    )
    assert read(site, year=wanted)["start"] == start
    assert read.resolution(site, year=wanted).other_year == shown


def test_a_page_of_another_edition_is_left_out_but_a_stale_title_is_forgiven(read):
    old = page(f"<h1>ABC 2026</h1>{DATES.replace(', 2026', '').replace(', 2027', '')}", "ABC 2026")
    assert days_of(read({"/": home(), "/old": old})) == USUAL_EVENT
    stale_title = home(f"<p>Welcome to ABC 2027.{DATES}").replace("<title>ABC 2027", "<title>ABC 2026")
    assert days_of(read(stale_title)) == USUAL | USUAL_EVENT


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        (
            "Home",
            "<h1>TIDY'27</h1><p>The 12th International Conference on Tidying Data (TIDY) meets in June 2027.",
            ("TIDY", 2027, "12th International Conference on Tidying Data"),
        ),
        (
            "LuMen 2027 @ BIG 2027",
            "<h1>Workshop on Shedding Light</h1><p>Co-located with the Big Conference on Everything (BIG 2027).",
            ("LuMen", 2027, "Workshop on Shedding Light"),
        ),
        ("Tidyware 2027", "<h1>Welcome</h1>", ("Tidyware", 2027, None)),
        (
            "Home",
            "<h1>Symposium on Orbits and Spins</h1><p>June 23-26, 2027",
            (None, 2027, "Symposium on Orbits and Spins"),
        ),
    ],
)
def test_without_hints_the_acronym_year_and_name_are_worked_out(read, title, body, expected):
    record = read(page(body + DATES, title), acronym="", year=None)
    assert (record["acronym"], record["year"], record["name"]) == expected
    assert record["paper"] == USUAL["paper"]


def test_the_main_days_and_the_whole_week_do_not_leave_each_other_in_doubt(read):
    body = "<h1>ABC 2027</h1><p>21-25 June 2027<p>The conference ABC 2027 will be held June 23-25, 2027."
    assert read(page(body))["end"] == "2027-06-25"
