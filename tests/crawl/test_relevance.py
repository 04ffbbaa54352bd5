"""Which pages are worth a render."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.download.document import Document
from confcrawl.download.outline import outline
from confcrawl.lexicon import vocabulary
from confcrawl.navigation.relevance import could_matter
from tests.support.pages import page

PROSE = "<p>" + "Papers use the publisher's template, and have at most 12 pages in ABC 2027's style. " * 8
MENU = "<nav><a href=dates.html>Important Dates</a> <a href=venue.html>Venue</a></nav>"
SCRIPT = "<script src=theme.js></script>"


def outlined(html, path="/authors.html"):
    body = html if isinstance(html, bytes) else html.encode()
    return outline(
        Document(f"http://site.invalid{path}", body, (("content-type", "text/html; charset=utf-8"),))
    )


def matters(body, path="/authors.html", filled=False):
    sketch = outlined(page(MENU + body), path)
    return sketch is None or could_matter(sketch, vocabulary.load(), filled)


@pytest.mark.parametrize(
    "body", [PROSE, PROSE + SCRIPT, "<p>See the template.", PROSE + "<style>a { font: 12px/1.5 x }</style>"]
)
def test_a_page_with_no_sign_of_a_date_is_not_rendered(body):
    assert not matters(body)


@pytest.mark.parametrize(
    "sign",
    [
        "4 December",
        "Dec. 4th",
        "the 4<sup>th</sup> of <b>Dec</b>ember",
        "<div>04</div><div>DEC</div>",
        "2026-12-04",
        "4.12.26",
        "4. 12. 2026",
        "12/4",
        "12月4日",
        "Einreichungsfrist und Benachrichtigung: 4. Dezember",
        "Notification: TBA",
        "All deadlines are AoE.",
        "<h2>Venue</h2>Naples",
        "<img src=a.png alt='Due December 4'>",
        "<script>show({due: '2026-12-04'})</script>",
        "<iframe src=more.html></iframe>",
        "<meta http-equiv=refresh content='0; url=new.html'>",
        "<button onclick=\"location.href='x.html'\">More</button>",
        f"<h2>Important Dates</h2><div id=filled></div>{SCRIPT}",
        f"<h1>Call for Papers</h1>{SCRIPT}",
    ],
)
def test_any_sign_is_enough(sign):
    assert matters(f"{PROSE}<div>{sign}</div>")


def test_scripts_are_given_the_benefit_of_the_doubt():
    assert matters(f"<div id=app></div>{SCRIPT}")
    assert matters(PROSE + SCRIPT, path="/cfp.html")
    assert matters(PROSE + SCRIPT, filled=True)


def test_an_outline_has_the_links_that_a_render_has(read):
    html = page(
        "<base href=/2027/><p>See <a href='call for papers.html'>the <b>call</b></a> or "
        "<a href=../d.html#x><img src=i.png alt=Dates></a>"
    )
    links = [
        [(link.url, link.text) for link in layout.links]
        for layout in (outlined(html).layout, read.layout(html))
    ]
    assert links[0] == links[1]
    assert len(links[0]) == 2


PIECES = ["<a href=", "<a href='http://[", "<base href='//[x'>", ">", "</a>", "<script>", "</script>", "<h1>", "</h1>", "<title>", "<!--", "-->", "x ", "\0", "&#xD800;", "<img alt=y>"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.binary(max_size=50))
def test_any_markup_gives_a_sound_outline_or_none(html):
    if sketch := outlined(html):
        assert all(0 <= link.start <= link.end <= len(sketch.layout.words) for link in sketch.layout.links)
        assert could_matter(sketch, vocabulary.load(), False) in (True, False)
