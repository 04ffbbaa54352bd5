"""One bad site costs only itself, and a broken run is never reported as fine."""

import gzip
import signal
from contextlib import suppress

import psutil
import psycopg
import pytest

from tests.support.certificates import self_signed
from tests.support.pages import DATES, USUAL, home, page
from tests.support.program import wait_until
from tests.support.web import STALL, Reply, redirect


def test_each_failure_is_named_and_the_other_sites_are_read(confcrawl, serve, tmp_path):
    closed = serve({})
    closed.stop()
    bomb = Reply(gzip.compress(b"<p>" + b" " * 2_000_000), headers={"Content-Encoding": "gzip"})
    sites = {
        "kept the browser busy": serve({"/": home("<script>for (;;);</script>")}),
        "busy for over 6 s": serve(
            {"/": home("<script>onload = () => setTimeout(() => { for (;;); })</script>")}
        ),
        "the connection was refused": closed,
        "no answer in time": serve({"/": STALL}),
        "placeholder": serve({"/": page("<h1>abc.test</h1><p>This domain is for sale!")}),
        "a bot check": serve(
            {"/": page("<p>Checking your browser before accessing the site.", "Just a moment...")}
        ),
        "bot check stands": serve({"/": Reply(page("<p>Verify you are human"), 503)}),
        "the page is empty": serve({"/": page("")}),
        "HTTP 404 Not Found": serve({}),
        "HTTP 403 Forbidden": serve({"/": Reply(status=403)}),
        "too many redirects": serve({"/": redirect("/")}),
        "many redirects": serve(
            {f"/{a}": page(f"<script>location = '/{b}'</script>") for a, b in [("", "b"), ("b", "")]}
        ),
        "larger than DOWNLOAD_MAXSIZE": serve({"/": "<p>" + "x" * 2_000_000}),
        "is larger than": serve({"/": bomb}),
        "over 5000 words": serve({"/": "<p>" + "word " * 6000}),
        "no web page, PDF, DOCX or text (image/png)": serve(
            {"/": Reply(b"\x89PNG\0", headers={"Content-Type": "image/png"})}
        ),
        "certificate is not valid": serve({"/": home(DATES)}, certificate=self_signed(tmp_path / "site.pem")),
    }
    hangs_on_leaving = serve(
        {"/": home(DATES + "<script>onpagehide = () => { for (;;); }</script>")}, address="127.0.0.2"
    )
    good = serve({"/": home(DATES)})
    rows = [(f"BAD{n}", 2027, site.url) for n, site in enumerate(sites.values())]
    confcrawl.add(*rows, ("ABC", 2027, hangs_on_leaving.url), ("ABC", 2027, good.url))
    limits = ["PAGE_TIMEOUT=6", "DOWNLOAD_TIMEOUT=3", "DOWNLOAD_MAXSIZE=1000000", "PAGE_MAX_WORDS=5000"]
    summary = confcrawl("crawl", *(f"--set={limit}" for limit in limits)).stderr

    assert summary.startswith("Run 1 finished")
    assert f"2 sites read, {len(sites)} failed" in summary
    assert len(summary.splitlines()) == 1 + len(sites)
    visits = confcrawl.visits(1)
    assert {"parked", "blocked", "unreachable", "unreadable"} < {
        visit["outcome"] for visit in visits.values()
    }
    for n, reason in enumerate(sites):
        assert reason in visits[f"bad{n}-2027"]["detail"]
        assert f"bad{n}-2027: {visits[f'bad{n}-2027']['outcome']} (" in summary
    assert [record["paper"] for record in confcrawl.records("export")[:2]] == [USUAL["paper"]] * 2


@pytest.fixture
def midway(confcrawl, serve):
    """A crawl that has rendered the entry page, and now waits for the dates."""
    site = serve({"/": home("<a href=dates.html>Dates</a>"), "/dates.html": Reply(page(DATES), delay=4)})
    confcrawl.add(("ABC", 2027, site.url))
    process = confcrawl.start("crawl")
    wait_until(lambda: "/dates.html" in site.paths)
    children = psutil.Process(process.pid).children(recursive=True)
    yield process, children
    process.kill()
    for child in psutil.wait_procs(children, timeout=0)[1]:
        child.kill()


def test_a_dead_browser_is_replaced(confcrawl, midway):
    process, children = midway
    for child in children:
        with suppress(psutil.NoSuchProcess):  # one may end with another
            if "run-driver" not in child.cmdline():
                child.kill()
    confcrawl.finish(process)
    assert confcrawl.directory()["abc-2027"]["paper"] == USUAL["paper"]


def test_a_page_whose_tab_is_killed_gets_another_at_once(confcrawl, serve):
    site = serve(
        {"/": home("<script src=dates.js></script>"), "/dates.js": [STALL, f"document.write({DATES!r})"]}
    )
    confcrawl.add(("ABC", 2027, site.url))
    process = confcrawl.start("crawl", "-s", "PAGE_TIMEOUT=1000")
    wait_until(lambda: "/dates.js" in site.paths)
    for child in psutil.Process(process.pid).children(recursive=True):
        if "--type=renderer" in " ".join(child.cmdline()):
            child.kill()
    confcrawl.finish(process)
    assert confcrawl.directory()["abc-2027"]["paper"] == USUAL["paper"]


def test_a_dead_driver_fails_the_run(confcrawl, midway):
    process, children = midway
    next(child for child in children if "run-driver" in child.cmdline()).kill()
    assert "The browser or its driver has stopped working" in confcrawl.finish(process, status=1).stderr
    assert confcrawl.records("runs")[0]["status"] == "failed"


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 1), (signal.SIGTERM, 1), (signal.SIGKILL, -9)])
def test_a_stopped_run_is_interrupted_and_can_be_taken_up(confcrawl, midway, stop, status):
    process, children = midway
    assert confcrawl.sql("SELECT status FROM confcrawl.run") == [("running",)]
    process.send_signal(stop)
    confcrawl.finish(process, status)
    wait_until(lambda: all(not c.is_running() or c.status() == psutil.STATUS_ZOMBIE for c in children))
    assert confcrawl.records("runs")[0]["status"] == "interrupted"
    assert confcrawl.visits(1)["abc-2027"]["outcome"] == "not visited"
    assert "1 site read" in confcrawl("crawl", "--run", 1, "--failed").stderr


def test_a_missing_or_broken_browser_says_what_to_do(confcrawl, serve, tmp_path):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    assert "did not start" in confcrawl("crawl", "-s", "BROWSER_PATH=/bin/false", status=1).stderr
    assert "BROWSER_PATH is '/nowhere'" in confcrawl("crawl", "-s", "BROWSER_PATH=/nowhere", status=1).stderr
    confcrawl.env |= {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    assert "apt-get install chromium-headless-shell" in confcrawl("extract", site.url, status=1).stderr


def test_a_stop_does_not_wait_for_stalled_sites_or_a_busy_browser(confcrawl, serve):
    """Each would hold it for longer than `finish` waits."""
    stalled, paused = (
        serve({None: STALL}),
        serve({"/": Reply(status=429, headers={"Retry-After": "500"})}, address="127.0.0.2"),
    )
    busy = serve({"/": home("<script src=a.js></script>"), "/a.js": "for (;;);"}, address="127.0.0.3")
    confcrawl.add(
        *((f"S{n}", 2027, f"{stalled.url}/{n}") for n in range(3)),
        ("P", 2027, paused.url),
        ("B", 2027, busy.url),
    )
    limits = ("DOWNLOAD_TIMEOUT", "PAGE_TIMEOUT", "SITE_TIMEOUT", "RETRY_AFTER_MAX")
    process = confcrawl.start("crawl", *(f"--set={name}=900" for name in limits))
    wait_until(lambda: stalled.hits and paused.paths and "/a.js" in busy.paths)
    process.terminate()
    assert "`confcrawl crawl --run 1 --failed` carries on" in confcrawl.finish(process, 1).stderr


def test_a_database_restart_fails_the_run_and_the_next_carries_on(confcrawl, serve):
    site = serve({"/": [Reply(home(DATES), delay=4), home(DATES)]})
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = ""
    confcrawl.add(("ABC", 2027, site.url))
    process = confcrawl.start("crawl")
    wait_until(lambda: site.paths)
    server = psutil.Process(int((confcrawl.home / "postgres/data/postmaster.pid").read_text().split()[0]))
    server.send_signal(signal.SIGQUIT)  # an immediate shutdown, as in a crash
    wait_until(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)
    assert confcrawl.directory()["abc-2027"]["paper"] is None  # this starts it again

    assert "database" in confcrawl.finish(process, status=1).stderr
    assert confcrawl.records("runs")[0]["status"] in ("failed", "interrupted")
    confcrawl("crawl", "--due")
    assert confcrawl.directory()["abc-2027"]["paper"] == USUAL["paper"]


def test_a_disk_that_fills_midway_leaves_no_edition_half_written(confcrawl, serve):
    confcrawl.add(
        ("ABC", 2027, serve({"/": home(DATES)}).url),
        ("XYZ", 2027, serve({"/": [STALL, home()]}, address="127.0.0.2").url),
    )
    # The server's own error for a full disk, raised after the values are written and before their history is.
    confcrawl.sql("""
        CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS
            $$BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END$$;
        CREATE TRIGGER filled BEFORE INSERT ON confcrawl.change FOR EACH ROW EXECUTE FUNCTION fill()""")
    assert (
        "No space left on device"
        in confcrawl("crawl", "-s", "DOWNLOAD_TIMEOUT=900", "-s", "SITE_TIMEOUT=900", status=1).stderr
    )
    assert confcrawl.sql("SELECT count(*) FROM confcrawl.value") == [(0,)]
    assert confcrawl.sql("SELECT status FROM confcrawl.run") == [("failed",)]
    assert "Run 1 failed" in confcrawl("report", status=1).stdout
    assert "No space left" in confcrawl("export", "-o", "/dev/full", status=1).stderr
    confcrawl.sql("DROP FUNCTION fill CASCADE")
    assert "2 sites read" in confcrawl("crawl", "--run", 1, "--failed").stderr


def test_overlapping_runs_write_an_extension_once(confcrawl, serve):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl")
    site.pages["/"] = [Reply(home(DATES), delay=12), home(DATES.replace("December 4", "December 11"))]
    slow = confcrawl.start("crawl")
    wait_until(lambda: len(site.paths) == 2)
    assert "still going" in confcrawl("undo", 2, status=2).stderr
    confcrawl("crawl")
    confcrawl.finish(slow)
    assert [(change["new"], change["run"]) for change in confcrawl.records("changes", "ABC")] == [
        ("2026-12-11", 3)
    ]
    assert confcrawl.sql("SELECT count(*) FROM confcrawl.held") == [(0,)]


def test_not_even_the_debug_log_shows_the_database_password(confcrawl, serve):
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = psycopg.conninfo.make_conninfo(
        confcrawl.database_url, password="s3cret"
    )
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    crawl, status = confcrawl("crawl", "-L", "DEBUG"), confcrawl("db", "status")
    assert "Crawled (200)" in crawl.stderr
    assert "dbname=test_" in status.stdout
    assert "s3cret" not in crawl.stderr + status.stdout
    assert "listening on" not in crawl.stderr  # as Scrapy's consoles would


def test_a_stop_while_an_edition_is_being_stored_lets_it_finish(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    confcrawl.sql("""
        CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM pg_sleep(3); RETURN NULL; END$$;
        CREATE TRIGGER slow AFTER UPDATE ON confcrawl.visit EXECUTE FUNCTION dawdle()""")
    process = confcrawl.start("crawl")
    wait_until(lambda: confcrawl.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"))
    process.terminate()
    assert "Run 1 interrupted" in confcrawl.finish(process, status=1).stderr
    assert confcrawl.sql("SELECT count(*) FROM confcrawl.value WHERE day IS NOT NULL") == [(5,)]
