"""The maintainer's pages, and what keeps others out of them."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from confcrawl.discovery.finds import Find, HoldReason
from confcrawl.store.writing import finds
from confcrawl.web.manage import adding, correcting, reviewing, runs
from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home
from tests.support.program import wait_until
from tests.support.server import Server
from tests.support.web import STALL, Reply

EDIT = "/manage/editions/abc-2027"


@pytest.fixture
def server(confcrawl):
    with Server(confcrawl) as running:
        yield running


@pytest.fixture
def night(database, read):
    """ABC 2027 has been read once."""
    nights = Nights(database, read)
    nights(home(DATES))
    return nights


@pytest.fixture
def button(browser):
    return lambda name: browser.get_by_role("button", name=name, exact=True)


def sign_in(browser, server, path):
    browser.goto(server.url + path)
    browser.get_by_label("Token").fill(server.token)
    browser.get_by_role("button", name="Sign in").click()


def test_signing_in_needs_the_token_and_signing_out_ends_it(server, browser, button):
    browser.goto(server.url)
    browser.get_by_role("link", name="add a conference").click()
    browser.get_by_label("Token").fill("a guess")
    button("Sign in").click()
    expect(browser.get_by_role("alert")).to_contain_text("not the maintainer's token")
    browser.get_by_label("Token").fill(server.token)
    button("Sign in").click()
    expect(browser.get_by_label("URL")).to_be_visible()
    button("Sign out").click()
    browser.goto(f"{server.url}/manage")
    expect(browser.locator("h1")).to_have_text("Sign in")


def test_a_conference_is_added_by_its_url_and_its_first_crawl_keeps_the_edits(
    confcrawl, serve, server, browser, button
):
    site = serve({"/": home("<a href=/dates>Important dates</a>"), "/dates": Reply(home(DATES), delay=1.5)})
    sign_in(browser, server, "/manage/add")
    browser.get_by_label("URL").fill(f"{site.url}/")
    button("Read it").click()
    expect(browser.get_by_role("log")).to_contain_text(f"Read {site.url}/")
    expect(browser.get_by_label("Acronym")).to_have_value("ABC")
    expect(browser.get_by_label("Paper").first).to_have_value("2026-12-04")
    assert confcrawl.directory() == {}
    browser.get_by_label("Place").fill("Capri, Italy")
    browser.get_by_label("Camera-ready").first.fill("3/5")
    button("Save").click()
    expect(browser.locator(".fault")).to_contain_text("'3/5' is not a day")
    browser.get_by_label("Camera-ready").first.fill("")
    button("Save").click()
    expect(browser.get_by_role("status")).to_contain_text("ABC 2027 is in the directory")

    wait_until(lambda: [run["status"] for run in confcrawl.records("runs")] == ["finished"])
    record = confcrawl.directory()["abc-2027"]
    assert days_of(record) == {"paper": "2026-12-04", "notification": "2027-02-10"} | USUAL_EVENT
    assert (record["place"], record["evidence"]["place"]["locked"]) == ("Capri, Italy", True)
    assert confcrawl.records("review") == []


def test_a_recrawl_leaves_locked_values_for_review_by_keyboard(confcrawl, serve, server, browser, button):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl.crawl()
    sign_in(browser, server, EDIT)
    browser.get_by_label("Lock paper").first.check()
    browser.get_by_label("Notification", exact=True).first.fill("12 Feb 2027")
    expect(browser.get_by_label("Lock notification").first).to_be_checked()
    button("Save").click()
    expect(browser.get_by_role("status")).to_contain_text("Saved 2 edits")
    expect(browser.locator(".dated").first).to_contain_text(
        re.compile("Paper submission: December 4.*locked", re.S)
    )

    site.pages["/"] = home(DATES.replace("December 4", "December 18"))
    button("Recrawl").click()
    expect(browser.get_by_text("The crawl is done")).to_be_visible()
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-04"

    browser.get_by_role("navigation").get_by_role("link", name="Review").click()
    expect(browser.locator(".case")).to_have_count(2)
    paper, notification = browser.locator(".case").all()
    expect(paper.locator("blockquote")).to_contain_text(["December 4", "December 18"])
    expect(paper.locator("rect.chosen title")).to_have_text(["2026-12-04", "2026-12-18"])
    browser.keyboard.press("j")
    expect(notification).to_be_focused()
    browser.keyboard.press("r")
    expect(browser.get_by_role("status")).to_contain_text("notification stays 2027-02-12")
    expect(paper).to_be_focused()
    browser.keyboard.press("a")
    expect(browser.get_by_text("Nothing to review")).to_be_visible()
    record = confcrawl.directory()["abc-2027"]
    assert (record["paper"], record["notification"]) == ("2026-12-18", "2027-02-12")


def test_the_pages_explain_a_date_and_list_the_runs(night, server, browser):
    sign_in(browser, server, "/manage/explain/abc-2027")
    expect(browser.locator("rect.chosen").first).to_have_css("fill", "rgb(181, 240, 199)")
    browser.goto(f"{server.url}/manage/runs")
    browser.get_by_role("link", name="Run 1").click()
    expect(browser.locator(".visit")).to_contain_text("ABC 2027 read")


def test_a_crawl_between_opening_and_saving_a_form_loses_nothing(night, server):
    server.sign_in()
    before, opened = server.get("/calendar.ics").headers["ETag"], server.form(EDIT)
    paper = next(name for name in opened if re.fullmatch(r"\d+\.paper", name))

    night(home(DATES.replace("December 4", "December 11")))
    assert "20261211" in server.get("/calendar.ics", If_None_Match=before).text
    assert server.post(EDIT, opened | {"place": "Capri"}).status == 303
    stale = server.post(EDIT, opened | {paper: "2026-12-05", "name": "Abacus"})
    assert (stale.status, "Meanwhile this has become 2026-12-11" in stale.words) == (400, True)
    assert days_of(night.record) == USUAL | USUAL_EVENT | {"paper": "2026-12-11"}
    assert (night.record["place"], night.record["name"]) == ("Capri", None)
    assert server.post(EDIT, dict(stale.html.forms[-1].form_values())).status == 303
    assert (night.record["paper"], night.record["name"]) == ("2026-12-05", "Abacus")
    assert server.ids("/api/editions?q=abacus+capri") == ["abc-2027"]
    assert server.ids("/api/editions?q=naples") == []


def test_the_form_adds_a_round_once_and_removes_and_unlocks_values(confcrawl, night, server):
    confcrawl("set", "abc-2027", "place", "Capri")
    server.sign_in()
    fields = server.form(EDIT) | {
        "new.abstract": "2026-11-10",
        "new.paper": "2026-11-17 23:59 AoE",
        "end": "",
    }
    del fields["lock.place"]
    assert "must begin with http" in server.post(EDIT, fields | {"url": "javascript:alert(1)"}).words
    server.post(EDIT, fields)
    first, second = night.record["rounds"]
    assert (first["abstract"], first["paper"], second["paper"]) == (
        "2026-11-10",
        "2026-11-17",
        "2026-12-04",
    )
    assert (night.record["end"], night.record["evidence"]["place"]["locked"]) == (None, False)

    assert "is there already" in server.post(EDIT, fields | {"form_id": "another tab"}).words


def test_a_form_sent_after_the_session_has_ended_is_saved_on_signing_in(confcrawl, night, server):
    confcrawl("set", "abc-2027", "paper", "2026-11-17 23:59 AoE")
    server.sign_in()
    fields = server.form(EDIT)
    fields = {
        name: text.removesuffix(" 23:59 AoE") if name[0].isdigit() else text for name, text in fields.items()
    }
    server.cookie = ""
    (again,) = server.post(EDIT, fields).html.forms
    assert night.record["paper_time"] == "23:59"
    assert server.post(again.action, dict(again.form_values()) | {"token": server.token}).status == 303
    assert (night.record["paper"], night.record["paper_time"], night.record["timezone"]) == (
        "2026-11-17",
        None,
        None,
    )


def test_an_accepted_find_is_crawled(confcrawl, database, serve, night, server):
    find = Find("XYZ", 2027, serve({"/": home(DATES, "XYZ 2027")}).url, "", "", doubt=HoldReason.NEW)
    database.run(finds.keep, find, 1, None, night.now)
    server.sign_in()
    fields = server.form(EDIT)
    (case,) = server.get("/manage").html.find_class("case")
    assert "XYZ 2027 · a new edition" in " ".join(case.text_content().split())
    assert server.post(case.forms[-1].action, fields).status == 303
    wait_until(lambda: confcrawl.directory()["xyz-2027"]["paper"])
    assert (
        "There is no held reading 99" in server.follow(server.post("/manage/review/99/accept", fields)).words
    )


@pytest.fixture
def public(confcrawl, night):
    """A server behind a proxy, in a folder of another site."""
    options = ("-s", "ALLOW_NETWORKS=127.0.0.1/32", "-s", "WEB_URL=https://lab.example/dates")
    with Server(confcrawl, *options) as running:
        yield running


def test_every_maintainers_route_needs_a_session(serve, server):
    allowed = serve({"/": home(DATES)})
    site = {"url": f"{allowed.url}/"}
    routes = [route for module in (adding, correcting, reviewing, runs) for route in module.router.routes]
    for route in routes:
        path = re.sub("{.*?}", "1", route.path.replace("{choice}", "accept"))
        answer = server.post(path, site) if "POST" in route.methods else server.get(path)
        assert answer.status == 401, path
    server.sign_in()
    assert server.extract(site, Authorization="").status == 401  # the cookie does not count
    assert allowed.hits == []


def test_cookies_and_links_keep_to_the_public_address(public):
    answer = public.sign_in()
    assert answer.headers["Location"] == "/dates/manage"
    assert re.search("path=/dates/.*httponly; samesite=lax; secure", answer.headers["Set-Cookie"])
    wanted = {"token": public.token, "wanted": "//elsewhere.example/"}
    assert public.post("/manage/sign-in", wanted).headers["Location"] == "/dates/manage"
    assert "https://lab.example/dates/calendar.ics" in public.get("/", Host="lab.example").text


def test_forged_and_oversized_forms_change_nothing(night, server):
    server.sign_in()
    fields = server.form(EDIT) | {"place": "Capri"}
    assert server.post(EDIT, fields | {"form_token": "other"}).status == 403
    assert server.post(EDIT, fields, Origin="http://127.0.0.1:1").status == 403
    assert server.post(EDIT, fields, Sec_Fetch_Site="same-site").status == 403
    assert server.post(EDIT, fields | {"note": "x" * 70_000}).status == 413
    assert (
        server.request("POST", "/api/extract", iter([b" " * 70_000]), Content_Type="application/json").status
        == 413
    )
    assert night.record["place"] == "Naples, Italy"


def test_extract_reads_only_allowed_addresses(serve, public):
    site = {"url": serve({"/": home(DATES)}).url}
    private = serve({"/": home(DATES)}, address="127.0.0.2")
    assert days_of(public.extract(site).json) == USUAL | USUAL_EVENT
    refused = public.extract({"url": f"{private.url}/"})
    assert (refused.status, "refused" in refused.json["detail"], private.connections) == (422, True, 0)
    assert "year: " in public.extract(site | {"year": 1}).json["detail"]


def test_a_failed_recrawl_is_shown_with_its_reason(confcrawl, serve, public):
    confcrawl.add(("GONE", 2027, serve({"/": Reply(status=404)}).url))
    public.sign_in()
    fields = public.form(EDIT)
    job = public.post("/manage/recrawl", fields | {"edition": "gone-2027"}, Origin="https://lab.example")
    wait_until(lambda: "did not go well" in public.get(job.headers["Location"].removeprefix("/dates")).words)
    assert "GONE 2027 unreachable HTTP 404" in public.get("/manage/runs").words


def test_fetches_and_guesses_at_the_token_are_limited(confcrawl, server):
    files = [server.extract({"url": str(confcrawl.home / "settings.toml")}) for _ in range(13)]
    assert "must begin with http" in files[0].json["detail"]
    assert (files[-1].status, int(files[-1].headers["Retry-After"]) > 0) == (429, True)
    guesses = [
        server.post("/manage/sign-in", {"token": token}).status for token in [*"abcdefghij", server.token]
    ]
    assert guesses == [401] * 10 + [429]


def test_stopping_the_server_answers_whoever_waits_for_a_site(confcrawl, serve):
    site = serve({"/": STALL})
    with ThreadPoolExecutor() as threads, Server(confcrawl) as server:
        waiting = threads.submit(server.extract, {"url": f"{site.url}/"})
        wait_until(lambda: site.paths)
    assert waiting.result().status == 503
