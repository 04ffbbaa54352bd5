"""Whole crawls of sites that link to self-hosted submission systems."""

from tests.support.pages import DATES, home
from tests.support.server import Server
from tests.support.systems import END_OF_4_DECEMBER_AOE, LOGIN, hotcrp_site, pretalx
from tests.support.web import Reply, redirect


def linking(url, dates=DATES):
    return home(f"{dates}<p><a href='{url}'>Submit your paper</a>")


def test_a_system_is_asked_although_the_site_is_unchanged_and_its_failing_changes_nothing(confcrawl, serve):
    system = serve(hotcrp_site(END_OF_4_DECEMBER_AOE), address="127.0.0.2")
    confcrawl.add(("ABC", 2027, serve({"/": linking(system.url)}, etags=True).url))
    confcrawl.crawl()
    with Server(confcrawl) as server:
        for shown in (server.get("/"), server.get("/editions/abc-2027")):
            assert "confirmed by HotCRP" in shown.words
            assert shown.html.xpath("//a[starts-with(., 'Submit')]/@href") == [f"{system.url}/"]

    system.pages["/deadlines"] = Reply("Sorry", 500)
    confcrawl.crawl()
    assert confcrawl.visits(2)["abc-2027"]["outcome"] == "read"
    assert (confcrawl.records("changes"), confcrawl.records("review")) == ([], [])

    system.pages, system.hits = hotcrp_site("2026-12-02T11:59:59Z"), []
    assert confcrawl.crawl()["visits/unchanged"] == 1
    assert system.paths == ["/deadlines"]
    with Server(confcrawl) as server:
        words = server.get("/editions/abc-2027").words
    assert "Paper submission: December 4, 2026" in words
    assert "Submission deadline: Wednesday 02 Dec 2026" in words
    assert confcrawl.directory()["abc-2027"]["disputed"] == ["paper"]


def test_only_an_open_and_permitted_system_of_this_edition_counts(confcrawl, serve):
    closing = pretalx("Submissions close on 2027-03-04 18:00 (Europe/Brussels), soon.")
    systems = {
        "own": {"/abc27/cfp": closing},
        "old": {"/abc27/cfp": closing.replace("ABC 2027", "ABC 2026")},
        "workshop": {"/abc27/cfp": closing.replace("ABC 2027", "Tiny Things Workshop at ABC 2027")},
        "login": {"/abc27/cfp": redirect("/login"), "/login": LOGIN},
        "robots": {"/abc27/cfp": closing, "/robots.txt": "User-agent: *\nDisallow: /"},
        "guarded": {"/abc27/cfp": closing},
    }
    servers = {
        name: serve(pages, address=f"127.0.0.{n}") for n, (name, pages) in enumerate(systems.items(), 3)
    }
    confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"] = "127.0.0.0/29"  # all but the last
    sites = [serve({"/": linking(f"{server.url}/abc27/cfp", dates="")}).url for server in servers.values()]
    records = {record["url"].rstrip("/"): record for record in confcrawl.records("extract", *sites)}
    assert [(records[url]["paper"], records[url]["submission_url"]) for url in sites] == [
        ("2027-03-04", f"{servers['own'].url}/abc27/cfp"),
        *[(None, None)] * 5,
    ]
    assert servers["robots"].paths == servers["guarded"].hits == []


def test_a_system_that_keeps_an_edition_waiting_holds_up_no_other_site(confcrawl, serve):
    other = serve({"/": home(DATES, name="XYZ 2027")}, address="127.0.0.3")
    was_visited = []

    def once_the_other_is_visited(_path):
        for _ in range(200):
            if other.paths or system.closing.wait(0.05):
                break
        was_visited.append(bool(other.paths))
        return LOGIN

    system = serve({"/": once_the_other_is_visited}, address="127.0.0.2")
    site = serve({"/": linking(system.url)})
    confcrawl("extract", site.url, other.url, "-s", "CONCURRENT_SITES=1")
    assert was_visited == [True]
    assert site.hits[0].began < other.hits[0].began


def test_a_system_is_asked_weekly_once_the_deadline_is_well_past_and_never_after_its_year(confcrawl, serve):
    system = serve({"/": Reply("Sorry", 403)}, address="127.0.0.2")
    confcrawl.add(("ABC", 2027, serve({"/": linking(system.url)}, etags=True).url))
    days = ("2027-01-01", "2027-01-02", "2027-01-09", "2028-01-09")
    assert [confcrawl.crawl("ABC:2027", at=f"{day}T02:00:00Z")["systems/asked"] for day in days] == [
        1,
        0,
        1,
        0,
    ]
