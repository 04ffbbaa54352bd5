"""The public pages, served and as a static site."""

import re
from urllib.parse import unquote, urlsplit

import feedparser
import lxml.html
import pytest
import vobject
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.web import Site
from tests.web.conftest import MARKUP, ODD_ID

pytestmark = pytest.mark.xdist_group("shelf")


def titles(page):
    return page.locator(".entry h2")


def summaries(text):
    return sorted(event.summary.value for event in vobject.readOne(text).vevent_list)


def test_a_researcher_finds_filters_and_subscribes(shelf, browser):
    browser.goto(shelf.url)
    # EAST's deadline is today, but has passed in its own zone.
    expect(titles(browser)).to_have_text(["LINGO 2027", "KEYS 2027", f"{MARKUP} 2027"])
    lingo, keys, odd = browser.locator(".entry").all()
    for words in (
        "40 days",
        "Fri 11 Dec 2026 23:59 AoE",
        "Sat 12 Dec, 20:59 your time (Tokyo)",
        "extended from 4 Dec 2026",
        "confirmed 3 hours ago",
    ):
        expect(lingo).to_contain_text(words)
    expect(keys).to_contain_text(re.compile(r"round 2 of 2\s+Fri 15 Jan 2027\s+no time stated"))
    expect(keys).not_to_contain_text("your time")
    expect(odd).to_contain_text("not confirmed by its site")
    expect(browser.locator(".timeline a text")).to_contain_text(["LINGO", "KEYS"])

    browser.get_by_role("searchbox", name="Search").fill("language models")
    browser.keyboard.press("Enter")
    expect(titles(browser)).to_have_text(["LINGO 2027", "KEYS 2027"])
    expect(browser.locator(".snippet").last.locator("mark")).to_have_text(["language", "models"])

    browser.get_by_role("link", name="Upcoming").click()
    browser.get_by_text("Topics", exact=True).click()
    browser.get_by_placeholder("Find a topic").fill("natural lang")
    browser.locator(".options a:visible").first.click()
    expect(titles(browser)).to_have_text(["LINGO 2027"])
    assert "topic=Natural+Language+Processing" in browser.url

    browser.get_by_text("Subscribe").click()
    calendar, atom = (
        browser.get_by_label(f"{name} address").input_value() for name in ("Calendar", "Atom feed")
    )
    assert {title.partition(":")[0] for title in summaries(shelf.get(calendar).text)} == {"LINGO 2027"}
    feed = feedparser.parse(shelf.get(atom).text)
    assert {link.rel: link.href for link in feed.feed.links} == {"self": atom, "alternate": browser.url}
    extension, call = (entry.title for entry in feed.entries)
    assert extension == "LINGO 2027: paper extended, 2026-12-04 -> 2026-12-11"
    assert call.startswith("LINGO 2027: new call")

    browser.keyboard.press("Escape")
    titles(browser).get_by_role("link").click()
    paper = browser.locator(".dated").first
    expect(paper.locator("blockquote")).to_contain_text(f"December 11, 2026, 23:59 AoE {MARKUP}")
    expect(paper.locator("svg rect.chosen title")).to_have_text("2026-12-11")
    expect(paper.locator("blockquote del")).to_have_text("December 4, 2026")
    expect(paper.locator("svg")).to_be_visible()
    expect(browser.locator(".track summary")).to_contain_text("20 Mar 2027")
    expect(browser.locator(".history li").first).to_contain_text("extended 4 Dec 2026 11 Dec 2026")
    browser.locator(".series").get_by_role("link", name="2026").click()
    expect(browser.locator("h1")).to_have_text("LINGO 2026")

    browser.goto(shelf.url)
    browser.locator(".chip.tag", has_text=MARKUP).click()
    titles(browser).get_by_role("link").click()
    expect(browser.locator("h1")).to_have_text(f"{MARKUP} 2027")
    assert unquote(browser.url).endswith(ODD_ID)


def test_a_forecast_is_called_an_estimate(shelf):
    (forecast,) = shelf.get("/editions/siglog-2026").html.find_class("forecast")
    assert re.search(r"Forecast for 2027.*Mar 2027.*Not announced", forecast.text_content(), re.DOTALL)
    assert not shelf.get("/editions/lingo-2027").html.find_class("forecast")


def test_the_static_site_is_whole_and_works_in_a_folder(shelf, browser, tmp_path):
    folder = tmp_path / "site"
    shelf.program("export", "--format", "html", "-o", folder)
    for path in folder.rglob("*.html"):
        page = lxml.html.fromstring(path.read_text())
        assert page.xpath("//meta[@http-equiv='Content-Security-Policy']")
        assert not page.xpath("//*[@onerror] | //form[@method='post']")
        for *_, link, _ in page.iterlinks():
            if not link.startswith(("http://127.0.0.1:", "#")):
                assert (path.parent / urlsplit(link).path).is_file(), (path, link)
    assert summaries((folder / "tags/security.ics").read_text()) == [
        "KEYS 2027",
        "KEYS 2027: notification (round 2)",
        "KEYS 2027: paper deadline (round 2)",
    ]

    def file(path):
        wanted = folder / urlsplit(path).path.removeprefix("/deadlines/")
        return wanted.read_bytes() if wanted.is_file() else ""

    site = Site({None: file})
    try:
        browser.goto(f"{site.url}/deadlines/index.html")
        browser.locator(".chip", has_text="Security").click()
        expect(titles(browser)).to_have_text(["KEYS 2027"])
        browser.get_by_text("Subscribe").click()
        expect(browser.get_by_label("Calendar address")).to_have_value(
            f"{site.url}/deadlines/tags/security.ics"
        )
        browser.goto(f"{site.url}/deadlines/index.html")
        browser.get_by_role("searchbox", name="Search").fill("theory zurich siglog'26")
        browser.keyboard.press("Enter")
        expect(titles(browser)).to_have_text(["SIGLOG 2026"])
    finally:
        site.stop()


def test_an_export_replaces_only_its_own_files(shelf, tmp_path):
    def export(folder, status=0):
        return shelf.program("export", "--format", "html", "-o", folder, status=status).stderr

    (tmp_path / "index.html").write_text("mine")
    assert "that confcrawl did not write" in export(tmp_path, status=2)
    assert "Name a folder" in export(tmp_path / "index.html", status=2)
    folder = tmp_path / "site"
    export(folder)
    for name in ("CNAME", "editions/gone.html"):
        (folder / name).write_text("text")
    with (folder / ".confcrawl-files").open("a") as manifest:
        manifest.write("editions/gone.html\n../index.html\n")
    export(folder)
    assert (folder / "CNAME").exists()
    assert not (folder / "editions/gone.html").exists()
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_day_with_a_zone_but_no_time_ends_when_it_does_there(confcrawl, browser):
    rows = ("WEST,2027,https://w.test/,2026-12-29 AoE", "EAST,2027,https://e.test/,2026-12-29 JST")
    (confcrawl.folder / "days.csv").write_text("\n".join(["acronym,year,url,paper", *rows]))
    confcrawl("import", "days.csv")
    confcrawl.env["CONFCRAWL_NOW"] = "2026-12-29T22:00:00Z"  # 07:00 on the 30th in Tokyo
    with Server(confcrawl) as server:
        browser.goto(server.url)
        expect(titles(browser)).to_have_text(["WEST 2027"])
        expect(browser.locator("main")).to_contain_text(re.compile(r"13h 5\dm"))
        expect(browser.locator("main")).to_contain_text("AoE, end of day assumed")
    assert "DTSTART:20261230T115959Z" in confcrawl("export", "--format", "ics").stdout
