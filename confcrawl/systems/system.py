"""What a reader of one submission system has to say, and helpers for it."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlsplit

import lxml.html
from lxml.etree import ParserError

from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.lexicon import vocabulary
from confcrawl.model.schedule import LONGEST_QUOTE, Evidence, Value
from confcrawl.model.systems import Closing
from confcrawl.model.zones import ANYWHERE_ON_EARTH, LAST_MINUTE, clock_in, instant, is_zone
from confcrawl.text import printable

_CONFIDENCE = 0.97


class SystemPage:
    def __init__(self, url: str, text: str) -> None:
        self.url, self.text = url, text

    @cached_property
    def _tree(self) -> Any:
        try:
            return lxml.html.document_fromstring(self.text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
        except ParserError:
            return lxml.html.Element("html")

    def find(self, path: str) -> list[Any]:
        return list(self._tree.xpath(path))

    def words(self, path: str) -> str:
        """Return the text of the first element that the XPath finds."""
        return next(map(words_of, self.find(path)), "")

    def at(self, moment: datetime, zone: str, quote: str) -> Value:
        """Express an instant in the system's zone, or in AoE if that is evidently what was meant."""
        moment = moment.astimezone(UTC).replace(microsecond=0)
        for name in (ANYWHERE_ON_EARTH, zone, "UTC"):
            if not (is_zone(name) and (local := clock_in(moment, name))):
                continue
            is_exact = instant(local.date(), local.time(), name) == moment
            if local.time() == time(0):  # whoever is told that day would be a whole day late
                local -= timedelta(minutes=1)
            clock = local.time().replace(second=0)
            if is_exact and (name != ANYWHERE_ON_EARTH or name == zone or clock == LAST_MINUTE):
                break
        assert local
        return Value(local.date(), self.evidence(quote), clock, name)

    def on(self, text: str, quote: str) -> Value | None:
        """Read a day that is printed in English, with its year."""
        cluster = cluster_of_text(text[:200])
        marks = read_dates(cluster, vocabulary.load(), None) if cluster else []
        day = marks[0].first if len(marks) == 1 and not marks[0].other_order else None
        whole = day.in_year(day.year) if day and day.year else None
        return Value(whole, self.evidence(quote)) if whole else None

    def evidence(self, quote: str) -> Evidence:
        return Evidence(printable(quote)[:LONGEST_QUOTE], self.url, _CONFIDENCE)


def words_of(element: Any) -> str:
    return " ".join(" ".join(element.itertext()).split()).replace(" :", ":")


class Answer(NamedTuple):
    title: str  # what the system calls the conference
    closings: Sequence[Closing] = ()


class System:
    name: ClassVar[str]
    address: ClassVar[str]  # a pattern for the host and path of its links
    maker: ClassVar[str] = ""  # the host that its pages' footers link to

    def is_at(self, url: str) -> bool:
        parts = urlsplit(url.lower())
        return bool(re.match(self.address, f"{parts.hostname}{parts.path or '/'}"))

    def recognises(self, page: SystemPage) -> bool:
        """Whether the markup is this system's. Only a system that people host themselves needs it."""
        return False

    def public_page(self, url: str, landing: SystemPage | None) -> str | None:
        """Return the address that has the deadlines. `landing` is the page at `url`, if it was fetched."""
        return url

    def read(self, page: SystemPage) -> Answer | None:
        """Return None if the page does not show the deadlines, as behind a login."""
        raise NotImplementedError
