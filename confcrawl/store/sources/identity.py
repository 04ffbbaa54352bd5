"""Whether two sources list the same edition. Cases that these rules miss are left to a person."""

import re
from collections.abc import Iterable
from enum import IntEnum
from itertools import product
from urllib.parse import urlsplit

from confcrawl.model.listing import Listing
from confcrawl.model.names import edition_years, subject_words
from confcrawl.model.schedule import NAME, Field
from confcrawl.net.urls import is_web_address, page_key, site_of
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.text import compact

_LONGEST_EXTENSION = 30  # days


class MatchStrength(IntEnum):
    """How surely two listings are the same edition. Every match needs the same year."""

    NONE = 0
    LIKE_NAME = 1  # such as KDD and SIGKDD, with one URL, or with one site and the same dates
    SAME_SERIES = 2  # one was discovered, as the next of a series that the other's source lists
    SAME_DAYS = 3  # one name, and the event begins and ends on the same days
    SAME_SITE = 4  # one name, and two pages of one site
    SAME_URL = 5


def likeness(acronym: str, year: str, url: str) -> tuple[str, str, str]:
    """Return a key that is equal for duplicates of one listing."""
    return compact(acronym), year, page_key(url) if is_web_address(url) else url


def bond(one: Listing, other: Listing) -> MatchStrength:
    if one.year != other.year:
        return MatchStrength.NONE
    is_same_url = page_key(one.url) == page_key(other.url)
    if one.names.isdisjoint(other.names):
        gap = _days_between_deadlines(one, other)
        is_one_call = _are_of_one_site(one, other) and _have_the_same_days(one, other) and gap == 0
        is_likely = is_one_call or (is_same_url and (gap or 0) <= _LONGEST_EXTENSION)
        return MatchStrength.LIKE_NAME if is_likely and _are_alike(one, other) else MatchStrength.NONE
    if is_same_url:
        return MatchStrength.SAME_URL
    if _are_of_one_site(one, other):
        return MatchStrength.SAME_SITE
    return MatchStrength.SAME_DAYS if _have_the_same_days(one, other) else MatchStrength.NONE


def continues(entry: SourceEntry, earlier: SourceEntry) -> bool:
    """Whether one source lists both as editions of the same series."""
    if entry.given.series:
        return (entry.format, entry.given.series) == (earlier.format, earlier.given.series)
    return entry.location == earlier.location and not entry.given.names.isdisjoint(earlier.given.names)


def _have_the_same_days(one: Listing, other: Listing) -> bool:
    days = [{name: value.day for name, value in each.schedule.event.items()} for each in (one, other)]
    return Field.END in days[0] and days[0] == days[1]


def _days_between_deadlines(one: Listing, other: Listing) -> int | None:
    """Return the smallest gap. It tells an edition from a track that has its own name but the same link."""
    pairs = product(one.schedule.rounds, other.schedule.rounds)
    return min((abs((a.due - b.due).days) for a, b in pairs), default=None)


def are_apart(these: Iterable[SourceEntry], those: Iterable[SourceEntry]) -> bool:
    """Whether some source lists them as two separate editions."""
    return any(_are_two(one, other) for one, other in product(these, those))


def _are_two(one: SourceEntry, other: SourceEntry) -> bool:
    if one.given.id and other.given.id:
        return one.given.id != other.given.id
    if not (one.listed and other.listed):
        return False
    if one.location == other.location:
        return True
    # Two files of one directory repeat an entry only when it is being archived, or when one is a copy.
    return one.format == other.format and not one.is_of_a_table and one.given.series != other.given.series


def _are_alike(one: Listing, other: Listing) -> bool:
    names = [sorted(pair, key=len) for pair in product(one.names, other.names)]
    is_part = any(long.startswith(short) or long.endswith(short) for short, long in names if len(short) > 1)
    return is_part or (bool(subject_of(one)) and subject_of(one) == subject_of(other))


def subject_of(listing: Listing) -> frozenset[str]:
    name = listing.schedule.facts.get(NAME)
    return subject_words(name.text if name else "")


def _are_of_one_site(one: Listing, other: Listing) -> bool:
    """On a shared host, two conferences of one name have two folders."""
    if site_of(one.url) != site_of(other.url):
        return False
    short, long = sorted((re.split("[/?#]", page_key(each.url)) for each in (one, other)), key=len)
    return (
        long[: len(short)] == short
        or compact(one.acronym) in compact(urlsplit(one.url).hostname or "")
        or any(one.year in edition_years(folder, one.acronym) for folder in {*short} & {*long})
    )
