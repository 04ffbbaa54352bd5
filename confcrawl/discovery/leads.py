"""Which of a page's links may lead to an edition: of a known series, or of any."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from confcrawl.discovery.addresses import distinct
from confcrawl.extract.subject.identity import other_names
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout, Link
from confcrawl.model.names import edition_years, years_in
from confcrawl.net.domains import owner
from confcrawl.net.urls import is_web_address, site_of, without_anchor
from confcrawl.text import exact_terms, terms

_MOST_LINKS = 4  # to one edition
_AROUND = 25  # words
_SHORT = 6
_ROW = 12
_NAME_IN_URL = re.compile(r"(?<![a-z])[a-z]{2,12}[-_./]?20\d\d(?!\d)|(?<!\d)20\d\d\.[a-z]")


class CandidateLink(NamedTuple):
    url: str
    score: float
    is_promising: bool  # it is called an edition; others may only lead to some
    is_a_list: bool  # it is called a calendar, or the workshops


def links_to_edition(page: Layout, acronyms: Sequence[str], year: int, after: int) -> list[str]:
    """The series' own domain first, and front pages before subpages. `after` is the year last known."""
    vocabulary = vocabulary_for([page])

    def is_about_it(link: Link) -> bool:
        texts = (link.text, _address(link.url))
        if any(year in edition_years(text, acronym) for text in texts for acronym in acronyms):
            return True
        is_short = len(link.text.split()) <= _SHORT
        if (is_short and year in years_in(link.text)) or (is_own(link.url) and year in years_in(texts[1])):
            return True
        around = _around(link, page)
        is_its_row = len(around.split()) <= _ROW and years_in(around) == {year}
        is_next = year == after + 1 and bool(vocabulary.next_edition.found(terms(link.text)))
        return is_short and (
            is_its_row or is_next or any(year in edition_years(around, acronym) for acronym in acronyms)
        )

    def is_own(url: str) -> bool:
        return owner(url) == owner(page.url)

    urls = distinct(
        without_anchor(link.url) for link in page.links if is_web_address(link.url) and is_about_it(link)
    )
    return sorted(urls, key=lambda url: (not is_own(url), len(url)))[:_MOST_LINKS]


def leads_from(page: Layout, vocabulary: Vocabulary, this_year: int) -> Iterator[CandidateLink]:
    """Every link but those to past years."""
    for link in (link for link in page.links if is_web_address(link.url)):
        address, around = _address(link.url), _around(link, page)
        years = years_in(f"{link.text} {address}") or years_in(around)
        if years and max(years) < this_year:
            continue
        is_external = site_of(link.url) != site_of(page.url)
        has_kind = bool(vocabulary.event_kinds.found(exact_terms(link.text)))
        signs = (
            3 * bool(other_names(link.text, "", vocabulary))
            + 2 * (has_kind and len(link.text.split()) > 2)
            + 2 * (is_external and bool(other_names(around, "", vocabulary)))
            + (1 + is_external) * bool(_NAME_IN_URL.search(address.lower()))
        )
        last_folder = address.rstrip("/").rpartition("/")[2]
        is_a_list = link.text.isdecimal() or bool(
            vocabulary.event_lists.found(terms(f"{link.text} {last_folder}"))
        )
        score = signs + 2 * is_a_list + is_external + bool(years)
        yield CandidateLink(without_anchor(link.url), score, signs >= 2, is_a_list and not is_external)


def _address(url: str) -> str:
    """Without its port, which might pass for a year."""
    return re.sub(r"^\w+://([^/:]*)(:\d+)?", r"\1", unquote(url))


def _around(link: Link, page: Layout) -> str:
    """The words of its own sentence or table row."""
    if link.start == link.end:
        return ""

    def line(block: int) -> int:
        return page.blocks[block].parent if page.blocks[block].role == "cell" else block

    own = line(page.words[link.start].block)
    nearby = page.words[max(link.start - _AROUND, 0) : link.end + _AROUND]
    return " ".join(word.text for word in nearby if line(word.block) == own)
