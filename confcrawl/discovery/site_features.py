"""The evidence on whether a page is the front page of one edition. Each piece is from 0 to 1."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from confcrawl.extract.dates.marking import MarkedPage, mark_dates
from confcrawl.extract.dates.reader import DateMark, read_dates
from confcrawl.extract.labels.phrases import score_labels
from confcrawl.extract.lines.clusters import Cluster, cluster_of_text
from confcrawl.extract.subject.identity import NAME_AND_YEAR, is_name
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout
from confcrawl.model.names import years_in
from confcrawl.model.schedule import DEADLINES
from confcrawl.text import exact_terms, fold, without_unspaced

_Line: TypeAlias = tuple[Cluster, Sequence[DateMark]]

_MOST_WORDS, _MOST_LINKS = 2500, 300  # a page shows early what it is, and the work stays bounded
_MOST_CHARACTERS = 300  # of a title or a heading
_HEADING_REACH = 400  # words within which the page's main heading stands
_OPENING_LINES = 8  # from the main heading on
_ENTRY_TERMS = 5  # in a menu's entry or a section's heading
_FEW_WORDS, _FEW_LINES = 60, 5  # on a page that only holds an edition's place
_LONGEST_EVENT = 10  # days
_WORD_AND_YEAR = re.compile(r"[^\W\d_]{3,25} ?(?:19|20)\d\d")
_NUMBERED = re.compile(
    r"\b\d{1,3}(?:st|nd|rd|th|e|[eè]me|[ºª°.]|-?[аыо]?[яй])\s|\b[IVX]{2,6}\s|[第제]\s?\w{1,3}\s?[回届屆회]"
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
    # These say little alone: a journal has deadlines too, and many a page is short.
    is_named = features["name_and_year_in_headline"] or features["event_in_headline"]
    is_candidate = is_named and not features["other_site_in_headline"]
    is_short = len(page.words) <= _FEW_WORDS and len(lines) <= _FEW_LINES
    has_other_words = any(features[f"{kind}_words"] for kind in vocabulary.other_site_words)
    # A mark with no day is a month alone, or "to be announced".
    says_when = any(_is_a_few_days(mark) or not mark.first for _, marks in opening for mark in marks)
    features |= {
        "placeholder": is_candidate and is_short and not has_other_words,
        "named_with_days": is_candidate and says_when,
        "named_with_deadlines": is_candidate and _variety(_deadlines(marked, vocabulary), 2),
    }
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
        "name_and_year_in_headline": any(
            _names(text, vocabulary) or _is_a_word_and_year(text, vocabulary) for text in headline
        ),
        "year_in_headline": any(map(years_in, headline)),
        "event_in_headline": names_a_kind,
        "other_site_in_headline": bool(others),
    }


def _first_kind(words: Sequence[str], vocabulary: Vocabulary) -> int | None:
    return next((start for start, _, _ in vocabulary.event_kinds.scan(words)), None)


def _of_opening(opening: Sequence[_Line], vocabulary: Vocabulary) -> dict[str, float]:
    """The lines around the main heading, where an edition says what and when it is."""
    events = [line for line in opening if _names_an_event(line[0], vocabulary)]
    return {
        "event_in_opening": bool(events),
        "numbered_event": any(_is_numbered(*line) for line in events),
        "date_in_opening": any(dates for _, dates in opening),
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


def _of_editions(headline: Sequence[str], lines: Sequence[_Line], vocabulary: Vocabulary) -> dict[str, float]:
    """Whether the page is about one edition, or about many."""
    mentions = Counter(name for cluster, _ in lines for name in _names(cluster.text, vocabulary))
    own = {name for text in headline for name in _names(text, vocabulary)}
    periods = {(m.first, m.last) for _, marks in lines for m in marks if _is_a_few_days(m)}
    listed = {c.text for c, marks in lines if marks and _names_an_event(c, vocabulary)}
    most = max(mentions.values(), default=0)
    return {
        "one_name_repeated": min(max(most - 1, 0) / 3, 1) * most / max(mentions.total(), 1),
        "many_names": 0 if own else _variety(mentions, 5, free=1),
        "many_events": 0 if own else max(_variety(periods, 3, free=2), _variety(listed, 3, free=2)),
    }


def _deadlines(page: MarkedPage, vocabulary: Vocabulary) -> set[str]:
    """Those that are labelled near a date."""
    (labelled,) = score_labels([page], vocabulary)
    phrases = [line.phrase for line in labelled.lines]
    phrases += [side for line in labelled.lines for run in line.runs for side in (run.before, run.after)]
    return {each.label.kind for each in phrases if each and each.label and each.strength > 1} & {*DEADLINES}


def _names(text: str, vocabulary: Vocabulary) -> set[str]:
    """Those that stand with a year, as "ABC 2027" does."""
    found = NAME_AND_YEAR.finditer(without_unspaced(text))
    return {fold(match[1]) for match in found if is_name(match[1], vocabulary)}


def _is_a_word_and_year(text: str, vocabulary: Vocabulary) -> bool:
    """As "Eurographs 2027" is, which has too few capitals to be a name anywhere else."""
    return bool(_WORD_AND_YEAR.fullmatch(text)) and is_name(text[:-4].strip(), vocabulary)


def _names_an_event(cluster: Cluster, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.event_kinds.found(exact_terms(cluster.text)))


def _is_numbered(cluster: Cluster, dates: Sequence[DateMark]) -> bool:
    """As "12th Workshop" is, and "Workshop, 12th May" is not."""
    numbers = _NUMBERED.finditer(cluster.text, 0, _MOST_CHARACTERS)
    return any(not any(mark.start <= number.start() < mark.end for mark in dates) for number in numbers)


def _is_a_few_days(mark: DateMark) -> bool:
    first, last = mark.first, mark.last
    return bool(
        first and last and 0 < (last.month - first.month) * 31 + last.day - first.day <= _LONGEST_EVENT
    )


def _variety(things: Iterable[object], enough: int, free: int = 0) -> float:
    return min(max(len(set(things)) - free, 0) / enough, 1)
