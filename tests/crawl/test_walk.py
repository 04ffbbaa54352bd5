"""Which pages a walk asks for, and how politely."""

from itertools import pairwise

import pytest

from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Edition
from confcrawl.navigation.scope import Scope
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page
from tests.support.web import Reply, redirect

PROSE = "<p>" + "We look forward to seeing you. " * 10


def links(**targets):
    return "".join(f"<p><a href='{path}.html'>{text}</a>" for path, text in targets.items())


def test_best_link_first_and_none_that_is_not_worth_it(confcrawl, serve):
    menu = links(a="Sponsors", b="Submission", c="Important Dates", d="Program Committee", cfp="More")
    around = "<p>All the deadlines are <a href=e.html>here</a>. <p><a href=cfp.pdf>Call for papers</a>"
    site = serve({"/": home(menu + around + PROSE)})
    confcrawl("extract", site.url)
    assert site.paths == ["/", "/c.html", "/cfp.html", "/b.html", "/e.html", "/cfp.pdf"]


def test_depth_and_page_budget(confcrawl, serve):
    chain = serve({f"/{n}.html": home(links(**{str(n + 1): "Important dates"})) for n in range(9)})
    wide = serve({"/": home(links(**{f"p{n}": "Important dates" for n in range(30)}))})
    confcrawl("extract", f"{chain.url}/0.html", wide.url, "-s", "SITE_MAX_PAGES=6")
    assert chain.paths == ["/0.html", "/1.html", "/2.html", "/3.html"]
    assert len(wide.paths) == 6


def test_other_years_and_conferences_on_a_shared_host_give_no_dates(confcrawl, serve):
    menu = (
        "<a href=/abc/2026/dates.html>Important dates</a> <a href=/xyz/>Call for papers</a> "
        "<a href=moved.html>Deadlines</a> <a href=gone.html>Key dates</a>"
    )
    site = serve(
        {
            "/abc/2027/": home(menu),
            "/abc/2027/moved.html": redirect("/xyz/dates.html"),
            "/abc/2027/gone.html": page("<script>location = '/xyz/'</script>"),
            **dict.fromkeys(("/abc/2026/dates.html", "/xyz/", "/xyz/dates.html"), page(DATES)),
        }
    )
    (record,) = confcrawl.records("extract", f"{site.url}/abc/2027/", "--acronym", "ABC", "--year", 2027)
    assert days_of(record) == USUAL_EVENT
    assert not {"/xyz/", "/abc/2026/dates.html"} & set(site.paths)


@pytest.mark.parametrize(
    ("entry", "url", "inside"),
    [
        ("https://h.test/abc/2027/", "http://www.h.test/abc/2027/cfp", True),
        ("https://h.test/abc/2027/", "https://h.test/abc/", False),
        ("https://h.test/abc/2027", "https://h.test/abc/2027-old/", False),
        ("https://h.test/abc27/calls/papers.html", "https://h.test/abc27/dates.html", True),
        ("https://h.test/abc27/", "https://h.test/abc26/", False),
        ("https://h.test/home/abc-2027", "https://h.test/dates/abc-2027", True),
        ("https://h.test/home/abc-2027", "https://h.test/dates/xyz-2027", False),
        ("https://h.test/view/our-event/home", "https://h.test/view/our-event/dates", True),
        ("https://h.test/view/our-event/home", "https://h.test/view/their-event/dates", False),
        ("https://abc2027.test/en/welcome/", "https://abc2027.test/dates", True),
        ("https://abc.test/", "https://abc.test/2026/dates", False),
        ("https://abc.test/", "https://abc.test/?year=2026", False),
        ("https://abc.test/", "https://abc.test/2026/11/deadline-extended/", True),
        ("https://abc.test/", "https://2027.abc.test/", True),
        ("https://abc.test/", "https://social.test/abc2027", False),
        ("https://abc.test/", "https://abc.test/?page_id=2019", True),
        ("https://h.test/event/1412/page/35-abc-2027", "https://h.test/event/1412/abstracts/", True),
        ("https://h.test/event/1412/page/35-venue", "https://h.test/event/1413/abstracts/", False),
        ("https://2027.abc.test/track/abc-2027-papers", "https://2027.abc.test/dates", True),
        ("https://2027.big.test/track/abc-2027-papers", "https://2027.big.test/dates", False),
        (f"https://h.test/ABC-2027-{'a1' * 16}", f"https://h.test/Dates-{'b2019c2e' * 4}", True),
        (f"https://h.test/ABC-2027-{'a1' * 16}", f"https://h.test/ABC-2026-{'b2' * 16}", False),
        ("https://h.test/group?id=ABC/2027/Main", "https://h.test/group?id=ABC/2027/Main/Call", True),
        ("https://h.test/group?id=ABC/2027/Main", "https://h.test/group?id=XYZ/2027/Main", False),
        ("https://h.test/group?id=ABC/2027/Main", "https://h.test/group?id=ABC/2027/Workshop/X", False),
        ("https://abc.test:2026/", "https://abc.test:2026/dates", True),
    ],
)
def test_scope(entry, url, inside):
    assert Scope(Edition("id", "ABC", 2027, entry), entry, vocabulary.load()).holds(url) is inside


