"""Finding the link, and telling this edition's main track from any other."""

import pytest

from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.systems import SiteLinks
from confcrawl.systems.identity import address_names, own_systems
from confcrawl.systems.links import find_links
from tests.support.pages import home
from tests.support.reader import ORIGIN
from tests.support.systems import hotcrp, reading

EDITION = Edition("abc-2027", "ABC", 2027, ORIGIN)


@pytest.fixture
def links(read):
    return lambda body: [
        link.url for link in find_links([read.layout(home(body))], EDITION, vocabulary.load()).links
    ]


def test_the_main_tracks_link_comes_first_and_last_years_is_left_out(links):
    assert links(
        "<p>Posters go to <a href='https://abc27-posters.hotcrp.com/'>their own site</a>."
        "<p><a href='https://abc26.hotcrp.com/'>Submit</a><p>Papers: https://abc27.hotcrp.com/"
    ) == ["https://abc27.hotcrp.com/", "https://abc27-posters.hotcrp.com/"]


def test_a_link_to_an_unknown_host_counts_only_if_its_words_are_about_submitting(links):
    assert links(
        "<p>Submit your paper <a href='https://papers.test/'>here</a>."
        "<p>Book <a href='https://hotel.test/'>a room</a>. We use <a href='https://hotcrp.com/'>HotCRP</a> this year."
    ) == ["https://papers.test/"]


@pytest.mark.parametrize(
    ("name", "is_own"),
    [
        ("ABC '27", True),
        ("ACM ABC 2027 Fall Cycle", True),
        ("12th Conference on Able Bodied Computing (ABC 2027)", True),
        ("ABC '26", False),
        ("ABC", False),
        ("XYZ 2027", False),
        ("ABC 2027 Posters", False),
        ("ABC 2027 Artifact Evaluation", False),
        ("Tiny Things @ ABC 2027", False),
        ("ABC Asia 2027", False),
    ],
)
def test_a_system_counts_only_if_it_names_this_edition_and_its_main_track(name, is_own):
    site = SiteLinks(title="ABC 2027", opening="The 12th Conference on Able Bodied Computing")
    assert bool(own_systems([reading(hotcrp({}, name))], EDITION, site, vocabulary.load())) == is_own


@pytest.mark.parametrize(
    ("url", "is_own"),
    [
        ("https://easychair.org/conferences/?conf=abc2027", True),
        ("https://abc27fall.hotcrp.com/", True),
        ("https://easychair.org/conferences/?conf=abc2026", False),
        ("https://abc27ae.hotcrp.com/", False),
        ("https://openreview.net/group?id=ABC.org/2027/Workshop/Tiny", False),
        ("https://openreview.net/group?id=ABC.org/2027/Conference", True),
    ],
)
def test_a_system_behind_a_login_is_judged_by_its_address(url, is_own):
    assert address_names(url, EDITION, vocabulary.load()) == is_own
