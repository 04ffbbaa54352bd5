"""One year's conference, and how a visit to its site can end."""

import re
from dataclasses import dataclass
from enum import StrEnum

from confcrawl.text import fold


@dataclass(frozen=True)
class Edition:
    id: str
    acronym: str  # empty, and the year None, only for a page given to `extract` without hints
    year: int | None
    url: str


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
    OVERTAKEN = "overtaken"  # another run read the site later, and has already stored that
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


@dataclass(frozen=True, order=True)
class Remark:
    """Something to tell the user about one line of a source."""

    line: int
    message: str
