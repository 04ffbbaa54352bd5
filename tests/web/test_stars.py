"""Starring, subscribing and searching, served and as a static site."""

from datetime import UTC, date, datetime
from urllib.parse import urlsplit
from xml.etree import ElementTree

import feedparser
import pytest
import vobject
from playwright.sync_api import expect

from tests.support.server import Server

TABLE = """acronym,year,url,abstract,paper,place,name,core
SIGQUILL,2027,https://quill.test/2027/,2026-11-10 23:59 AoE,2026-11-17 23:59 AoE,"Austin, TX, USA",Symposium on Writing,A*
KEYS,2027,https://keys.test/2027/,,2027-01-15,"Denver, United States",Conference on Applied Cryptography,A
MOSS,2026,https://moss.test/2026/,,2026-02-01,"Oslo, Norway",Workshop on Mosses,B
LATE,2026,https://late.test/2026/,,2025-09-01,"Kyoto, Japan",,
"""


@pytest.fixture
def program(confcrawl):
    (confcrawl.folder / "table.csv").write_text(TABLE)
    confcrawl("import", "table.csv")
    return confcrawl


def titles(page):
    return page.locator(".entry h2")


def entries(text):
    events = getattr(vobject.readOne(text), "vevent_list", [])
    return {
        each.summary.value: (each.uid.value, int(each.sequence.value), each.dtstart.value) for each in events
    }


def search(page, words):
    page.get_by_role("searchbox", name="Search").fill(words)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_stars_give_one_calendar_that_updates_in_place_and_follows_the_series(program, browser):
    with Server(program) as server:
        browser.goto(server.url)
        browser.get_by_role("button", name="Star KEYS").click()
        browser.goto(f"{server.url}/editions/moss-2026")
        browser.get_by_role("button", name="Star MOSS").click()
        browser.goto(server.url)
        expect(browser.get_by_role("button", name="Star KEYS")).to_have_attribute("aria-pressed", "true")
        browser.get_by_role("link", name="Starred 2").click()
        expect(titles(browser)).to_have_text(["KEYS 2027", "MOSS 2026"])
        expect(browser.locator(".entry").last).to_contain_text("no call yet")
        expect(browser.locator(".entry").last).to_contain_text("Expected 20 Dec 2026 – 14 Mar 2027")
        shared = browser.url
        browser.get_by_text("Subscribe", exact=True).click()
        browser.get_by_label("Which dates").select_option("deadlines")
        calendar, atom = (
            browser.get_by_label(f"{name} address").input_value() for name in ("Calendar", "Atom feed")
        )
        assert "steps=deadlines" in calendar
        uid, sequence, _ = entries(server.get(calendar).text)["KEYS 2027: paper deadline"]

        program("set", "KEYS", "paper", "2027-01-22")
        (program.folder / "more.csv").write_text(
            "acronym,year,url,paper\nMOSS,2027,https://moss.test/2027/,2027-02-02\n"
        )
        program("import", "more.csv")
        found = entries(server.get(calendar).text)
        assert found["KEYS 2027: paper deadline"] == (uid, sequence + 1, date(2027, 1, 22))
        assert sorted(found) == [
            f"{name}: paper deadline" for name in ("KEYS 2027", "MOSS 2026", "MOSS 2027")
        ]
        news = [each.title for each in feedparser.parse(server.get(atom).text).entries]
        assert "MOSS 2027: new call, paper deadline 2027-02-02" in news

        program("remove", "KEYS", "moss-2026")
        assert list(entries(server.get(calendar).text)) == ["MOSS 2027: paper deadline"]

        # Someone else opens the same address.
        browser.evaluate("localStorage.clear()")
        browser.goto(shared)
        browser.get_by_role("button", name="Star them all").click()
        with browser.expect_navigation():
            browser.get_by_role("button", name="Star MOSS").click()
        assert "moss" not in browser.url


