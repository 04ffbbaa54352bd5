"""One year's conference, and how a visit to its site can end."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from confcrawl.model.description import Topic
from confcrawl.text import fold

FIRST_YEAR, LAST_YEAR = 1950, 2100


@dataclass(frozen=True)
class Edition:
    id: str
    acronym: str  # empty, and the year None, only for a page given to `extract` without hints
    year: int | None
    url: str
    tags: tuple[str, ...] = ()
    entry_pages: tuple[str, ...] = ()  # further pages that its sources name, such as the call
    series: str = ""  # the id of the series' first edition
    topics: tuple[Topic, ...] = field(default=(), compare=False)
    phrases: tuple[str, ...] = field(default=(), compare=False)
    ranks: Mapping[str, str] = field(default_factory=dict, compare=False)


def make_id(acronym: str, year: int) -> str:
    return re.sub(r"[\W_]+", "-", fold(f"{acronym} {year}")).strip("-")


class Outcome(StrEnum):
    """The values are stored, and printed as they are."""

    READ = "read"
    PARTIAL = "partial"  # a page did not finish loading, or one that proved a stored date failed
    MOVED = "moved"  # read, but on another site than its URL names
    NO_DATES = "no dates"
    UNKNOWN_LANGUAGE = "unknown language"  # no dates, on a site in a language that has no keyword file
    OTHER_YEAR = "shows another year"
    UNREACHABLE = "unreachable"
    BLOCKED = "blocked"  # by robots.txt, a bot check or an HTTP refusal
    PARKED = "parked"
    REFUSED = "refused"  # by the network guard
    UNREADABLE = "unreadable"
    OVERTAKEN = "overtaken"  # by a later visit of another run, or by an edit of its row
    NOT_WRITTEN = "not written"  # the directory's table refused the write
    ERROR = "error"  # confcrawl's own fault

    @property
    def failed(self) -> bool:
        return self in _FAILURES

    @property
    def is_incomplete(self) -> bool:
        """The visit failed in whole or in part, so another is worth making."""
        return self.failed or self is Outcome.PARTIAL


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
