"""When a run in which every site fails is unhealthy."""

from tests.support.pages import DATES, home


def test_sites_that_were_already_failing_do_not_make_a_routine_run_unhealthy(confcrawl, serve):
    gone = serve({})
    confcrawl.add(("OLD", 2027, gone.url))
    assert "No site could be read" in confcrawl("crawl", "--due", status=1).stderr

    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-02T02:00:00Z"
    assert confcrawl("crawl", "--due", "--quiet").stderr == ""
    assert confcrawl.visits(2)["old-2027"]["outcome"] == "unreachable"

    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-03T02:00:00Z"
    assert "No site could be read" in confcrawl("crawl", "--due", "OLD", status=1).stderr


def test_a_healthy_site_that_fails_beside_them_does(confcrawl, serve):
    gone, site = serve({}), serve({"/": home(DATES)})
    confcrawl.add(("OLD", 2027, gone.url), ("ABC", 2027, site.url))
    confcrawl("crawl")
    site.stop()
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-02T02:00:00Z"
    assert "No site could be read" in confcrawl("crawl", "--due", status=1).stderr
