"""What is learnt from earlier walks, and from which of them."""

from dataclasses import replace

import pytest

from confcrawl.model.edition import Edition
from confcrawl.model.walk import FollowedLink, PastWalk, Walk
from confcrawl.navigation.carry_over import carried_over
from confcrawl.navigation.lessons import Lessons
from confcrawl.navigation.ranking import WORTH_A_VISIT
from confcrawl.store import runs, walks
from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

PROSE = "<p>" + "We look forward to seeing you. " * 10
FRUITFUL = FollowedLink(("almanac",), 4.0, True)


def past(series, host, *links, year=2026):
    return PastWalk(str(series), year, Walk(f"https://{host}.test/", [], list(links)))


def on_sites(count, *links):
    return [past(n, n, *links) for n in range(count)]


def worth(walks):
    return Lessons(walks).adjustment(["almanac"])


def test_a_lesson_needs_several_series_on_several_hosts():
    assert worth(on_sites(3, FRUITFUL)) >= WORTH_A_VISIT
    assert worth(on_sites(2, *[FRUITFUL] * 50)) == 0
    assert worth([past(n, "platform", FRUITFUL) for n in range(50)]) == 0
    assert worth([past("abc", n, FRUITFUL) for n in range(50)]) == 0


def test_a_platform_or_a_series_has_one_vote():
    against = on_sites(4, FollowedLink(("almanac",), 6.0, False))
    one = worth([*against, past("abc", "platform", FRUITFUL)])
    assert one < 0
    assert worth([*against, *(past(f"s{n}", "platform", FRUITFUL) for n in range(50))]) == pytest.approx(one)
    assert worth([*against, *(past("abc", f"h{n}", FRUITFUL) for n in range(50))]) == pytest.approx(one)


def test_lessons_are_bounded_and_give_no_credit_for_what_the_keywords_foretold():
    assert worth(on_sites(500, FRUITFUL)) == worth(on_sites(50, FRUITFUL)) < 2 * WORTH_A_VISIT
    assert worth(on_sites(500, FollowedLink(("almanac",), 12.0, False))) > -2 * WORTH_A_VISIT
    assert worth(on_sites(50, FollowedLink(("almanac",), 100.0, True))) == 0


def test_the_previous_edition_is_the_latest_before_this_one_in_its_series():
    lessons = Lessons([*(past("abc", "h", year=y) for y in (2023, 2025, 2027, 2028)), past("xyz", "h")])
    edition = Edition("abc-2027", "ABC", 2027, "https://h.test/", series="abc")
    assert lessons.previous_walk(edition).year == 2025
    assert lessons.previous_walk(replace(edition, year=2023)) is None


@pytest.mark.parametrize(
    ("old_root", "old", "root", "new"),
    [
        ("https://abc26.test/", "calls/main.html", "https://h.test/abc/2027/", "calls/main.html"),
        ("https://h.test/2026/", "abc26-cfp-2026.pdf", "https://h.test/2027/", "abc27-cfp-2027.pdf"),
        ("https://h.test/2026/", "?page=126&q=a%26b", "https://h.test/2027/", "?page=126&q=a%26b"),
        ("https://h.test/2026/", "#/when", "https://h.test/2027/", "#/when"),
        ("https://h.test/home/abc-2026/", "/dates/abc-2026", "https://h.test/home/abc-2027/", "/dates/abc-2027"),
    ],
)  # fmt: skip
def test_a_path_is_carried_over_with_its_year_moved_on(old_root, old, root, new):
    def under(folder, path):
        return f"https://h.test{path}" if path.startswith("/") else folder + path

    previous = PastWalk("abc", 2026, Walk(old_root, [under(old_root, old)], []))
    assert carried_over(previous, root, 2027) == [under(root, new)]


def test_a_run_knows_only_the_walks_stored_before_it_began(database, read):
    night = Nights(database, read)

    def visit(name, **options):
        return replace(night.look(home(DATES), **options), walk=Walk(name, [], [FRUITFUL]))

    def known_to(run):
        return [past.walk.root for past in database.run(walks.known_to, run)]

    night.store(visit("first"))
    slow, long_run = visit("slow"), night.run + 1
    assert database.run(runs.begin, "refresh", [night.edition], night.now) == long_run
    night.store(slow)
    night.store(visit("later"))
    assert (known_to(1), known_to(long_run), known_to(None)) == ([], ["first"], ["later"])

    database.run(lambda connection: connection.execute("SELECT pg_advisory_unlock_all()"))
    night.store(visit("last"))
    night.store(visit("partial", failing=["/"]))
    rows = database.run(lambda connection: connection.execute("TABLE confcrawl.walk").fetchall())
    assert {row["root"] for row in rows} == {"later", "last"}
    assert database.run(walks.known_to, None)[0].walk == Walk("last", [], [FRUITFUL])


def test_the_next_crawl_follows_a_word_and_a_path_that_have_led_to_dates(confcrawl, serve):
    def site(name, link, path):
        return serve({"/": home(link + PROSE, f"{name} 2027"), path: page(DATES, f"{name} 2027")}, etags=True)

    teachers = {name: site(name, "<a href=submit>Almanac</a>", "/submit") for name in ("AAA", "BBB", "CCC")}
    pupil = site("DDD", "<a href=p7>Almanac</a>", "/p7")
    series = serve(
        {
            "/2026/": home("<a href=p26>Deadlines</a>" + PROSE, "ABC 2026", "June 23-26, 2026"),
            "/2026/p26": page(DATES.replace("2026", "2025").replace("2027", "2026"), "ABC 2026"),
            "/2027/": home(PROSE),
        }
    )
    confcrawl.add(
        *((name, 2027, each.url) for name, each in (teachers | {"DDD": pupil}).items()),
        *(("ABC", year, f"{series.url}/{year}/") for year in (2026, 2027)),
    )
    confcrawl.crawl("-s", "CONCURRENT_SITES=1")
    assert pupil.paths == ["/"]  # though it was visited after all the others
    assert "/2027/p27" not in series.paths

    pupil.pages["/"] += "<p>Welcome"
    series.pages["/2027/"] += "<p>Welcome"
    stored = confcrawl.sql("TABLE confcrawl.walk")
    confcrawl("crawl", "--dry-run", "DDD")
    assert "/p7" in pupil.paths
    assert confcrawl.sql("TABLE confcrawl.walk") == stored

    assert confcrawl.crawl()["visits/unchanged"] == 4
    assert days_of(confcrawl.directory()["ddd-2027"]) == USUAL | USUAL_EVENT
    assert "/2027/p27" in series.paths
    visit = confcrawl.visits(2)["abc-2027"]
    assert (visit["outcome"], visit["detail"]) == ("read", "")

    series.pages["/2027/p27"] = page(DATES)
    assert confcrawl.crawl()["visits/unchanged"] == 5
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT
