"""Whether a page is worth a render, and what its scripts have added to it. In doubt, it is."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from confcrawl.base.text import TERM, narrow, stem, terms
from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.languages import languages_of
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout, Link, LinkKind, Outline
from confcrawl.navigation.ranking import score_link

# 2027-03-15, 15.3.27, 15/3 and 15.3.
_IN_FIGURES = re.compile(
    r"(?<![\d.])(?:\d{4} ?[-/.] ?\d\d? ?[-/.] ?\d\d?|\d\d? ?[-/.] ?\d\d? ?[-/.] ?(?:20)?\d\d"
    r"|\d\d?/\d\d?|\d\d?\.\d\d?\.(?!\d))(?!\d)"
)
_IN_FULL = re.compile(r"20\d\d-\d\d-\d\d|\d\d?[/.]\d\d?[/.]20\d\d")
_NEAR = 3  # terms between a month and its day or year: "15th of March"
_OWN_WORDS = 80  # with fewer, a page with scripts may be a shell for them to fill
_ABOUT_DATES = 8.0  # as a link to the call or the dates scores
_FILLED_SHARE = 0.3


def could_matter(outline: Outline, words_of: Vocabulary, site_is_script_filled: bool) -> bool:
    """A page matters by a date, by "to be announced", by a time zone or by naming the venue."""
    page = outline.layout
    text = narrow(" ".join([page.title, *(word.text for word in page.words)]))
    if outline.has_more or not page.words or _tells_of_a_date(text, words_of):
        return True
    own = terms(own_text(page))
    if any(
        listed.scan(own) for listed in (words_of.times.zone_words, words_of.venue, words_of.venue_headings)
    ):
        return True
    if _IN_FULL.search(outline.unseen) or _has_month_and_number(TERM.findall(outline.unseen), words_of):
        return True
    if not languages_of(page).issubset(words_of.languages):
        return True
    if not outline.has_scripts:
        return False
    itself = Link(page.url, LinkKind.ANCHOR, outline.headings, 0, 0)
    is_about_dates = words_of.dates_heading.scan(own) or words_of.due.scan(own)
    is_called_so = score_link(itself, page, words_of) >= _ABOUT_DATES
    return bool(site_is_script_filled or len(own) < _OWN_WORDS or is_about_dates or is_called_so)


@dataclass(frozen=True)
class ScriptsWork:
    writes_dates: bool = False  # or a notice that may cancel them
    fills_the_page: bool = False

    @classmethod
    def of(cls, outline: Outline | None, page: Layout) -> Self:
        if outline is None:
            return cls(writes_dates=True, fills_the_page=True)
        in_html = set(map("".join, _text_nodes(outline.layout)))
        added = [word for node in _text_nodes(page) if "".join(node) not in in_html for word in node]
        words_of = vocabulary.load(*sorted(languages_of(page))) if added else vocabulary.load()
        text = narrow(" ".join(added))
        writes_dates = _tells_of_a_date(text, words_of) or bool(words_of.notices.verbs.found(terms(text)))
        return cls(writes_dates, len(added) > _FILLED_SHARE * len(page.words))


def own_text(page: Layout) -> str:
    in_links = {n for link in page.links for n in range(link.start, link.end)}
    return " ".join(word.text for n, word in enumerate(page.words) if n not in in_links)


def _text_nodes(page: Layout) -> Iterator[list[str]]:
    for _, words in itertools.groupby(page.words, attrgetter("node")):
        yield [word.text for word in words]


def _tells_of_a_date(text: str, words_of: Vocabulary) -> bool:
    words = TERM.findall(text)
    return bool(
        _has_month_and_number(words, words_of)
        or _IN_FIGURES.search(text)
        or words_of.unknown_date.scan(terms(text))
    )


def _has_month_and_number(words: Sequence[str], words_of: Vocabulary) -> bool:
    numbers = (n for n, word in enumerate(words) if word.isdecimal() and len(word) in (1, 2, 4))
    near = {word for n in numbers for word in words[max(n - _NEAR, 0) : n + _NEAR + 1]}
    return not words_of.month_terms.isdisjoint(map(stem, near))
