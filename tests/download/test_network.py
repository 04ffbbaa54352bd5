"""What real servers and name services do, played by servers on loopback."""

import json
import socket
import ssl
from itertools import pairwise

import pytest

from tests.support.certificates import issue, self_signed
from tests.support.pages import DATES, USUAL, home
from tests.support.proxy import Proxy
from tests.support.web import Reply, redirect

SCRIPTED = {"/": home("<script src=/dates.js></script>"), "/dates.js": f"document.write({json.dumps(DATES)})"}


def at(site, host):
    return site.url.replace("127.0.0.1", host)


def papers(confcrawl, *arguments, status=0):
    return [record["paper"] for record in confcrawl.records("extract", *arguments, status=status)]


def cookies_sent(site, path):
    return [hit.headers.get("Cookie") for hit in site.hits if hit.path == path]


def test_a_cookie_makes_nothing_but_the_site_be_looked_up(confcrawl, serve, names):
    site = serve({"/": Reply(home(DATES), headers={"Set-Cookie": "a=1; Domain=abc.test"})})
    log = names({"abc.test": "127.0.0.1"})
    confcrawl.env["TLDEXTRACT_CACHE"] = str(confcrawl.folder / "no-list-yet")
    assert papers(confcrawl, at(site, "abc.test")) == [USUAL["paper"]]
    assert log.read_text().split() == ["abc.test"]


def test_cookies_pass_between_plain_requests_and_the_browser(confcrawl, serve, names):
    page = home("<script src=/a.js></script><a href=/dates>Important dates</a>")
    site = serve(
        {
            "/": Reply(status=302, headers={"Location": "/home", "Set-Cookie": "session=1; HttpOnly"}),
            "/home": page,
            "/a.js": "document.cookie = 'consent=yes'",
            "/dates": home(DATES),
        }
    )
    names({"abc.test": "127.0.0.1"})
    confcrawl("extract", at(site, "abc.test"))
    assert cookies_sent(site, "/a.js") == ["session=1"]
    assert [set(sent.split("; ")) for sent in cookies_sent(site, "/dates")] == [{"session=1", "consent=yes"}]


def test_no_cookie_passes_between_sites(confcrawl, serve, names):
    page = home(f"{DATES}<script src=/a.js></script>")
    first = serve({"/": Reply(page, headers={"Set-Cookie": "own=1"}), "/a.js": ""})
    second = serve({"/": Reply(page, delay=4), "/a.js": ""})  # another port: the browser would send it there
    wide = serve({"/robots.txt": Reply(headers={"Set-Cookie": "all=1; Domain=github.io"}), "/": home(DATES)})
    neighbour = serve({"/robots.txt": Reply(delay=1), "/": home(DATES)})
    names({"one.github.io": "127.0.0.1", "two.github.io": "127.0.0.1"})
    urls = [first.url, second.url, at(wide, "one.github.io"), at(neighbour, "two.github.io")]
    confcrawl("extract", *urls, "-s", "BROWSER_TABS=1")
    assert cookies_sent(first, "/a.js") == ["own=1"]
    assert not any("Cookie" in hit.headers for hit in (*second.hits, *neighbour.hits))


def test_a_providers_hosts_are_paced_as_one(confcrawl, serve, names):
    site = serve({"/": home(DATES)})
    hosts = [f"abc{n}.github.io" for n in range(3)]
    names(dict.fromkeys(hosts, "127.0.0.1"))
    confcrawl("extract", *(at(site, host) for host in hosts), "-s", "DOWNLOAD_DELAY=0.2")
    assert len(site.hits) == 6
    assert all(later.began >= earlier.ended + 0.19 for earlier, later in pairwise(site.hits))


def test_a_failing_or_slow_look_up_is_not_taken_for_no_such_host(confcrawl, serve, names):
    site = serve(SCRIPTED)
    slow = [f"slow{n}.test" for n in range(12)]
    names(dict.fromkeys(slow, "slow") | {"failing.test": "failing", "abc.test": "127.0.0.1"})
    urls = [at(site, host) for host in (*slow, "failing.test", "none.test", "abc.test")]
    done = confcrawl("extract", *urls, "--format", "jsonl", status=1)
    assert done.stderr.count("could not be looked up just now") == 13
    assert done.stderr.count("no such host") == 1
    assert json.loads(done.stdout.splitlines()[-1])["paper"] == USUAL["paper"]


def test_addresses_that_never_answer_do_not_cost_the_browser_a_script(confcrawl, serve, names):
    site = serve(SCRIPTED)
    port, silent = site.server_address[1], []
    for n in (2, 3, 4):  # once its queue is full, a listener drops further attempts without a word
        silent.append(socket.create_server((f"127.0.0.{n}", port), backlog=0))
        silent.append(socket.create_connection((f"127.0.0.{n}", port)))
    names({"abc.test": "127.0.0.2 127.0.0.3 127.0.0.4 127.0.0.1"})
    try:
        assert papers(confcrawl, at(site, "abc.test")) == [USUAL["paper"]]
    finally:
        for each in silent:
            each.close()


