from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.discovery.addresses import MOST_CANDIDATES, candidates, common_patterns, unarchived
from confcrawl.discovery.effort import Attempts, is_call_due, may_try
from confcrawl.model.edition import Edition
from confcrawl.net.domains import owner
from confcrawl.net.urls import is_web_address


def history(urls, acronym="ABC"):
    return [Edition("", acronym, year, url, series=acronym) for year, url in urls.items()]


@pytest.mark.parametrize(
    ("earlier", "year", "first"),
    [
        ({2026: "https://abc26.example/abc-2026/"}, 2027, "https://abc27.example/abc-2027/"),
        ({2026: "https://a.example/XXIX-abc/"}, 2027, "https://a.example/XXX-abc/"),
        ({2026: "https://a.example/11th/"}, 2027, "https://a.example/12th/"),
        ({2024: "https://a.example/abc6/", 2026: "https://a.example/abc7/"}, 2028, "https://a.example/abc8/"),
        ({2026: "http://127.0.26.1:2026/2026/"}, 2027, "http://127.0.26.1:2026/2027/"),
        ({2026: "http://a.example:2026/a%26b/26/"}, 2027, "http://a.example:2026/a%26b/27/"),
        ({2025: "https://a.example/2025/", 2026: "https://host.example/"}, 2027, "https://a.example/2027/"),
    ],
)
def test_the_likeliest_address(earlier, year, first):
    assert candidates(history(earlier), year)[0] == first


def test_an_archived_link_stands_for_its_original():
    (archived,) = history({2026: "https://archive.example/web/20260101120000/http://abc.example/2026/"})
    assert unarchived(archived).url == "http://abc.example/2026/"


def test_patterns_are_learnt_from_the_directory():
    others = [
        e
        for name in ("AA", "BB", "CC")
        for e in history({2026: f"https://platform.example/home/{name}-2026"}, name)
    ]
    own = history({2026: "https://uni.example/"})
    assert "https://platform.example/home/abc-2027" in candidates(own, 2027, common_patterns(others))
    assert "https://platform.example/home/abc-2027" not in candidates(own, 2027, common_patterns(others[:2]))


def test_a_subdomain_is_its_owners_unless_anyone_can_have_one():
    assert owner("https://2027.abc.ac.uk/") == owner("https://www.abc.ac.uk/") != owner("https://xyz.ac.uk/")
    assert owner("https://abc2026.github.io/") != owner("https://abc2027.github.io/")


@given(
    st.lists(st.sampled_from(["2026", "26", "abc", "9th", "{", "}", "/", ".", "?", "#", "%20", ":", "é", "99999999999"]), max_size=8).map("".join),
    st.sampled_from(["ABC", "3DV", "S&P", "{x}", "会议"]),
)  # fmt: skip
def test_any_link_gives_few_and_usable_addresses(path, acronym):
    known = history({2026: f"https://abc2026.example/{path}"}, acronym)
    patterns = common_patterns(Edition("", acronym, 2026, known[0].url, series=each) for each in "abc")
    found = candidates(known, 2027, patterns)
    assert 0 < len(found) <= MOST_CANDIDATES
    assert all(map(is_web_address, found))


def test_it_looks_hardest_when_a_call_is_due():
    now, window = datetime(2026, 11, 1, tzinfo=UTC), (date(2027, 2, 1), date(2027, 2, 20))
    assert is_call_due(window, 2026, now.date())
    assert not is_call_due(window, 2026, date(2026, 3, 1))
    worn = Attempts(20, now - timedelta(days=5))
    assert may_try(worn, now, is_due=True, is_a_guess=True)
    assert not may_try(worn, now, is_due=False, is_a_guess=True)
    assert may_try(worn, now + timedelta(days=55), is_due=False, is_a_guess=True)
