"""The conferences that a draft cites and the directory lacks."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from confcrawl.model.names import SPONSORS
from confcrawl.suggestions.citations import JOURNAL, MEETING
from confcrawl.text import compact

_ACRONYM = r"\b[A-Z][A-Za-z&]*[A-Z][A-Za-z]*"
_BESIDE_A_YEAR = re.compile(rf"({_ACRONYM})(?:[\s-]?['’]\s?\d\d\b|[\s,]+\(?(?:19|20)\d\d\b|\)|$)")
_NO_VENUES = {
    *SPONSORS,
    "usa",
    "uk",
    "lncs",
    "lnai",
    "lipics",
    "pmlr",
    "jmlr",
    "ceur",
    "rfc",
    "phd",
    "github",
    "mit",
    "ietf",
}
_PLAIN = re.compile(r"\b(?:Proc(?:eedings|\.)(?: of)?(?: the)?|\d+(?:st|nd|rd|th)?|[Tt]he)(?!\w)|\(.*?\)")


class Lead(NamedTuple):
    name: str
    citations: int
    cited_as: str


def leads_among(venues: Iterable[str]) -> list[Lead]:
    """Journals, books and reports are left out. The most cited come first."""
    first: dict[str, tuple[str, str]] = {}
    counts: Counter[str] = Counter()
    for venue in venues:
        if name := _name_of(venue):
            first.setdefault(compact(name), (name, venue))
            counts[compact(name)] += 1
    return [Lead(first[key][0], times, first[key][1]) for key, times in counts.most_common()]


def _name_of(venue: str) -> str:
    is_a_meeting = MEETING.search(venue)
    if JOURNAL.search(venue) and not is_a_meeting:
        return ""
    acronyms = (
        each for each in _BESIDE_A_YEAR.findall(venue) if len(each) > 2 and compact(each) not in _NO_VENUES
    )
    is_short = len(venue.split()) <= 4 and not re.search(r"\d\s?[(:]\d|vol\.", venue)
    if (acronym := next(acronyms, "")) and (is_a_meeting or is_short or re.search(r"\bProc|eds\.", venue)):
        return acronym
    clause = next(filter(MEETING.search, re.split(r"[,:]|(?<=\w{7})\. ", venue)), "")
    name = " ".join(_PLAIN.sub(" ", clause).split())
    return name if len(name.split()) > 2 else ""
