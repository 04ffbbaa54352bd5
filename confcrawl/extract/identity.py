"""Step 5a: which conference and which year a page is about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from confcrawl.extract.pairing import PairedPage
from confcrawl.layout import Visibility
from confcrawl.names import edition_years, full_year, names_acronym, years_in
from confcrawl.text import fold, terms
from confcrawl.vocabulary import MAIN_TRACK, Vocabulary

# A word with two capitals or more, then a year: "ABC 2027", "EuroAbc'27".
NAME_AND_YEAR = re.compile(
    r"(?<![\w-])((?=[\w&-]*[A-Z][a-z&-]*[A-Z])[^\W\d_][\w&-]*?[^\W\d_])(?:[ -]?((?:19|20)\d\d)|\s?['’-](\d\d))(?!\d)"
)
_TOP_LINES = 12
_LARGE = 1.35  # times the size of the body text
_TITLE_VOTES, _PROMINENT_VOTES = 3.0, 3.0


@dataclass(frozen=True)
class Subject:
    """The edition whose dates are wanted."""

    acronym: str
    year: int | None
    own_tracks: frozenset[str] = frozenset()  # on a workshop's site, "workshop" is no other track


def body_size(page: PairedPage) -> float:
    return median(word.size for word in page.layout.words) if page.layout.words else 16


def weighed_texts(page: PairedPage) -> Iterator[tuple[str, float]]:
    """The page's texts, each with its say on what the page is about. Links point elsewhere, and have none."""
    yield page.layout.title, _TITLE_VOTES
    large = _LARGE * body_size(page)
    links = {(link.start, link.end) for link in page.layout.links}
    for line in page.lines:
        cluster = line.cluster
        if page.layout.blocks[cluster.block].visibility is Visibility.HIDDEN:
            continue
        if cluster.size >= large or line.index == 0:
            yield cluster.text, _PROMINENT_VOTES
        elif (cluster.first_word, cluster.first_word + len(cluster.words)) not in links:
            yield cluster.text, 1.0


def year_votes(page: PairedPage, acronym: str) -> Counter[int]:
    votes: Counter[int] = Counter()
    for text, weight in weighed_texts(page):
        if any(map(str.isdecimal, text)):
            years = set(edition_years(text, acronym))
            if not years and weight > 1 and (text is page.layout.title or names_acronym(text, acronym)):
                years = years_in(text)
            votes.update(dict.fromkeys(years, round(weight)))
    return votes


def shown_year(votes: Counter[int], wanted: int | None) -> int | None:
    """The year that the page is about. A title left over from last year must not outvote its text."""
    if not votes:
        return None
    (year, most), *_ = votes.most_common()
    return wanted if wanted is not None and votes[wanted] > most * 0.6 else year


def guess_acronym(page: PairedPage, vocabulary: Vocabulary) -> str:
    votes: Counter[str] = Counter()
    for text, weight in weighed_texts(page):
        for name in other_names(text, "", vocabulary):
            votes[name] += round(weight)
    return votes.most_common(1)[0][0] if votes else ""


def other_names(text: str, acronym: str, vocabulary: Vocabulary) -> list[str]:
    """Conferences besides this one that the text names with a year."""
    return [
        match[1]
        for match in NAME_AND_YEAR.finditer(text)
        if 1970 < full_year(match[2] or match[3]) < 2080
        and is_name(match[1], vocabulary)
        and not is_own_name(match[1], acronym)
    ]


def is_name(word: str, vocabulary: Vocabulary) -> bool:
    words = terms(word)
    lists = (vocabulary.not_names, vocabulary.filler, vocabulary.labels, vocabulary.tracks, vocabulary.links)
    return fold(word) not in vocabulary.months and not any(phrases.found(words) for phrases in lists)


def is_own_name(name: str, acronym: str) -> bool:
    return names_acronym(name, acronym) or names_acronym(acronym, name)


def own_tracks(pages: Sequence[PairedPage], acronym: str, vocabulary: Vocabulary) -> frozenset[str]:
    """Track words in the event's own name, as in "Workshop on Such and Such"."""
    entry = next((page for page in pages if page.lines), pages[0])
    large = _LARGE * body_size(entry)
    texts = [entry.layout.title, acronym]
    texts += [line.cluster.text for line in entry.lines[: 2 * _TOP_LINES] if line.cluster.size >= large][:3]
    votes: Counter[str] = Counter()
    for text in texts:
        if len(terms(text)) > 1:
            votes.update(dict.fromkeys(vocabulary.event_kinds.found(terms(text))[:1], 3))
    for line in entry.lines:
        votes.update(vocabulary.self_descriptions.found(line.cluster.terms))
    (kind, _), *_ = votes.most_common() or [(MAIN_TRACK, 0)]
    return frozenset({kind}) - {MAIN_TRACK}
