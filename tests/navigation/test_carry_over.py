"""The paths that an edition takes over from the one before it."""

from dataclasses import replace

import pytest

from confcrawl.model.edition import Edition
from confcrawl.model.evidence_paths import EvidencePaths, PastEvidence
from confcrawl.navigation.carry_over import carried_over
from confcrawl.navigation.past_evidence import EvidenceBySeries
from confcrawl.store.crawls import evidence_paths, runs
from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

PROSE = "<p>" + "We look forward to seeing you. " * 10


def past(series, year=2026):
    return PastEvidence(series, year, EvidencePaths("https://h.test/", []))


def test_the_previous_edition_is_the_latest_before_this_one_in_its_series():
    known = EvidenceBySeries([*(past("abc", year) for year in (2023, 2025, 2027, 2028)), past("xyz")])
    edition = Edition("abc-2027", "ABC", 2027, "https://h.test/", series="abc")
    assert known.previous(edition).year == 2025
    assert known.previous(replace(edition, year=2023)) is None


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

    previous = PastEvidence("abc", 2026, EvidencePaths(old_root, [under(old_root, old)]))
    assert carried_over(previous, root, 2027) == [under(root, new)]


def test_a_run_knows_only_the_walks_stored_before_it_began(database, read):
    night = Nights(database, read)

    def visit(name, **options):
        return replace(night.look(home(DATES), **options), walk=EvidencePaths(name, []))

    def known_to(run):
        return [past.walk.root for past in database.run(evidence_paths.known_to, run)]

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
    assert database.run(evidence_paths.known_to, None)[0].walk == EvidencePaths("last", [])


def test_the_next_crawl_tries_the_path_that_led_to_last_years_dates(confcrawl, serve):
    series = serve(
        {
            "/2026/": home("<a href=p26>Deadlines</a>" + PROSE, "ABC 2026", "June 23-26, 2026"),
            "/2026/p26": page(DATES.replace("2026", "2025").replace("2027", "2026"), "ABC 2026"),
            "/2027/": home(PROSE),
        }
    )
    confcrawl.add(*(("ABC", year, f"{series.url}/{year}/") for year in (2026, 2027)))
    confcrawl.crawl("-s", "CONCURRENT_SITES=1")
    assert "/2027/p27" not in series.paths

    series.pages["/2027/"] += "<p>Welcome"
    assert confcrawl.crawl()["visits/unchanged"] == 1
    assert "/2027/p27" in series.paths
    visit = confcrawl.visits(2)["abc-2027"]
    assert (visit["outcome"], visit["detail"]) == ("read", "")

    series.pages["/2027/p27"] = page(DATES)
    assert confcrawl.crawl()["visits/unchanged"] == 1
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT
