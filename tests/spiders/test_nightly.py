"""Import, crawl, export: the whole path, night after night."""

import csv
import io
import json
import os
import pty

from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page
from tests.support.program import CHECKOUT
from tests.support.web import Reply

EXTENDED = DATES.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026")
MENU = '<a href="dates.html">Important Dates</a> <a href="cfp.html">Call for Papers</a>'


def test_a_table_becomes_a_directory_with_evidence(confcrawl, serve):
    site = serve({"/": home(MENU), "/dates.html": page(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    crawl = confcrawl("crawl")

    assert crawl.stdout == ""
    assert crawl.stderr.startswith("Run 1 finished")
    assert "1 site read, 0 failed, 5 dates found" in crawl.stderr
    assert len(crawl.stderr.splitlines()) == 1
    (record,) = confcrawl.records("export")
    assert (record["id"], record["acronym"], record["year"], record["url"]) == (
        "abc-2027",
        "ABC",
        2027,
        site.url,
    )
    assert days_of(record) == USUAL | USUAL_EVENT
    assert record["rounds"] == [{"abstract": None, **USUAL}]
    assert record["evidence"]["paper"]["quote"] == "Paper submission: December 4, 2026"
    assert record["evidence"]["paper"]["page"] == f"{site.url}/dates.html"
    assert 0.5 < record["evidence"]["paper"]["confidence"] <= 1

    assert json.loads(confcrawl("export", "--format", "json").stdout) == [record]
    (row,) = csv.DictReader(io.StringIO(confcrawl("export", "--format", "csv").stdout))
    assert (row["id"], row["paper"], row["abstract"]) == ("abc-2027", "2026-12-04", "")
    assert "abc-2027  -         2026-12-04" in confcrawl("export").stdout
    (run,) = confcrawl.records("runs")
    assert (run["status"], run["sites"], run["read"], run["dates"]) == ("finished", 1, 1, 5)


def test_an_extension_is_written_and_stands_while_its_page_fails(confcrawl, serve):
    site = serve({"/": home(MENU), "/dates.html": page(DATES), "/cfp.html": page(f"<h1>Call</h1>{DATES}")})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl")
    site.pages["/dates.html"] = page(EXTENDED)
    confcrawl("crawl")
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-11"

    site.pages["/dates.html"] = Reply(status=500)
    assert "abc-2027: partial" in confcrawl("crawl").stderr
    site.stop()
    assert "No site could be read" in confcrawl("crawl", status=1).stderr
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT | {"paper": "2026-12-11"}
    history = confcrawl.sql(
        "SELECT run_id, kind, old ->> 'day', new ->> 'day' FROM confcrawl.change WHERE field = 'paper' ORDER BY id"
    )
    assert history == [(1, "baseline", None, "2026-12-04"), (2, "extended", "2026-12-04", "2026-12-11")]


def test_the_evidence_page_is_revisited_though_no_link_leads_there(confcrawl, serve):
    site = serve({"/": home(MENU), "/dates.html": page(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl")
    site.pages.update({"/": home(), "/dates.html": page(EXTENDED)})
    confcrawl("crawl")
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-11"


def test_reread_needs_neither_the_site_nor_a_browser(confcrawl, serve):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl", "-s", "MIN_CONFIDENCE=1")
    assert confcrawl.directory()["abc-2027"]["start"] is None
    site.stop()
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-20T00:00:00Z"

    confcrawl("reread", "-s", "BROWSER_PATH=/no/such/browser")
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT
    assert confcrawl.sql("SELECT DISTINCT kind FROM confcrawl.change WHERE run_id = 2") == [("corrected",)]
    assert confcrawl.sql("SELECT count(*) FROM confcrawl.snapshot") == [(1,)]
    assert confcrawl.sql("SELECT bool_and(confirmed_at < '2026-11-02') FROM confcrawl.value") == [(True,)]


def test_recrawls_by_name_by_failure_and_by_need(confcrawl, serve):
    good, bad = serve({"/": home(DATES)}), serve({})
    confcrawl.add(("ABC", 2027, good.url), ("XYZ", 2027, bad.url))
    confcrawl("crawl")
    bad.pages["/"] = home(DATES, "XYZ 2027")
    assert confcrawl("crawl", "--run", 1, "--failed", "--quiet").stderr == ""
    confcrawl("crawl", "abc:2027")
    assert [list(confcrawl.visits(run)) for run in (2, 3)] == [["xyz-2027"], ["abc-2027"]]
    assert "No edition needs a visit" in confcrawl("crawl", "--due").stderr
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-02T02:00:00Z"
    assert "2 sites read" in confcrawl("crawl", "--due").stderr


def test_plain_scrapy_crawls_records_the_run_and_writes_records(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    feed = confcrawl.folder / "out.jsonl"
    assert "refresh" in confcrawl("list", module="scrapy", cwd=CHECKOUT).stdout.split()
    confcrawl("crawl", "refresh", "-O", feed, module="scrapy", cwd=CHECKOUT)

    assert [json.loads(feed.read_text())] == confcrawl.records("export")
    assert days_of(json.loads(feed.read_text())) == USUAL | USUAL_EVENT
    assert confcrawl.records("runs")[0]["status"] == "finished"


def test_a_terminal_gets_a_progress_bar(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    confcrawl.env["TERM"] = "xterm"
    screen, terminal = pty.openpty()
    process = confcrawl.start("crawl", stderr=terminal)
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as output:  # noqa: PTH123
        while b"dates found" not in shown:
            shown += output.read(4096)
    confcrawl.finish(process)
    assert b"Reading" in shown
    assert b"0/1" in shown
