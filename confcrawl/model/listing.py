"""An edition as a source lists it: a row of a table, or an entry in a directory's file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR
from confcrawl.model.schedule import Evidence, Schedule
from confcrawl.net.urls import web_address
from confcrawl.text import compact

TABLE, OWN_TABLE = "table", "directory"  # formats besides the directories': a file, and DIRECTORY_TABLE
DISCOVERED, ADDED = "discovered", "added"  # by `discover`, and by a person on the web pages

_MAX_NAME_LENGTH = 200
_YEAR = re.compile(r"'?(\d)[,. '’]?(\d{3})([.,]0+)?")  # spreadsheets write 2027.0 and 2,027


@dataclass(frozen=True)
class Listing:
    """It is stored as JSON, so a new field needs a default."""

    line: int = field(compare=False)
    acronym: str
    year: int
    url: str
    id: str = ""  # a table's own, which becomes the edition's
    tags: tuple[str, ...] = ()
    schedule: Schedule = field(default_factory=Schedule)
    aliases: tuple[str, ...] = ()
    entry_pages: tuple[str, ...] = ()
    series: str = ""  # equal for the entries that the directory itself keeps as one series
    unreadable: tuple[str, ...] = ()  # fields whose cells could not be parsed
    extras: Mapping[str, Any] = field(default_factory=dict)  # what only its own format has
    follows: str = ""  # for one that was discovered, the id of an earlier edition of its series
    ranks: Mapping[str, str] = field(default_factory=dict)

    @property
    def names(self) -> set[str]:
        return set(map(compact, (self.acronym, *self.aliases))) - {""}


@dataclass(frozen=True)
class NamedSeries:
    """A table's row that lacks a link or a year, and so names a series that another source lists."""

    line: int
    typed: str  # its cell, which may be an edition's id
    name: str  # without any year
    year: int | None
    url: str
    tags: tuple[str, ...]
    ranks: Mapping[str, str]
    schedule: Schedule

    def as_listing(self, acronym: str, year: int, url: str) -> Listing:
        return Listing(self.line, acronym, year, url, schedule=self.schedule)


@dataclass(frozen=True, order=True)
class Remark:
    """Something to tell the user about one line of a source."""

    line: int
    message: str


@dataclass
class Source:
    """One file, sheet or table, as it was read."""

    format: str
    location: str  # the same each time that it is imported
    shown_as: str = ""  # as the user named it
    listings: list[Listing] = field(default_factory=list)
    named: list[NamedSeries] = field(default_factory=list)
    refused: list[Remark] = field(default_factory=list)  # rows that cannot be used
    dropped: list[Remark] = field(default_factory=list)  # cells that cannot be used, in rows that can
    notes: list[Remark] = field(default_factory=list)
    # URLs by line, to be crawled for their acronym and year
    nameless: dict[int, str] = field(default_factory=dict)
    guessed_encoding: str = ""  # if it is not Unicode, and nobody named it
    ignored_columns: list[str] = field(default_factory=list)


def listed_in(name: str) -> Evidence:
    return Evidence(f"Listed in {name}", "", 1.0)


def listing_of(line: int, given: Mapping[str, str]) -> Listing:
    """Build a listing from a row's cells, by column name. Raises ValueError saying what is wrong."""
    if missing := [name for name in ("acronym", "year", "url") if not given.get(name)]:
        raise ValueError(f"it has no {' and no '.join(missing)}")
    check_names(given)
    year = read_year(given["year"])
    try:
        url = web_address(given["url"])
    except ValueError as problem:
        raise ValueError(f"the URL {given['url'][:100]!r} cannot be used: {problem}") from None
    return Listing(line, given["acronym"], year, url, given.get("id", ""), read_tags(given.get("tags", "")))


def check_names(given: Mapping[str, str]) -> None:
    for name in ("acronym", "id"):
        text = given.get(name, "")
        if len(text) > _MAX_NAME_LENGTH or not text.isprintable():
            raise ValueError(f"the {name} must be plain text of at most {_MAX_NAME_LENGTH} characters")
    if given.get("id") in (".", ".."):  # a browser would take it for a folder
        raise ValueError(f"the id {given['id']!r} cannot be part of a web address")
    if not compact(given["acronym"]):
        raise ValueError(f"the acronym {given['acronym']!r} has no letter or digit")


def read_year(text: str) -> int:
    match = _YEAR.fullmatch(text)
    if not match or not FIRST_YEAR <= (year := int(match[1] + match[2])) <= LAST_YEAR:
        raise ValueError(f"the year {text[:40]!r} is not one from {FIRST_YEAR} to {LAST_YEAR}")
    return year


def read_tags(text: str) -> tuple[str, ...]:
    tags = {tag.strip() for tag in re.split("[,;|]", text)}
    if not all(tag.isprintable() for tag in tags):
        raise ValueError("its tags must be plain text")
    return tuple(sorted(tags - {""}))
