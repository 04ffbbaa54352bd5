"""What an operator who knows Scrapy expects of `scrapy crawl`."""

import json

import pytest

from tests.support.pages import DATES, home
from tests.support.program import CHECKOUT
from tests.support.web import Reply


@pytest.fixture
def scrapy(confcrawl):
    def crawl(*arguments, status=0):
        return confcrawl("crawl", "refresh", *arguments, module="scrapy", cwd=CHECKOUT, status=status)

    return crawl


def test_run_and_failed_choose_the_editions(confcrawl, scrapy, serve):
    down = serve({"/": Reply(status=500)})
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url), ("XYZ", 2027, down.url))
    scrapy()
    assert "No site could be read" in scrapy("-a", "run=1", "-a", "failed=1", status=1).stderr
    down.pages["/"] = home(DATES, "XYZ 2027")
    scrapy("-a", "run=1", "-a", "failed=1", "-a", "_job=as-scrapyd-gives-it")
    assert [list(confcrawl.visits(run)) for run in (2, 3)] == [["xyz-2027"]] * 2


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [("onyl=ABC", "no argument 'onyl'"), ("failed=1", "needs run=N"), ("run=9", "There is no run 9")],
)
def test_a_wrong_argument_crawls_nothing(confcrawl, scrapy, serve, argument, complaint):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    assert complaint in scrapy("-a", argument, status=2).stderr
    assert site.hits == []


def test_an_output_goes_beside_the_settings_feeds_which_may_keep_to_this_run(confcrawl, scrapy, serve):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl.crawl()
    changes, visits = confcrawl.folder / "changes.jsonl", confcrawl.folder / "visits.jsonl"
    with (confcrawl.home / "settings.toml").open("a") as settings:
        settings.write(f'[FEEDS."{changes}"]\nrecords = "changes"\nsince = "run"\n')
    for day in (11, 18):
        site.pages["/"] = home(DATES.replace("December 4", f"December {day}"))
        scrapy("-O", visits)
        assert [json.loads(line)["new"] for line in changes.read_text().splitlines()] == [f"2026-12-{day}"]
        assert json.loads(visits.read_text())["paper"] == f"2026-12-{day}"


def test_a_run_in_which_many_sites_newly_fail_is_unhealthy(confcrawl, serve):
    host = serve({f"/{n}/": home(DATES, f"C{n} 2027") for n in range(8)})
    confcrawl.add(*((f"C{n}", 2027, f"{host.url}/{n}/") for n in range(8)))
    confcrawl.crawl()
    host.pages |= {f"/{n}/": Reply(status=500) for n in range(6)}
    assert "6 of 8 sites that were read last time have failed" in confcrawl("crawl", status=1).stderr
    assert "Run 3 finished" in confcrawl("crawl").stderr  # by now it is no news