def test_a_subscription_survives_a_name_that_has_gone_but_not_a_typo(program):
    program("remove", "MOSS")
    with Server(program) as server:
        assert (
            len(entries(server.get("/calendar.ics?conference=KEYS&conference=MOSS&conference=NEVER").text))
            == 1
        )
        assert not entries(server.get("/calendar.ics?conference=MOSS").text)
        assert server.get("/calendar.ics?conference=KYES").status == 400
        assert server.get("/changes.atom?series=kyes-2027").status == 400


def test_served_lists_filter_and_search_as_readers_expect(program):
    with Server(program) as server:
        for query, expected in {
            "q=USA": ["keys-2027", "sigquill-2027"],
            "q=united+states+writing": ["sigquill-2027"],
            "q=crypto": ["keys-2027"],
            "q=quill+deadline": ["sigquill-2027"],
            "rank=A&where=North+America": ["keys-2027"],
        }.items():
            assert sorted(server.ids(f"/api/editions?{query}")) == expected, query
        assert "Was expected 20 Jul – 12 Oct 2026" in server.get("/?q=late").words
        assert "That time has passed, and no call has been seen" in server.get("/editions/late-2026").words


@pytest.fixture
def static_site(program, serve, tmp_path):
    program("export", "--format", "html", "-o", tmp_path / "site")

    def file(path):
        wanted = tmp_path / "site" / urlsplit(path).path.lstrip("/")
        return wanted.read_bytes() if wanted.is_file() else ""

    return serve({None: file}).url


def test_the_static_site_has_stars_and_one_calendar_to_download(static_site, browser):
    browser.clock.set_fixed_time(datetime(2026, 11, 2, tzinfo=UTC))
    browser.goto(f"{static_site}/all.html")
    for name in ("MOSS", "KEYS"):
        browser.get_by_role("button", name=f"Star {name}").click()
    browser.goto(f"{static_site}/editions/keys-2027.html")
    expect(browser.get_by_role("button", name="Star KEYS")).to_have_attribute("aria-pressed", "true")
    browser.goto(f"{static_site}/index.html")
    browser.get_by_role("link", name="Starred 2").click()
    expect(titles(browser)).to_have_text(["KEYS 2027", "MOSS 2026"])
    browser.get_by_text("Subscribe", exact=True).click()

    def download(name):
        with browser.expect_download() as started:
            browser.get_by_role("button", name=name).click()
        return started.value.path().read_bytes().decode()

    assert sorted(entries(download("Download one calendar"))) == [
        "KEYS 2027: paper deadline",
        "MOSS 2026: paper deadline",
    ]
    feeds = [each.get("xmlUrl") for each in ElementTree.fromstring(download("OPML")).iter("outline")]
    assert feeds == [f"{static_site}/editions/{key}.atom" for key in ("keys-2027", "moss-2026")]


def test_the_static_site_searches_and_moves_on_to_the_next_deadline(static_site, browser):
    browser.clock.set_fixed_time(datetime(2026, 11, 12, tzinfo=UTC))  # the abstract was due on the 10th
    browser.goto(f"{static_site}/index.html")
    first = browser.locator(".entry").first
    expect(first.locator(".left:visible")).to_have_text("6 days")
    expect(first.locator(".due:visible .step")).to_have_text("Paper")
    for words, expected in {
        "quill deadline": ["SIGQUILL 2027"],
        "USA": ["KEYS 2027", "SIGQUILL 2027"],
        "kyes": ["KEYS 2027"],
        "zebra": [],
    }.items():
        search(browser, words)
        expect(titles(browser)).to_have_text(expected)
    expect(browser.get_by_text("Nothing matches")).to_be_visible()


@pytest.mark.xdist_group("shelf")
def test_an_editions_page_opens_on_the_next_round_and_chips_can_be_tapped(shelf, browser):
    browser.set_viewport_size({"width": 390, "height": 800})
    browser.goto(f"{shelf.url}/editions/keys-2027")
    expect(browser.locator(".columns h2")).to_contain_text(["Round 2", "Closed rounds"])
    expect(browser.locator(".columns h2").first).to_contain_text("next")
    assert min(browser.locator(".chip").first.bounding_box()[side] for side in ("width", "height")) >= 44
