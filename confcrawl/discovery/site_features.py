"""The evidence on whether a page is the front page of one edition. Each piece is from 0 to 1."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from confcrawl.extract.clusters import Cluster, cluster_of_text
from confcrawl.extract.date_reader import DateMark, read_dates
from confcrawl.extract.dates import mark_dates
from confcrawl.extract.identity import NAME_AND_YEAR, is_name
from confcrawl.extract.place_names import place_names
from confcrawl.languages import vocabulary_for
from confcrawl.layout import Layout
from confcrawl.names import years_in
from confcrawl.text import exact_terms, fold, without_unspaced
from confcrawl.vocabulary import Vocabulary

_MOST_WORDS, _MOST_LINKS = 2500, 300  # a page shows early what it is, and the work stays bounded
_MOST_CHARACTERS = 300  # of a title or a heading
_HEADING_REACH = 400  # words within which the page's main heading stands
_OPENING_LINES = 8  # from the main heading on
_ENTRY_TERMS = 5  # in a menu's entry or a section's heading
_FEW_WORDS = 80
_LONGEST_EVENT = 10  # days
_NUMBERED = re.compile(
    r"\b\d{1,3}(?:st|nd|rd|th|e|eme|[ºª°.]|-?[яй])\s|\b[IVX]{2,6}\s|[第제]\s?\w{1,3}\s?[回届屆회]"
)


def site_features(page: Layout) -> dict[str, float]:
    page = replace(page, words=page.words[:_MOST_WORDS], links=page.links[:_MOST_LINKS])
    vocabulary = vocabulary_for([page])
    (marked,) = mark_dates([page], vocabulary, None)
    lines = list(zip(marked.clusters, marked.dates, strict=True))
    title = cluster_of_text(page.title[:_MOST_CHARACTERS])
    in_title = [(title, read_dates(title, vocabulary, None))] if title else []
    start = _main_heading(marked.clusters)
    headline = [cluster.text[:_MOST_CHARACTERS] for cluster, _ in (*in_title, *lines[start : start + 1])]
    opening = [*in_title, *lines[max(start - 2, 0) : start + _OPENING_LINES]]
    features = {
        **_of_headline(headline, vocabulary),
        **_of_opening(opening, vocabulary),
        **_of_wording(marked.clusters, [link.text for link in page.links], vocabulary),
        **_of_editions(headline, lines, vocabulary),
    }
    features["little_but_a_name"] = features["name_and_year_in_headline"] and len(page.words) < _FEW_WORDS
    return {name: float(value) for name, value in features.items()}


def _main_heading(clusters: Sequence[Cluster]) -> int:
    """The first of the largest lines near the top."""
    sizes = [cluster.size for cluster in clusters if cluster.first_word < _HEADING_REACH]
    return sizes.index(max(sizes)) if sizes else 0


def _of_headline(headline: Sequence[str], vocabulary: Vocabulary) -> dict[str, float]:
    """The title and the main heading."""
    words = [exact_terms(text) for text in headline]
    names_a_kind = any(map(vocabulary.event_kinds.found, words))
    # In "Workshop on Software Documentation", what follows the kind of event is only its subject.
    others = {
        other
        for each in words
        for other in vocabulary.other_site_names.found(each[: _first_kind(each, vocabulary)])
    }
    return {
        "name_and_year_in_headline": any(_names(text, vocabulary) for text in headline),
        "year_in_headline": any(map(years_in, headline)),
        "event_in_headline": names_a_kind,
        "other_site_in_headline": bool(others),
    }


def _first_kind(words: Sequence[str], vocabulary: Vocabulary) -> int | None:
    return next((start for start, _, _ in vocabulary.event_kinds.scan(words)), None)


def _of_opening(
    opening: Sequence[tuple[Cluster, Sequence[DateMark]]], vocabulary: Vocabulary
) -> dict[str, float]:
    """The lines around the main heading, where an edition says what, when and where it is."""
    events = [cluster for cluster, _ in opening if vocabulary.event_kinds.found(exact_terms(cluster.text))]
    marks = [mark for _, marks in opening for mark in marks]
    places = (place for cluster, _ in opening for place in islice(place_names(cluster, vocabulary), 1))
    return {
        "event_in_opening": bool(events),
        "numbered_event": any(_NUMBERED.search(cluster.text[:_MOST_CHARACTERS]) for cluster in events),
        "days_in_opening": any(map(_is_a_few_days, marks)),
        "date_in_opening": bool(marks),
        "place_in_opening": any(places),
    }


def _of_wording(
    clusters: Sequence[Cluster], links: Sequence[str], vocabulary: Vocabulary
) -> dict[str, float]:
    words = [term for cluster in clusters for term in (*cluster.terms, "")]
    entries = [
        c.terms for c in (*clusters, *filter(None, map(cluster_of_text, links))) if c.length <= _ENTRY_TERMS
    ]
    sections = (section for entry in entries for section in vocabulary.site_sections.found(entry))
    return {
        "edition_sections": _variety(sections, 8),
        "calls_itself_an_event": any(
            vocabulary.self_descriptions.found(exact_terms(cluster.text)) for cluster in clusters
        ),
        **{
            f"{kind}_words": _variety(phrases.found(words), 5)
            for kind, phrases in vocabulary.other_site_words.items()
        },
    }


def _of_editions(
    headline: Sequence[str], lines: Sequence[tuple[Cluster, Sequence[DateMark]]], vocabulary: Vocabulary
) -> dict[str, float]:
    """Whether the page is about one edition, or about many."""
    mentions = Counter(name for cluster, _ in lines for name in _names(cluster.text, vocabulary))
    own = {name for text in headline for name in _names(text, vocabulary)}
    periods = ((m.first, m.last) for _, marks in lines for m in marks if _is_a_few_days(m))
    most = max(mentions.values(), default=0)
    return {
        "one_name_repeated": min(max(most - 1, 0) / 3, 1) * most / max(mentions.total(), 1),
        "many_names": 0 if own else _variety(mentions, 5, free=1),
        "many_periods": 0 if own else _variety(periods, 4, free=1),
    }


def _names(text: str, vocabulary: Vocabulary) -> set[str]:
    """Those that stand with a year, as "ABC 2027" does."""
    found = NAME_AND_YEAR.finditer(without_unspaced(text))
    return {fold(match[1]) for match in found if is_name(match[1], vocabulary)}


def _is_a_few_days(mark: DateMark) -> bool:
    first, last = mark.first, mark.last
    return bool(
        first and last and 0 < (last.month - first.month) * 31 + last.day - first.day <= _LONGEST_EVENT
    )


def _variety(things: Iterable[object], enough: int, free: int = 0) -> float:
    return min(max(len(set(things)) - free, 0) / enough, 1)
