"""What a page could change in the reading, judged from its HTML, and what its scripts have added to it.

A render is most of a first night's cost. But in doubt, a page could change the deadlines.
"""

import itertools
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from typing import Self

from confcrawl.extract.labels.scores import find_labels
from confcrawl.extract.linear_model import Weights
from confcrawl.extract.method import read_site
from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.languages import languages_of
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.layout import Layout, Link, LinkKind, Outline
from confcrawl.model.schedule import DEADLINES, FURTHER_STEPS, PLACE, Field
from confcrawl.navigation.ranking import score_link
from confcrawl.text import TERM, Phrases, narrow, stem, terms

# 2027-03-15, 15.3.27, 15/3 and 15.3.
_IN_FIGURES = re.compile(
    r"(?<![\d.])(?:\d{4} ?[-/.] ?\d\d? ?[-/.] ?\d\d?|\d\d? ?[-/.] ?\d\d? ?[-/.] ?(?:20)?\d\d"
    r"|\d\d?/\d\d?|\d\d?\.\d\d?\.(?!\d))(?!\d)"
)
_DIGITS = re.compile(r"(?<!\d)(?:\d\d?|\d{4})(?!\d)")
_NEAR = 3  # terms between a month and its day or year: "15th of March"
_BEFORE, _AFTER = 160, 80  # characters around a date in which its label may stand
_STEPS = frozenset({*DEADLINES, *FURTHER_STEPS})
_LEAST_LABEL = 60  # "submission" alone scores more, and "paper" less
_OWN_WORDS = 80  # with fewer, a page with scripts may be a shell for them to fill
_ABOUT_DATES = 8.0  # as a link to the call or the dates scores
_FILLED_SHARE = 0.3
_SURE = 0.95

# Given a page's outline, and whether the site's scripts have filled any page so far.
NeedsRender = Callable[[Outline, bool], Awaitable[bool]]


class Effect(Enum):
    """The most that a page could change."""

    NOTHING = auto()
    EVENT = auto()  # its days or its place
    DEADLINES = auto()


def possible_effect(
    outline: Outline, read: Sequence[Layout], words_of: Vocabulary, site_is_script_filled: bool
) -> Effect:
    """Text that is also on the pages already `read`, such as a header with the event's days, adds nothing."""
    page = outline.layout
    itself = Link(page.url, LinkKind.ANCHOR, outline.headings, 0, 0)
    if outline.has_more or not page.words or score_link(itself, page, words_of) >= _ABOUT_DATES:
        return Effect.DEADLINES
    text = narrow(f"{page.title} {_new_text(page, read)}")
    words, own = terms(text), terms(own_text(page))

    def newly_says(listed: Phrases[bool]) -> bool:
        """Outside its links, since a menu has all such words."""
        return any(set(words).issuperset(own[start:end]) for start, end, _ in listed.scan(own))

    # A script may fill an empty shell, or the space under "Important dates".
    if outline.has_scripts and (
        site_is_script_filled or len(own) < _OWN_WORDS or newly_says(words_of.dates_heading)
    ):
        return Effect.DEADLINES
    tells_of_the_event = False
    for passage in (text, outline.unseen):
        for spot in _dated_spots(passage, words_of):
            if _is_about_a_deadline(terms(passage[max(spot - _BEFORE, 0) : spot + _AFTER]), words_of):
                return Effect.DEADLINES
            tells_of_the_event = True
    for start, end, _ in (*words_of.times.zone_words.scan(words), *words_of.unknown_date.scan(words)):
        if _is_about_a_deadline(words[max(start - 20, 0) : end + 10], words_of):
            return Effect.DEADLINES
    if not languages_of(page).issubset(words_of.languages):
        return Effect.DEADLINES
    names_the_venue = newly_says(words_of.venue) or newly_says(words_of.venue_headings)
    return Effect.EVENT if tells_of_the_event or names_the_venue else Effect.NOTHING


def is_event_settled(pages: Sequence[Layout], edition: Edition, weights: Weights) -> bool:
    """Whether these pages leave the model sure of the event's days and its place."""
    schedule = read_site(pages, edition.acronym, edition.year, weights).schedule
    found = schedule.event.get(Field.END), schedule.facts.get(PLACE)
    return all(value and value.evidence.confidence >= _SURE for value in found)


def _new_text(page: Layout, read: Sequence[Layout]) -> str:
    """A text node is old only together with its neighbours, since one date may have two labels."""
    old = {run for other in read for run in _runs_of_three(other)}
    nodes = zip(_text_nodes(page), _runs_of_three(page), strict=True)
    return " ".join(" ".join(words) for words, run in nodes if run not in old)


def _runs_of_three(page: Layout) -> Iterator[tuple[str, ...]]:
    nodes = ["", *map("".join, _text_nodes(page)), ""]
    return zip(nodes, nodes[1:], nodes[2:], strict=False)


def _is_about_a_deadline(words: Sequence[str], words_of: Vocabulary) -> bool:
    """Or about a change to the whole event."""
    for label in find_labels(words, words_of):
        is_due = words_of.due.scan(words[label.start : label.end + 3])
        if label.kind in _STEPS and (is_due or label.score >= _LEAST_LABEL):
            return True
        # A programme has a registration desk on every day.
        if label.kind == "registration" and (is_due or words_of.early.scan(words)):
            return True
    return bool(words_of.notices.verbs.scan(words))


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
    return any(True for _ in _dated_spots(text, words_of)) or bool(words_of.unknown_date.scan(terms(text)))


def _dated_spots(text: str, words_of: Vocabulary) -> Iterator[int]:
    """The positions of what may be dates."""
    yield from (match.start() for match in _IN_FIGURES.finditer(text))
    for number in _DIGITS.finditer(text):
        before = TERM.findall(text, max(number.start() - 40, 0), number.start())[-_NEAR:]
        after = TERM.findall(text, number.end(), number.end() + 40)[:_NEAR]
        if not words_of.month_terms.isdisjoint(map(stem, before + after)):
            yield number.start()
