"""What a site may cost, and what its host may ask for."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from scrapy.http import Response

from confcrawl.download.http.plain import retry_after
from tests.support.certificates import self_signed
from tests.support.pages import DATES, USUAL, home, page
from tests.support.web import Reply, redirect


def maze(filler="", delay=0.0):
    def room(path):
        links = "".join(f"<a href='{path.rstrip('/')}/{n}'>Important dates</a> " for n in range(50))
        return Reply(page(f"<p>{path} {links}{filler}"), delay=delay)

    return {"/robots.txt": "", None: room}


def test_endless_sites_cost_only_themselves(confcrawl, serve):
    hoard = "<script>const all = []; for (;;) all.push(new Array(1e6).fill(1.5));</script>"
    sites = {
        "maze": maze(),
        "slow": maze(delay=4),
        "wordy": maze("word " * 3000),
        "heavy": maze(f"<!-- {'x' * 400_000} -->"),
        "drip": {"/": Reply("<p>x", delay=0.2, endless=True)},
        "flood": {"/": Reply("<p>x" * 9000, endless=True)},
        "onward": {"/robots.txt": "", None: lambda path: redirect(f"{path}x")},
        "hoard": {"/": home(hoard)},
        "stream": {"/": home(DATES + "<script>fetch('/s')</script>"), "/s": Reply("x" * 9000, endless=True)},
        "good": {"/": home(DATES)},
    }
    served = {name: serve(pages, address=f"127.0.0.{n}") for n, (name, pages) in enumerate(sites.items(), 2)}
    confcrawl.add(*((name, 2027, site.url) for name, site in served.items()))
    limits = ["SITE_TIMEOUT=15", "SITE_MAX_WORDS=5000", "SITE_MAX_BYTES=1000000", "DOWNLOAD_MAXSIZE=2000000"]
    confcrawl("crawl", *(f"--set={limit}" for limit in limits))

    visits = {key.removesuffix("-2027"): visit for key, visit in confcrawl.visits(1).items()}
    assert len(served["maze"].paths) <= 8
    assert [len(served[name].paths) for name in ("wordy", "heavy")] == [2, 3]
    for name, limit in {"slow": "SITE_TIMEOUT", "wordy": "SITE_MAX_WORDS", "heavy": "SITE_MAX_BYTES"}.items():
        assert limit in json.dumps(visits[name]["pages"])
    assert "SITE_TIMEOUT" in visits["drip"]["detail"]
    assert "DOWNLOAD_MAXSIZE" in visits["flood"]["detail"]
    assert [visits[name]["outcome"] for name in ("onward", "hoard")] == ["unreachable", "unreadable"]
    assert [confcrawl.directory()[f"{name}-2027"]["paper"] for name in ("stream", "good")] == [
        USUAL["paper"]
    ] * 2


def test_waiting_for_a_shared_host_is_not_the_sites_own_time(confcrawl, serve):
    host = serve({f"/{n}/": home(DATES, f"C{n} 2027") for n in range(4)})
    confcrawl.add(*((f"C{n}", 2027, f"{host.url}/{n}/") for n in range(4)))
    assert (
        "4 sites read, 0 failed"
        in confcrawl("crawl", "-s", "DOWNLOAD_DELAY=3", "-s", "SITE_TIMEOUT=8").stderr
    )


def test_retry_after_is_sat_out_if_short_and_ends_the_visits_to_that_host_if_long(confcrawl, serve):
    brief = serve({"/": [Reply(status=503, headers={"Retry-After": "3"}), home(DATES)]}, address="127.0.0.2")
    firm = serve({"/robots.txt": "", None: Reply(status=429, headers={"Retry-After": "259200"})})
    confcrawl.add(("ABC", 2027, brief.url), *((f"X{n}", 2027, f"{firm.url}/{n}/") for n in range(3)))
    said = confcrawl("crawl", "-s", "DOWNLOAD_DELAY=0.5").stderr

    refused, granted = (hit for hit in brief.hits if hit.path == "/")
    assert granted.began - refused.ended >= 3
    assert len(firm.paths) == 1
    assert "1 site read, 3 failed" in said
    assert said.count("HTTP 429 Too Many Requests; it asks to be left alone") == 3
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-03T02:00:00Z"
    assert "1 site read, 0 failed" in confcrawl("crawl", "--due").stderr


NOW = datetime(2020, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        ("0", 1),
        (format_datetime(NOW + timedelta(minutes=5), usegmt=True), 300),
        ("9" * 400, 7 * 86400),
        ("soon", None),
        ("-5", None),
    ],
)
def test_the_forms_of_retry_after(value, seconds):
    headers = {"Retry-After": value, "Date": format_datetime(NOW, usegmt=True)}
    assert retry_after(Response("http://abc.test/", headers=headers)) == seconds


def test_a_certificate_exception_holds_for_its_own_host_alone(confcrawl, serve, tmp_path):
    certificate = self_signed(tmp_path / "site.pem")
    pages = {"/": home("<script src=dates.js></script>"), "/dates.js": f"document.write({json.dumps(DATES)})"}
    listed, other = (serve(pages, address=f"127.0.0.{n}", certificate=certificate) for n in (2, 3))
    plain = serve({"/": Reply(home(f"<script src={other.url}/dates.js></script>"), delay=3)})
    found = confcrawl.records(
        "extract",
        listed.url,
        other.url,
        plain.url,
        "-s",
        "UNVERIFIED_HOSTS=127.0.0.2",
        "-s",
        "BROWSER_TABS=1",
        status=1,
    )
    assert [record["paper"] for record in found] == [USUAL["paper"], None, None]
    assert other.paths == []


def test_a_site_that_has_moved_is_read_there_and_said_to_have_moved(confcrawl, serve):
    new = serve({"/": home(DATES)}, address="127.0.0.2")
    confcrawl.add(("ABC", 2027, serve({"/": Reply(status=301, headers={"Location": f"{new.url}/"})}).url))
    assert f"abc-2027: moved (read at {new.url}/)" in confcrawl("crawl").stderr
    assert confcrawl.directory()["abc-2027"]["paper"] == USUAL["paper"]
