"""A night costs little where little has changed, and still no change is missed."""

import json
import secrets
import shutil
import time
from datetime import UTC, datetime

from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page
from tests.support.program import CHECKOUT
from tests.support.web import Reply, redirect

MENU = '<a href="dates.html">Important Dates</a>'
EXTENDED = DATES.replace("December 4", "December 11")
FILL = "<div id=dates></div><script>{}.then(r => r.json()).then(html => dates.innerHTML = html)</script>"
PROSE = (
    "<p>" + "Papers use the publisher's template, and are reviewed by three members of the committee. " * 8
)
NEXT_NIGHT, NEXT_WEEK = "2026-11-02T02:00:00Z", "2026-11-08T02:00:00Z"


def with_nonces(html):
    def answer(path):
        fresh = json.dumps({"nonce": secrets.token_hex(5), "now": time.time() + 0.1234})
        return (
            f"{html}<script>var site = {fresh}</script><div id=menu-{secrets.token_hex(6)}a1></div>"
            f"<!-- generated {datetime.now(UTC)} -->"
        )

    return answer


def add(confcrawl, sites):
    table = confcrawl.folder / "table.csv"
    table.write_text(
        "id,acronym,year,url\n" + "".join(f"{name},ABC,2027,{site.url}\n" for name, site in sites.items())
    )
    confcrawl("import", table)


def papers(confcrawl):
    return {name: record["paper"] for name, record in confcrawl.directory().items()}


def test_an_unchanged_night_needs_no_browser(confcrawl, serve):
    styled = page(DATES, head="<link rel=stylesheet href=site.css><script src=site.js></script>")
    files = {"/site.css": "li { color: navy }", "/site.js": "document.title += ''"}
    sites = {
        "static": serve({"/": home(MENU), "/dates.html": styled} | files, etags=True),
        "cms": serve({"/": with_nonces(home(MENU)), "/dates.html": with_nonces(styled)} | files),
        "redirected": serve({"/": redirect("/2027/"), "/2027/": home(MENU + DATES)}, etags=True),
        "parked": serve({"/": page("<h1>This domain is for sale</h1>")}),
    }
    add(confcrawl, sites)
    assert confcrawl.crawl()["layout/pages"] == 6
    first, visits = confcrawl.directory(), confcrawl.visits(1)
    sites["static"].hits.clear()

    confcrawl.env["CONFCRAWL_BROWSER_PATH"] = "/no/such/browser"
    assert confcrawl.crawl(at=NEXT_NIGHT)["visits/unchanged"] == 4
    statuses = {hit.path: hit.status for hit in sites["static"].hits if hit.path != "/robots.txt"}
    assert statuses == dict.fromkeys(["/", "/dates.html", "/site.css", "/site.js"], 304)
    assert json.dumps(confcrawl.directory()) == json.dumps(first).replace("2026-11-01T", "2026-11-02T")
    assert days_of(first["cms"]) == USUAL | USUAL_EVENT
    for name, visit in confcrawl.visits(2).items():
        assert visit | {"run": 1, "finished_at": None} == visits[name] | {"finished_at": None}
    assert confcrawl.records("changes") == []

    assert "BROWSER_PATH" in confcrawl("crawl", "--force", status=1).stderr
    del confcrawl.env["CONFCRAWL_BROWSER_PATH"]
    assert confcrawl.crawl("--force")["layout/pages"] == 6


def test_a_change_behind_unchanged_html_is_noticed(confcrawl, serve):
    elsewhere = serve({"/dates.json": Reply(json.dumps(DATES), headers={"Access-Control-Allow-Origin": "*"})})
    both = DATES.replace(
        "December 4, 2026", "<span class=old>December 4, 2026</span> <span class=new>December 11, 2026</span>"
    )
    write = "document.write({})".format
    cases = {
        "data": (FILL.format("fetch('d.json')"), "/d.json", json.dumps(DATES), json.dumps(EXTENDED)),
        "posted": (FILL.format("fetch('q', {method: 'POST'})"), "/q", json.dumps(DATES), json.dumps(EXTENDED)),
        "script": ("<script src=d.js></script>", "/d.js", write(json.dumps(DATES)), write(json.dumps(EXTENDED))),
        "style": (f"<link rel=stylesheet href=s.css>{both}", "/s.css", ".new { display: none }", ".old { text-decoration: line-through }"),
        "imported": (f"<style>@import 's.css';</style>{both}", "/s.css", ".new { display: none }", ".old { display: none }"),
        "inline": ("<iframe src=f.html></iframe>", "/f.html", with_nonces(f"<script>{write(json.dumps(DATES))}</script>"), with_nonces(f"<script>{write(json.dumps(EXTENDED))}</script>")),
    }  # fmt: skip
    sites, edits = {}, []
    for name, (body, path, before, after) in cases.items():
        for etags in (False, True):
            site = sites[f"{name}-{etags}".lower()] = serve({"/": home(body), path: before}, etags=etags)
            edits.append((site, path, after))
    sites["foreign"] = serve({"/": home(FILL.format(f"fetch('{elsewhere.url}/dates.json')"))}, etags=True)
    add(confcrawl, sites)
    confcrawl.crawl()
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-04")

    for site, path, after in edits:
        site.pages[path] = after
    elsewhere.pages["/dates.json"].body = json.dumps(EXTENDED)
    confcrawl.crawl(at=NEXT_NIGHT)
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-11")
    assert confcrawl.crawl()["layout/pages"] == 2  # nothing but a render can repeat a POST


