"""One year's conference, and how a visit to its site can end."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from confcrawl.text import compact, fold
from confcrawl.urls import web_address

FIRST_YEAR, LAST_YEAR = 1950, 2100

_MAX_NAME_LENGTH = 200
_YEAR = re.compile(r"'?(\d)[,. '’]?(\d{3})([.,]0+)?")  # spreadsheets write 2027.0 and 2,027


@dataclass(frozen=True)
class Edition:
    id: str
    acronym: str  # empty, and the year None, only for a page given to `extract` without hints
    year: int | None
    url: str
    tags: tuple[str, ...] = ()


def make_id(acronym: str, year: int) -> str:
    return re.sub(r"[\W_]+", "-", fold(f"{acronym} {year}")).strip("-")


class Outcome(StrEnum):
    """The values are stored, and printed as they are."""

    READ = "read"
    PARTIAL = "partial"  # a page that held last night's evidence could not be read
    MOVED = "moved"  # read, but on another site than its URL names
    NO_DATES = "no dates"
    OTHER_YEAR = "shows another year"
    UNREACHABLE = "unreachable"
    BLOCKED = "blocked"  # by robots.txt, a bot check or an HTTP refusal
    PARKED = "parked"
    REFUSED = "refused"  # by the network guard
    UNREADABLE = "unreadable"
    OVERTAKEN = "overtaken"  # by a later visit of another run, or by an edit of its row
    NOT_WRITTEN = "not written"  # the directory's table would not take its row
    ERROR = "error"  # confcrawl's own fault

    @property
    def failed(self) -> bool:
        return self in _FAILURES


_FAILURES = {
    Outcome.UNREACHABLE,
    Outcome.BLOCKED,
    Outcome.PARKED,
    Outcome.REFUSED,
    Outcome.UNREADABLE,
    Outcome.NOT_WRITTEN,
    Outcome.ERROR,
}


@dataclass(frozen=True)
class PageFailure:
    url: str
    outcome: Outcome
    reason: str
    gone: bool = False  # the server says that the page no longer exists


@dataclass(frozen=True)
class Listing:
    """An edition as a source lists it."""

    line: int
    acronym: str
    year: int
    url: str
    id: str = ""  # the source's own, if it has one
    tags: tuple[str, ...] = ()


def listing_of(line: int, given: Mapping[str, str]) -> Listing:
    """From a row's cells, by column. Raises ValueError with what is wrong."""
    if missing := [name for name in ("acronym", "year", "url") if not given[name]]:
        raise ValueError(f"it has no {' and no '.join(missing)}")
    for name in ("acronym", "id"):
        text = given.get(name, "")
        if len(text) > _MAX_NAME_LENGTH or not text.isprintable():
            raise ValueError(f"the {name} must be plain text of at most {_MAX_NAME_LENGTH} characters")
    if not compact(given["acronym"]):
        raise ValueError(f"the acronym {given['acronym']!r} has no letter or digit")
    match = _YEAR.fullmatch(given["year"])
    if not match or not FIRST_YEAR <= (year := int(match[1] + match[2])) <= LAST_YEAR:
        raise ValueError(f"the year {given['year'][:40]!r} is not one from {FIRST_YEAR} to {LAST_YEAR}")
    try:
        url = web_address(given["url"])
    except ValueError as problem:
        raise ValueError(f"the URL {given['url'][:100]!r} cannot be used: {problem}") from None
    tags = {tag.strip() for tag in re.split("[,;|]", given.get("tags", ""))}
    if not all(tag.isprintable() for tag in tags):
        raise ValueError("its tags must be plain text")
    return Listing(line, given["acronym"], year, url, given.get("id", ""), tuple(sorted(tags - {""})))


@dataclass(frozen=True, order=True)
class Remark:
    """Something to tell the user about one line of a source."""

    line: int
    message: str