def test_by_default_one_request_at_a_time_and_a_second_apart(confcrawl, serve):
    (confcrawl.home / "settings.toml").write_text('CONTACT = "mailto:lab@example.org"')
    pages = {
        "/a/": home(links(dates="Dates") + "<link rel=stylesheet href=s.css>"),
        "/a/dates.html": page(DATES),
    }
    site = serve(pages | {"/b/": Reply(home(DATES), delay=1.5)})
    confcrawl("extract", f"{site.url}/a/", f"{site.url}/b/")

    hits = [hit for hit in site.hits if hit.path != "/a/s.css"]
    assert sorted(hit.path for hit in hits) == ["/a/", "/a/dates.html", "/b/", "/robots.txt"]
    for earlier, later in pairwise(hits):
        assert later.began >= earlier.ended + 1
    agents = {hit.headers["User-Agent"] for hit in site.hits}
    assert len(site.hits) == 5
    assert [agent.partition(" ")[2] for agent in agents] == [
        "(conference deadline checker; +mailto:lab@example.org)"
    ]


def test_robots_txt_covers_links_redirects_frames_and_forwards(confcrawl, serve):
    body = (
        "<a href=/no/1>Important dates</a> <a href=hop>Deadlines</a> <iframe src=/no/2></iframe>"
        f"<a href=forward>Call for papers</a>{DATES}"
    )
    forward = page("", head="<meta http-equiv=refresh content='0;url=/no/4'>")
    rules = "User-agent: confcrawl\nDisallow: /no/"
    site = serve({"/robots.txt": rules, "/": home(body), "/hop": redirect("/no/3"), "/forward": forward})
    closed = serve({"/robots.txt": "User-agent: *\nDisallow: /", "/": home(DATES)})
    unsure = serve({"/robots.txt": Reply(status=503), "/": home(DATES)})
    confcrawl.add(
        ("ABC", 2027, site.url), ("A", 2027, closed.url), ("B", 2027, closed.url), ("C", 2027, unsure.url)
    )
    summary = confcrawl("crawl").stderr

    assert sorted(site.paths) == ["/", "/forward", "/hop"]
    assert closed.paths == unsure.paths == []
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT
    assert "a-2027: blocked (robots.txt forbids it)" in summary
    assert "b-2027: blocked (robots.txt forbids it)" in summary
    assert "c-2027: unreachable (HTTP 503 Service Unavailable for robots.txt)" in summary


def test_many_sites_share_a_few_reused_tabs(confcrawl, serve):
    sites = [serve({"/": home(DATES)}, address=f"127.0.0.{n}") for n in range(1, 13)]
    log = confcrawl("extract", *(site.url for site in sites), "-s", "BROWSER_TABS=2", "-L", "INFO").stderr
    assert "'layout/pages': 12," in log
    assert "'playwright/page_count': 2," in log


def test_a_frame_from_another_host_is_read_where_the_site_itself_gives_no_deadline(confcrawl, serve):
    builder = serve({"/html/1.html": page(DATES), "/html/2.html": page(DATES)}, address="127.0.0.2")
    frames = "".join(
        f"<iframe src={builder.url}{path}></iframe>" for path in ("/maps", "/gone", "/html/1.html")
    )
    embedding = serve({"/": home(frames)})
    complete = serve({"/": home(f"{DATES}<iframe src={builder.url}/html/2.html></iframe>")})
    confcrawl.add(("ABC", 2027, embedding.url), ("ABC", 2027, complete.url))
    for night in ("2026-11-01T02:00:00Z", "2026-11-02T02:00:00Z"):
        confcrawl.crawl(at=night)
        assert [record["paper"] for record in confcrawl.directory().values()] == [USUAL["paper"]] * 2
    assert set(builder.paths) == {"/gone", "/html/1.html"}
