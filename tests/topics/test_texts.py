import pytest

from confcrawl.model.layout import Medium, Role, Visibility
from confcrawl.topics.describe import describe
from tests.topics.pages import SITE, Element, heading, items, links, page, within

BODY = "The workshop meets in the old library of Naples, and everyone with an interest is welcome."


def texts(*pages):
    return {each.url.removeprefix(SITE): each.text for each in describe(pages).texts}


@pytest.mark.parametrize(
    "boilerplate",
    [
        within(Role.NAVIGATION, links("Start", "People")),
        within(Role.FOOTER, "Made by Ann"),
        links("Home", "People", "Getting there"),
        "We use cookies to count our visitors.",
        "© 2027 The ABC Society",
        "Skip to content",
        Element(("Last year's text",), visibility=Visibility.HIDDEN),
    ],
)
def test_boilerplate_is_dropped(boilerplate):
    assert texts(page(boilerplate, BODY)) == {"": BODY}


@pytest.mark.parametrize(
    ("content", "kept"),
    [
        (links("Ann Lee", "Bo Chen", "Cy Roy", site="https://people.test/"), "Ann Lee\nBo Chen\nCy Roy"),
        (links("Systems track", "Theory track", "Tools track"), "Systems track\nTheory track\nTools track"),
        (items("Tracking with cookies"), "Tracking with cookies"),
        (within(Role.NAVIGATION, "June 23-26, 2027"), "June 23-26, 2027"),
        (Element(("In a closed tab",), visibility=Visibility.COLLAPSED), "In a closed tab"),
        (within(Role.ROW, within(Role.CELL, "Papers"), within(Role.CELL, "May 5")), "Papers May 5"),
        ("投稿截止日期", "投稿截止日期"),
    ],
)
def test_content_is_kept(content, kept):
    assert texts(page(content, BODY)) == {"": f"{kept}\n{BODY}"}


def test_an_unclosed_footer_does_not_take_the_page_with_it():
    assert texts(page("ABC", within(Role.FOOTER, BODY))) == {"": f"ABC\n{BODY}"}


def test_links_that_every_page_has_are_a_menu():
    menu = links("Alku", "Ohjelma", "Paikka")
    assert texts(page(menu, "One"), page(menu, "Two", path="b")) == {"": "One", "b": "Two"}


def test_repeated_text_is_kept_once_and_by_the_call():
    found = texts(page("Welcome", BODY), page(BODY, "Send us papers", path="cfp.html"))
    assert list(found.items()) == [("", "Welcome"), ("cfp.html", f"{BODY}\nSend us papers")]


def test_a_short_line_may_recur():
    found = texts(page("Ann Lee", "Italy", "Chair"), page("Bo Chen", "Italy", "Speaker", path="b"))
    assert found["b"] == "Bo Chen\nItaly\nSpeaker"


def test_banners_and_outlines_are_skipped():
    assert texts(page(BODY, medium=Medium.BANNER), page(BODY, medium=Medium.OUTLINE)) == {}


def test_a_long_site_keeps_its_call_whole_and_some_of_each_page():
    def lines(word, count):
        return [f"{word * 20} {n}" for n in range(count)]

    call = lines("call", 500)
    found = texts(
        page(*lines("news", 2000)),
        page(*lines("list", 2000), path="b"),
        page(heading("ABC"), *call, path="cfp"),
    )
    assert found["cfp"].splitlines()[1:] == call
    assert found["b"]
    assert 99_000 < sum(map(len, found.values())) <= 100_000
