"""Putting mistakes right on the pages, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.nights import Nights
from tests.support.pages import DATES, days_of, home
from tests.support.server import Server

TIMED = DATES.replace("4, 2026", "4, 2026, 23:59 AoE")


class Maintainer:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        browser.goto(f"{server.url}/manage")
        browser.get_by_label("Token").fill(server.token)
        self.press("Sign in")

    def go(self, path):
        self.browser.goto(self.server.url + path)

    def edit(self):
        self.go("/manage/editions/abc-2027")

    def box(self, label):
        return self.browser.get_by_label(label, exact=True).first

    def press(self, name):
        self.browser.get_by_role("button", name=name).first.click()

    def is_told(self, text, role="status"):
        expect(self.browser.get_by_role(role)).to_contain_text(text)


@pytest.fixture
def night(database, read):
    night = Nights(database, read)
    night(home(TIMED))
    return night


@pytest.fixture(scope="module")
def layouts(read):
    """Rendered ahead, since the reader's browser cannot run beside the maintainer's."""
    return {"same": read.layout(home(TIMED)), "moved": read.layout(home(TIMED, days="July 5-8, 2027"))}


@pytest.fixture
def maintainer(confcrawl, browser):
    with Server(confcrawl) as server:
        yield Maintainer(browser, server)


def test_a_typed_day_keeps_the_time_and_zone_and_a_deleted_time_is_gone(night, maintainer):
    for typed, instant in (("2026-12-11", "2026-12-12T11:59:00Z"), ("11 Dec 2026", None)):
        maintainer.edit()
        maintainer.box("Paper").fill(typed)
        maintainer.press("Save")
        maintainer.is_told("Saved 1 edit")
        assert (night.record["paper"], night.record["paper_instant"]) == ("2026-12-11", instant)


def test_an_unticked_lock_is_kept(night, maintainer):
    maintainer.edit()
    maintainer.box("Paper").fill("2026-12-11")
    maintainer.box("Lock paper").uncheck()
    maintainer.press("Save")
    maintainer.is_told("Saved 1 edit")
    assert (night.record["paper"], night.record["evidence"]["paper"]["locked"]) == ("2026-12-11", False)


def test_a_note_is_kept_or_refused(night, maintainer):
    maintainer.edit()
    maintainer.box("How you know").fill("Mail from the chair")
    maintainer.press("Save")
    maintainer.is_told("A note goes with a value", "alert")
    maintainer.box("Lock paper").check()
    maintainer.box("Camera-ready").fill("")
    maintainer.press("Save")
    maintainer.is_told("Saved 2 edits")
    assert night.record["evidence"]["paper"]["quote"] == "Mail from the chair"
    assert night.record["paper_instant"]
    expect(maintainer.browser.locator(".history")).to_contain_text(
        re.compile("removed.*Mail from the chair", re.S)
    )


def test_a_double_click_saves_once(night, maintainer):
    maintainer.edit()
    maintainer.box("Paper").fill("2026-12-11")
    # The first click's request is on its way when the second is made.
    maintainer.browser.evaluate(
        "async () => { const form = document.forms[1];"
        " await fetch(form.action, {method: 'POST', body: new URLSearchParams(new FormData(form)), redirect: 'manual'}) }"
    )
    maintainer.browser.get_by_role("button", name="Save").dblclick()
    maintainer.is_told("Saved 1 edit")
    assert night.changes() == [("paper", "set", "2026-12-04", "2026-12-11")]


def test_unlocking_hands_back_a_rejected_date(confcrawl, layouts, night, maintainer):
    confcrawl("set", "abc-2027", "paper", "2026-12-07")
    night(layouts["same"])
    night.settle("rejected")
    maintainer.edit()
    maintainer.box("Lock paper").uncheck()
    maintainer.press("Save")
    maintainer.is_told("Saved 1 edit")
    night(layouts["same"])
    assert night.record["paper"] == "2026-12-04"


def test_the_acronym_tags_and_url_can_be_corrected(confcrawl, night, maintainer):
    maintainer.edit()
    for label, text in (("Acronym", "ABCD"), ("Tags", "lab, DB"), ("Site", "https://abcd.test/")):
        maintainer.box(label).fill(text)
    maintainer.press("Save")
    maintainer.is_told(re.compile("Saved 3 edits.*Dropped 6 values", re.S))
    record = confcrawl.directory()["abc-2027"]
    assert (record["acronym"], record["tags"], days_of(record)) == ("ABCD", ["DB", "lab"], {})
    maintainer.browser.locator(".history summary").first.click()
    expect(maintainer.browser.locator(".history")).to_contain_text("https://abcd.test/")


def test_an_edition_is_removed_and_brought_back(confcrawl, night, maintainer):
    before = confcrawl.directory()
    maintainer.edit()
    maintainer.browser.get_by_role("link", name="Remove from the directory").click()
    maintainer.press("Remove this edition")
    maintainer.is_told("Removed 1 edition")
    assert (confcrawl.directory(), maintainer.server.get("/editions/abc-2027").status) == ({}, 404)
    maintainer.press("Bring back")
    maintainer.is_told("back in the directory")
    assert confcrawl.directory() == before


def test_a_moved_event_is_settled_at_once(layouts, night, maintainer):
    night(layouts["moved"], min_confidence=1)
    maintainer.go("/manage")
    expect(maintainer.browser.locator(".case .when b")).to_have_text(["23–26 Jun 2027", "5–8 Jul 2027"])
    maintainer.press("Accept")
    expect(maintainer.browser.get_by_text("Nothing to review")).to_be_visible()
    assert (night.record["start"], night.record["end"]) == ("2027-07-05", "2027-07-08")


def test_a_recrawl_shows_what_changed_which_can_be_undone(confcrawl, serve, maintainer):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl.crawl()
    site.pages["/"] = home(DATES.replace("December 4", "December 11"))
    maintainer.go("/editions/abc-2027")
    maintainer.press("Recrawl")
    expect(maintainer.browser.locator(".visit")).to_contain_text("Paper extended 4 Dec 2026 11 Dec 2026")
    expect(maintainer.browser.locator("main")).not_to_contain_text("confcrawl changes")
    maintainer.press("Undo")
    maintainer.is_told("Undid 1 change")
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-04"


def test_adding_warns_of_a_listed_url_a_twin_and_a_wrong_year(confcrawl, serve, night, maintainer):
    site = serve({"/": home(DATES, "XYZ 2027")})
    confcrawl.add(("OLD", 2026, f"{site.url}/"))
    maintainer.go("/manage/add")
    maintainer.browser.get_by_label("URL").fill(f"{site.url}/")
    maintainer.press("Read it")
    warnings = maintainer.browser.locator(".notice.warn")
    expect(warnings).to_contain_text(["may be this very edition: ABC 2027", "already listed, for OLD 2026"])
    maintainer.box("Year").fill("2028")
    maintainer.press("Save")
    expect(warnings.last).to_have_text("The year is 2028, but its first day is in 2027.")
    assert "xyz-2028" not in confcrawl.directory()
    maintainer.press("Save")
    maintainer.is_told("XYZ 2028 is in the directory")


def test_after_signing_out_a_copy_of_the_cookie_is_worthless(night, maintainer):
    server, (cookie,) = maintainer.server, maintainer.browser.context.cookies()
    server.cookie = f"{cookie['name']}={cookie['value']}"
    form = server.form("/manage/editions/abc-2027")
    maintainer.press("Sign out")
    expect(maintainer.browser.get_by_role("link", name="Maintainer")).to_be_visible()
    assert server.get("/manage").status == 401
    assert server.post("/manage/editions/abc-2027", form | {"place": "Capri"}).status == 401


def test_a_further_step_can_be_added(night, maintainer):
    maintainer.edit()
    maintainer.browser.get_by_text("Add a further step").click()
    maintainer.box("Rebuttal ends").fill("2027-02-12")
    maintainer.press("Save")
    maintainer.is_told("Saved 1 edit.")
    assert [each["date"] for each in night.record["deadlines"] if each["step"] == "rebuttal"] == [
        "2027-02-12"
    ]
