"""Which pages are worth a render."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.download.document import Document
from confcrawl.download.outline import outline
from confcrawl.extract.weights import load_weights
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Edition
from confcrawl.navigation.relevance import Effect, is_event_settled, possible_effect
from tests.support.pages import page

PROSE = "<p>" + "Slides use the publisher's template, and have at most 12 pages in ABC 2027's style. " * 8
MENU = "<nav><a href=dates.html>Important Dates</a> <a href=venue.html>Venue</a></nav>"
SCRIPT = "<script src=theme.js></script>"
SIDEBAR = "<aside><h2>Important Dates</h2><p>Paper deadline<p>4 December 2026<p>Write to us</aside>"


def outlined(html, path="/about.html"):
    body = html if isinstance(html, bytes) else html.encode()
    return outline(
        Document(f"http://site.invalid{path}", body, (("content-type", "text/html; charset=utf-8"),))
    )


def effect(body, path="/about.html", filled=False, entry=""):
    read = [outlined(page(MENU + entry), "/").layout]
    return possible_effect(outlined(page(MENU + body), path), read, vocabulary.load(), filled)


@pytest.mark.parametrize(
    "body",
    [
        PROSE,
        PROSE + SCRIPT,
        "<p>See the template.",
        PROSE + "<style>a { font: 12px/1.5 x }</style>",
        PROSE + "<iframe src='https://maps.invalid/maps/embed?x=1'></iframe>",
    ],
)
def test_a_page_with_no_sign_of_a_date_changes_nothing(body):
    assert effect(body) is Effect.NOTHING


@pytest.mark.parametrize(
    "day",
    [
        "4 December",
        "Dec. 4th",
        "the 4<sup>th</sup> of <b>Dec</b>ember",
        "<div>04</div><div>DEC</div>",
        "2026-12-04",
        "4.12.26",
        "4. 12. 2026",
        "12/4",
    ],
)
def test_a_date_in_any_form_counts_by_the_words_near_it(day):
    filler = "<p>" + "We look forward to seeing you all there. " * 6
    assert effect(f"<p>Notification: {day}") is Effect.DEADLINES
    assert effect(f"<p>Notification comes by mail.{filler}<p>Dinner: {day}") is Effect.EVENT


@pytest.mark.parametrize(
    "sign",
    [
        "Einreichungsfrist und Benachrichtigung: 4. Dezember",
        "12月4日",
        "Deadline: 4 May",
        "Submission: 4 May",
        "Notification: TBA",
        "All deadlines are AoE.",
        "Early registration ends on 4 May",
        "Registration deadline: 4 May",
        "4 May: the conference is cancelled.",
        "<img src=a.png alt='Papers due December 4'>",
        "<script>show({deadline: '2026-12-04'})</script>",
        "<iframe src=more.html></iframe>",
        "<meta http-equiv=refresh content='0; url=new.html'>",
        "<button onclick=\"location.href='x.html'\">More</button>",
        f"<h2>Important Dates</h2><div id=filled></div>{SCRIPT}",
        "<h1>Call for Papers</h1>",
    ],
)
def test_any_sign_of_a_deadline_is_enough(sign):
    assert effect(f"{PROSE}<div>{sign}</div>") is Effect.DEADLINES


@pytest.mark.parametrize(
    "body", ["<h2>Venue</h2>Naples", "<h2>Monday, 7 June</h2><p>8:00 Registration<p>9:00 CET Keynote"]
)
def test_a_venue_or_a_programme_tells_only_of_the_event(body):
    assert effect(body) is Effect.EVENT


def test_what_every_page_repeats_adds_nothing():
    assert effect(SIDEBAR + PROSE + SCRIPT, entry=SIDEBAR + "<p>Welcome") is Effect.NOTHING
    assert effect(SIDEBAR + PROSE + SCRIPT, entry="<p>Welcome") is Effect.DEADLINES


def test_a_known_date_under_another_label_is_new():
    assert effect(SIDEBAR.replace("Paper", "Abstract"), entry=SIDEBAR) is Effect.DEADLINES


def test_scripts_are_given_the_benefit_of_the_doubt():
    assert effect(f"<div id=app></div>{SCRIPT}") is Effect.DEADLINES
    assert effect(PROSE + SCRIPT, path="/cfp.html") is Effect.DEADLINES
    assert effect(PROSE + SCRIPT, filled=True) is Effect.DEADLINES


@pytest.mark.parametrize(
    ("heading", "is_settled"),
    [("7-9 June 2027, Naples, Italy", True), ("7-9 June 2027", False), ("Naples, Italy", False)],
)
def test_the_event_is_settled_once_the_model_is_sure_of_its_days_and_place(read, heading, is_settled):
    entry = read.layout(page(f"<h1>ABC 2027</h1><p>{heading}"))
    assert is_event_settled([entry], Edition("abc", "ABC", 2027, entry.url), load_weights()) is is_settled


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
        assert possible_effect(sketch, [sketch.layout], vocabulary.load(), False) in Effect