def test_missing_intermediates_are_fetched_and_trusted_only_under_a_root(confcrawl, serve, names, tmp_path):
    store, private = serve({}), serve({}, address="127.0.0.2")
    root, forger = issue("Root"), issue("Forger")
    upper = issue("Upper", root)
    lower = issue("Lower", upper, f"{store.url}/upper")
    store.pages |= {"/upper": upper.der, "/lower": lower.der, "/forger": forger.der}
    private.pages["/upper"] = upper.der
    leaves = {
        "good.test": issue("good.test", lower, f"{store.url}/lower"),
        "forged.test": issue("forged.test", forger, f"{store.url}/forger"),
        "misnamed.test": issue("other.test", lower, f"{store.url}/lower"),
        "prying.test": issue("prying.test", upper, f"{private.url}/upper"),
    }
    urls = [
        at(serve({"/": home(DATES)}, certificate=leaf.save(tmp_path / host)), host)
        for host, leaf in leaves.items()
    ]
    names(dict.fromkeys(leaves, "127.0.0.1"))
    confcrawl.env |= {
        "SSL_CERT_FILE": str(root.save(tmp_path / "root.pem")),
        "CONFCRAWL_ALLOW_NETWORKS": "127.0.0.1/32",
    }
    assert papers(confcrawl, *urls, status=1) == [USUAL["paper"], None, None, None]
    assert private.connections == 0


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion")
def test_outdated_encryption_names_a_remedy(confcrawl, serve, tmp_path):
    site = serve({"/": home(DATES)}, certificate=self_signed(tmp_path / "site.pem"))
    site.socket.context.set_ciphers("DEFAULT:@SECLEVEL=0")
    site.socket.context.minimum_version = site.socket.context.maximum_version = ssl.TLSVersion.TLSv1
    assert (
        "only outdated encryption; give its http:// address"
        in confcrawl("extract", site.url, status=1).stderr
    )


def test_a_robots_file_that_loops_or_leads_to_a_dead_host_forbids_nothing(confcrawl, serve):
    dead = serve({}, address="127.0.0.2")
    dead.stop()
    sites = [serve({"/": home(DATES), "/robots.txt": redirect(to)}) for to in ("/robots.txt", dead.url)]
    assert papers(confcrawl, *(site.url for site in sites)) == [USUAL["paper"]] * 2


def test_long_headers_xhtml_and_unicode_hosts(confcrawl, serve, names):
    xhtml = f"""<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title>ABC 2027</title>
    <script src="/a.js"/></head><body><h1>ABC 2027</h1><p>Paper submission: {USUAL["paper"]}</p></body></html>"""
    long = serve({"/": Reply(home(DATES), headers={"Content-Security-Policy": "img-src" + " a.test" * 9000})})
    xml = [
        serve({"/": Reply(xhtml, headers={"Content-Type": kind}), "/a.js": ""})
        for kind in ("application/xml", "application/xhtml+xml")
    ]
    unicode = serve({"/": home("<a href=/dates>Important dates</a>"), "/dates": home(DATES)})
    names({f"xn--{'grüße'.encode('punycode').decode()}.test": "127.0.0.1"})
    urls = [long.url, *(site.url for site in xml), at(unicode, "grüße.test")]
    confcrawl.add(*(("ABC", 2027, url) for url in urls))
    summary = confcrawl("crawl").stderr
    assert "4 sites read" in summary
    assert "moved" not in summary + confcrawl("report").stdout.lower()
    assert papers(confcrawl, *urls) == [USUAL["paper"]] * 4


def test_everything_goes_through_the_proxy(confcrawl, serve, names, tmp_path):
    plain, secure = serve(SCRIPTED), serve(SCRIPTED, certificate=self_signed(tmp_path / "site.pem"))
    names({"inside.test": "127.0.0.1"})  # only the proxy knows the others
    del confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"]
    urls = [at(plain, "plain.test"), at(secure, "abc.test"), at(plain, "inside.test"), plain.url]
    with Proxy("me:p@ss", tls_port=secure.server_address[1]) as proxy:
        confcrawl.env["CONFCRAWL_PROXY_URL"] = f"http://me:p%40ss@{proxy.address}"
        found = papers(confcrawl, *urls, "-s", "UNVERIFIED_HOSTS=abc.test", status=1)
    assert found == [USUAL["paper"], USUAL["paper"], None, None]
    assert f"GET {urls[0]}/dates.js" in proxy.asked
    assert not [asked for asked in proxy.asked if "inside.test" in asked or "127.0.0.1" in asked]
    assert not [hit for hit in secure.hits if "Proxy-Authorization" in hit.headers]


def test_a_fault_of_the_proxy_is_not_blamed_on_a_site(confcrawl, serve):
    site = serve({"/": home(DATES)})
    with Proxy("me:right") as proxy:
        confcrawl.env["CONFCRAWL_PROXY_URL"] = f"http://me:hunter2@{proxy.address}"
        said = confcrawl("extract", site.url, "-L", "DEBUG", status=1).stderr
        assert "wants another name or password" in said
        assert "hunter2" not in said
    assert "The proxy in PROXY_URL cannot be reached" in confcrawl("extract", site.url, status=1).stderr
    confcrawl.env["CONFCRAWL_PROXY_URL"] = "socks5://me:hunter2@127.0.0.3"
    assert "must name an HTTP proxy" in confcrawl("extract", site.url, status=2).stderr
    assert site.connections == 0


def test_proxy_variables_are_ignored_and_it_says_so(confcrawl, serve):
    site, proxy = serve({"/": home(DATES)}), serve({}, address="127.0.0.3")
    confcrawl.env["http_proxy"] = proxy.url
    assert "To crawl through a proxy, set PROXY_URL" in confcrawl("extract", site.url).stderr
    assert proxy.connections == 0
