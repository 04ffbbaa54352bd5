"""One bad site costs only itself, and a broken run is never reported as fine."""

import datetime
import gzip
import signal

import psutil
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.pages import DATES, USUAL, home, page
from tests.support.program import wait_until
from tests.support.web import STALL, Reply, redirect


def self_signed(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=abc.test")
    now = datetime.datetime.now(datetime.UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + datetime.timedelta(days=1))
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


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
        "HTTP 404 Not Found": serve({}),
        "HTTP 403 Forbidden": serve({"/": Reply(status=403)}),
        "too many redirects": serve({"/": redirect("/")}),
        "many redirects": serve(
            {f"/{a}": page(f"<script>location = '/{b}'</script>") for a, b in [("", "b"), ("b", "")]}
        ),
        "larger than DOWNLOAD_MAXSIZE": serve({"/": "<p>" + "x" * 2_000_000}),
        "is larger than": serve({"/": bomb}),
        "over 5000 words": serve({"/": "<p>" + "word " * 6000}),
        "not a web page (image/png)": serve(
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
        if "run-driver" not in child.cmdline():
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
