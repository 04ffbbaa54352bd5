"""robots.txt by RFC 9309, and the pace that each host gets."""

from itertools import pairwise

import pytest

from confcrawl.download.http.robots import read_rules
from tests.support.web import Reply, redirect

CLOSED = "User-agent: *\nDisallow: /\n"


@pytest.mark.parametrize(
    ("text", "is_allowed"),
    [
        (f"\ufeff{CLOSED}", False),
        (CLOSED.replace("\n", "\r"), False),
        ("User-agent: * # all\nDisallow: /", False),
        ("User-agent: ConfCrawl/0.1\nDisallow: /", False),
        ("User-agent: *confcrawl*\nDisallow: /", False),
        ("User-agent: confcrawl\nUser-agent: other\nDisallow: /", False),
        ("User-agent: confcrawl\nDisallow: /x\n\nUser-agent: confcrawl\nDisallow: /a", False),
        (f"User-agent: conf\nAllow: /\n{CLOSED}", False),
        (f"User-agent: confcrawl\nDisallow:\n{CLOSED}", True),
        ("User-agent: conf\nUser-agent: confcrawl-images\nUser-agent: *bot\nDisallow: /", True),
        (f"{CLOSED}Allow: /*.html$", True),
        pytest.param("#" * 500 * 1024 + f"\n{CLOSED}", False, id="long"),
        pytest.param(f"{CLOSED}Allow: /{'*' * 600_000}.pdf", False, id="cut short"),
    ],
)
def test_which_rules_hold(text, is_allowed):
    assert (
        read_rules(text.encode(), "confcrawl").can_fetch("https://abc.test/a.html", "confcrawl") is is_allowed
    )


def test_any_success_is_obeyed_and_a_crawl_delay_holds_for_redirects_from_other_hosts(confcrawl, serve):
    rules = Reply("User-agent: *\nDisallow: /no\nCrawl-delay: 86400", status=203)
    target = serve({"/robots.txt": redirect("/rules"), "/rules": rules}, address="127.0.0.3")
    origin = serve({"/robots.txt": "", None: lambda path: redirect(target.url + path)})
    urls = [origin.url + path for path in ("/a", "/b", "/no")]
    confcrawl("extract", *urls, "-s", "CRAWL_DELAY_MAX=0.2", status=1)

    assert {"/a", "/b"} <= {*target.paths}
    assert "/no" not in target.paths
    for earlier, later in pairwise(target.hits[1:]):
        assert later.began >= earlier.ended + 0.2
