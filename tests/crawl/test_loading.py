"""A page that did not finish loading proves nothing, and a busy machine is not a site's fault."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from confcrawl.concurrency import timeouts
from tests.crawl.test_unchanged import add, papers
from tests.support.pages import DATES, home, page
from tests.support.web import STALL, Reply

IN_HTML = DATES.replace("December 4, 2026", "<span id=due>December 4, 2026</span>")
SCRIPT = "due.textContent = 'December 11, 2026'"
FETCH = "<script>fetch('{}').then(r => r.json()).then(day => due.textContent = day)</script>"
DATA = Reply(json.dumps("December 11, 2026"), headers={"Access-Control-Allow-Origin": "*"})


def outcomes(confcrawl, run):
    return {name: visit["outcome"] for name, visit in confcrawl.visits(run).items()}


def test_a_night_without_its_script_or_data_changes_nothing_and_is_not_remembered(confcrawl, serve):
    elsewhere = serve({"/due.json": DATA}, address="127.0.0.2")
    on_a_subpage = {
        "/": home("<a href=dates>Important dates</a>"),
        "/dates": page(IN_HTML + FETCH.format("due.json")),
    }
    sites = {
        "data": serve({"/": home(IN_HTML + FETCH.format("due.json")), "/due.json": DATA}, etags=True),
        "missing": serve({"/": home(IN_HTML + FETCH.format("due.json")), "/due.json": DATA}),
        "subpage": serve(on_a_subpage | {"/due.json": DATA}),
        "foreign": serve({"/": home(IN_HTML + FETCH.format(f"{elsewhere.url}/due.json"))}),
        "late": serve({"/": home(f"{IN_HTML}<script src=due.js></script>"), "/due.js": SCRIPT}),
    }
    add(confcrawl, sites)
    confcrawl.crawl()
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-11")

    healthy = {site: dict(site.pages) for site in (*sites.values(), elsewhere)}
    for site in (sites["data"], sites["subpage"], elsewhere):
        site.pages["/due.json"] = Reply(status=500)
    del sites["missing"].pages["/due.json"]
    sites["late"].pages["/due.js"] = STALL
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-02T02:00:00Z"
    said = confcrawl("crawl", "--force", "-s", "PAGE_TIMEOUT=8", status=1).stderr
    assert "did not finish loading: /due.json answered HTTP 500" in said
    assert outcomes(confcrawl, 2) == dict.fromkeys(sites, "partial")
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-11")

    for site, pages in healthy.items():
        site.pages = pages
    confcrawl.crawl("--due", at="2026-11-02T03:00:00Z")
    assert outcomes(confcrawl, 3) == dict.fromkeys(sites, "read")
    assert confcrawl.records("changes", "--since", "30d") == confcrawl.records("review") == []


def test_data_that_fails_once_is_tried_again_in_the_same_visit(confcrawl, serve):
    add(confcrawl, {"once": serve({"/": home(IN_HTML + FETCH.format("d")), "/d": [Reply(status=503), DATA]})})
    confcrawl.crawl()
    assert papers(confcrawl) == {"once": "2026-12-11"}


def test_what_is_always_broken_does_not_keep_a_site_from_being_read(confcrawl, serve):
    tracker = serve({None: Reply(status=500)}, address="127.0.0.2")
    sites = {
        "tracked": serve({"/": home(f"{DATES}<script src={tracker.url}/count.js></script>")}),
        "broken": serve(
            {"/": home(f"{DATES}<script src=gallery.js></script>"), "/gallery.js": Reply(status=500)}
        ),
    }
    add(confcrawl, sites)
    confcrawl.crawl()
    assert papers(confcrawl) == {"tracked": "2026-12-04", "broken": None}
    confcrawl.crawl(at="2026-11-02T02:00:00Z")
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-04")
    sites["broken"].pages["/"] = sites["broken"].pages["/"].replace("December 4", "December 11")
    confcrawl.crawl()
    assert papers(confcrawl)["broken"] == "2026-12-11"


def test_a_timer_is_waited_for_though_the_page_began_late(confcrawl, serve):
    # As on a busy machine, seconds pass before the page's script has its turn.
    timer = Reply(f"setTimeout(() => {SCRIPT}, 800)", delay=3.5)
    add(confcrawl, {"slow": serve({"/": home(f"{IN_HTML}<script src=t.js></script>"), "/t.js": timer})})
    confcrawl.crawl()
    assert papers(confcrawl) == {"slow": "2026-12-11"}


@contextmanager
def crowded_core():
    """This thread's later threads share one core with six busy processes."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    crowd = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(6)]
    try:
        yield
    finally:
        for process in crowd:
            process.kill()
            process.wait()
        os.sched_setaffinity(0, cores)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it needs Linux's control of cores")
def test_a_time_limit_stretches_on_a_busy_machine():
    async def outlast(limit, seconds):
        async with timeouts.timeout(limit):
            await asyncio.sleep(seconds)
        return "done"

    with crowded_core():
        asyncio.run(asyncio.sleep(1.1))  # an earlier measurement is then forgotten
        assert asyncio.run(outlast(1, 2)) == "done"
    with pytest.raises(TimeoutError):
        asyncio.run(outlast(0.2, 60))


def test_an_error_that_answers_200_changes_nothing(confcrawl, serve):
    def fetching(script):
        return serve({"/": home(IN_HTML + script), "/due.json": DATA})

    guarded = (
        "<script>fetch('due.json').then(r => r.json()).then(d => d.error || (due.textContent = d))</script>"
    )
    extended = page(DATES.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026"))
    sites = {
        "html": fetching(FETCH.format("due.json")),
        "json": fetching(guarded),
        "page": serve({"/": home(f"<a href=dates>Important dates</a>{DATES}"), "/dates": extended}),
    }
    add(confcrawl, sites)
    confcrawl.crawl()
    sites["html"].pages["/due.json"] = "<html>Back soon</html>"
    sites["json"].pages["/due.json"] = '{"error": "rate limit"}'
    sites["page"].pages["/dates"] = "<h1>Error establishing a database connection</h1>"
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-02T02:00:00Z"
    confcrawl("crawl", "--force")
    assert outcomes(confcrawl, 2) == dict.fromkeys(sites, "partial")
    assert papers(confcrawl) == dict.fromkeys(sites, "2026-12-11")