def test_only_what_is_new_is_rendered(confcrawl, serve):
    guide = '<a href="authors.html">Submission</a>'
    sites = {
        "linked": serve(
            {"/": home(guide + PROSE), "/authors.html": page(PROSE), "/dates.html": page(DATES)}, etags=True
        ),
        "published": serve({"/": home(MENU)}, etags=True),
        "back": serve({"/": home(MENU), "/dates.html": page(DATES)}, etags=True),
        "mended": serve(
            {"/": home(FILL.format("fetch('d.json')")), "/d.json": Reply(status=500)}, etags=True
        ),
    }
    add(confcrawl, sites)
    confcrawl.crawl()
    pages, sites["back"].pages = sites["back"].pages, {"/": Reply(status=500)}
    confcrawl.crawl()
    assert papers(confcrawl) == dict.fromkeys(sites) | {"back": "2026-12-04"}

    sites["linked"].pages["/authors.html"] = page(PROSE + MENU)
    sites["published"].pages["/dates.html"] = page(DATES)
    sites["back"].pages = pages
    sites["mended"].pages["/d.json"] = json.dumps(DATES)
    counts = confcrawl.crawl(at=NEXT_NIGHT)
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-04")
    assert (counts["layout/pages"], counts["layout/unchanged"], counts["visits/unchanged"]) == (3, 2, 1)


def test_new_keywords_and_new_code_read_an_unchanged_site_again(confcrawl, serve, tmp_path):
    odd = DATES.replace("Camera-ready version", "Lithograph")
    confcrawl.add(("ABC", 2027, serve({"/": home(odd)}, etags=True).url))
    confcrawl.crawl()
    assert confcrawl.directory()["abc-2027"]["camera_ready"] is None

    (confcrawl.home / "keywords").mkdir()
    (confcrawl.home / "keywords/en.toml").write_text("[labels.camera_ready]\nlithograph = 120\n")
    assert confcrawl.crawl()["layout/pages"] == 0
    assert confcrawl.directory()["abc-2027"]["camera_ready"] == "2027-03-05"

    upgrade = tmp_path / "upgrade"
    for folder in ("confcrawl", "keywords"):
        shutil.copytree(CHECKOUT / folder, upgrade / folder)
    confcrawl.env["PYTHONPATH"] = str(upgrade)
    with (upgrade / "confcrawl/extract/pairing/statements.py").open("a") as code:
        code.write("# a later release\n")
    counts = confcrawl.crawl()
    assert (counts["visits/unchanged"], counts["layout/unchanged"]) == (0, 1)
    with (upgrade / "confcrawl/download/browser/layout.js").open("a") as code:
        code.write("\n")
    assert confcrawl.crawl()["layout/pages"] == 1


def test_pages_are_read_afresh_weekly_and_near_a_deadline_daily(confcrawl, serve):
    # Its server calls everything unchanged, for ever.
    def stubborn(path):
        is_conditional = "If-None-Match" in sites["stubborn"].hits[-1].headers
        return Reply(status=304) if is_conditional else Reply(shown[0], headers={"ETag": '"1"'})

    shown = [home(DATES)]
    sites = {
        "stubborn": serve({"/": stubborn}),
        "scripted": serve({"/": home(DATES + "<script>0</script>")}, etags=True),
        "plain": serve({"/": home(DATES)}, etags=True),
    }
    add(confcrawl, sites)
    confcrawl.crawl()
    shown[0] = home(EXTENDED)
    assert confcrawl.crawl(at=NEXT_NIGHT)["visits/unchanged"] == 3
    assert confcrawl.crawl(at=NEXT_WEEK)["layout/pages"] == 2  # the plain one is the same to the byte
    assert papers(confcrawl)["stubborn"] == "2026-12-11"

    confcrawl.crawl(at="2026-12-02T02:00:00Z")
    assert confcrawl.crawl(at="2026-12-02T03:00:00Z")["layout/pages"] == 0
    assert confcrawl.crawl(at="2026-12-03T02:00:00Z")["layout/pages"] == 1


def test_a_damaged_memory_is_only_a_fresh_start(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}, etags=True).url))
    confcrawl.crawl()
    confcrawl.sql("UPDATE confcrawl.site_memory SET memory = 'damaged'")
    assert confcrawl.crawl()["layout/pages"] == 1
    assert confcrawl.visits(2)["abc-2027"]["outcome"] == "read"
