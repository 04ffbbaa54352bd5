"""The order of a walk over pages that Chromium has rendered."""

import asyncio

import pytest
from msgspec.structs import replace

from confcrawl.crawl.walk import Budget, SiteWalk
from confcrawl.download.failures import status_error
from confcrawl.model.edition import Edition
from confcrawl.model.evidence_paths import EvidencePaths, PastEvidence
from tests.support.pages import DATES, home, page
from tests.support.reader import ORIGIN

PROSE = "<p>" + "We look forward to seeing you. " * 10


def menu(links):
    return PROSE + "".join(f"<p><a href={path}>{text}</a>" for path, text in links.items())


def last_year(path):
    return PastEvidence("abc", 2026, EvidencePaths("https://old.test/", [f"https://old.test{path}"]))


class Site:
    """`pages` maps a path, or None for any other, to its HTML, a status, or the path that it redirects to."""

    def __init__(self, read, pages):
        self._pages = {
            path: read.layout(answer, path or "/") if str(answer).startswith("<") else answer
            for path, answer in pages.items()
        }

    async def _fetch(self, url, _):
        self.asked.append(path := url.removeprefix(ORIGIN))
        answer = self._pages.get(path, self._pages.get(None, 404))
        if isinstance(answer, int):
            raise status_error(answer)
        return self._pages[answer] if isinstance(answer, str) else replace(answer, url=url)

    def walk(self, previous=None, pages=8, evidence=(), asked_as=None):
        """Returns the paths of the pages that extraction would be given."""
        self.asked = []
        edition = Edition("abc-2027", "ABC", 2027, f"{ORIGIN}/", series="abc")
        walk = SiteWalk(edition, self._fetch, Budget(pages, 3, 2), previous)
        self.item = asyncio.run(walk.run([ORIGIN + path for path in evidence], asked_as))
        return [each.url.removeprefix(ORIGIN) for each in self.item.pages]


@pytest.fixture
def site(read):
    pages = {
        "/": home(menu({"/a": "Venue", "/b": "Submission", "/c": "Important dates", "/d": "Almanac"})),
        "/a": page("Naples"),
        "/b": page(menu({"/old": "Research track"})),
        "/c": page("To follow"),
        "/d": page("Tides"),
        "/old": "/e",
        "/e": page(DATES),
    }
    return Site(read, pages)


def test_the_best_link_goes_first_and_one_with_no_telling_word_is_left(site):
    site.walk()
    assert site.asked == ["/", "/c", "/b", "/old", "/a"]


def test_evidence_pages_are_fetched_first_and_once_and_read_in_their_usual_place(site):
    usual = site.walk()
    assert site.walk(evidence=["/e", "/a"], asked_as={f"{ORIGIN}/e": f"{ORIGIN}/old"}) == usual
    assert site.asked == ["/", "/a", "/old", "/c", "/b"]
    assert site.walk(evidence=["/e"], pages=2) == ["/", "/c", "/e"]


def test_a_failing_evidence_page_is_one_failure(read):
    site = Site(read, {"/": home(menu({"/a": "Dates"})), "/a": 500})
    site.walk(evidence=["/a"])
    assert site.asked == ["/", "/a"]
    assert [failure.url for failure in site.item.failures] == [f"{ORIGIN}/a"]


def test_one_folder_cannot_use_up_the_budget(read):
    posts = {f"/news/{n}/": "Deadline extended" for n in range(20)}
    site = Site(read, {"/": home(menu(posts | {"/guide/a": "Authors", "/b": "Submission"}))})
    site.walk()
    assert site.asked == ["/", *list(posts)[:4], "/b", "/guide/a", "/news/4/"]


def test_last_years_path_goes_first_whatever_its_link_is_called(site):
    assert site.walk(last_year("/d"), pages=2) == ["/", "/d"]


def test_an_unlinked_path_is_read_if_it_is_plainly_this_editions(read):
    site = Site(read, {"/": home(PROSE), "/when.html": page(DATES)})
    assert site.walk(last_year("/when.html")) == ["/", "/when.html"]
    assert site.walk(last_year("/when.html"), evidence=["/when.html"]) == ["/", "/when.html"]
    assert site.asked == ["/", "/when.html"]


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param({}, id="missing"),
        pytest.param({"/when.html": 500}, id="failing"),
        pytest.param({None: page(DATES)}, id="catch-all"),
        pytest.param({"/when.html": "/other", "/other": page(DATES)}, id="redirected"),
        pytest.param({"/when.html": page(DATES, "XYZ 2027")}, id="another conference"),
        pytest.param({"/when.html": page(f"<p>Submit to ABC 2026{DATES}")}, id="left over"),
        pytest.param({"/when.html": page("<p>Paper deadline: December 4")}, id="no year"),
        pytest.param({"/": home(PROSE + DATES), "/when.html": page(DATES.replace("4,", "1,"))}, id="draft"),
    ],
)
def test_any_other_answer_to_an_unlinked_path_leaves_no_trace(read, pages):
    site = Site(read, {"/": home(PROSE)} | pages)
    assert site.walk(last_year("/when.html")) == ["/"]
    assert (site.item.failures, site.item.detail) == ([], "")
