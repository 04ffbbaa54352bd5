"""Which conference and which year a page is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import urlsplit

from confcrawl.extract.labels.phrases import Line
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.lexicon.vocabulary import ANY_TRACK, FULL_PAPERS, PAPERS, Vocabulary
from confcrawl.model.names import edition_years, full_year, names_acronym, years_in
from confcrawl.model.schedule import MAIN_TRACK
from confcrawl.text import compact, exact_terms, fold, length, narrow, terms, without_unspaced

# A word with two capitals or more, then a year: "ABC 2027", "EuroAbc'27".
NAME_AND_YEAR = re.compile(
    r"(?<![\w-])((?=[\w&-]{0,20}[A-Z][a-z\d&-]{0,20}[A-Z])[^\W\d_][\w&-]{0,24}?[^\W\d_])"
    r"(?:[ -]?((?:19|20)\d\d)|(?:\s?['’-]|(?<=[A-Z]{3}))(\d\d))(?!\d)"
)
CAPITALS = re.compile(r"(?<![\w&-])(?=\w{0,20}[A-Z][\w&]{0,20}[A-Z])([^\W\d_][\w&]{1,24}[^\W\d_])\b")
_WORD_AND_YEAR = re.compile(r"(?<![\w-])([A-Z][\w-]{1,24}?[^\W\d_])\s?(?:(?:19|20)\d\d|['’]\d\d)(?!\d)")
_IN_BRACKETS = re.compile(r"\(((?=\w{0,20}[A-Z]\w{0,20}[A-Z])[\w&-]{2,25})\)")
_DIGIT = re.compile(r"\d")
_SPECIAL_ISSUE = "special_issue"
_TOP_LINES = 30
_NAME_TERMS = 22
_LARGE = 1.35  # times the size of the body text
_TITLE_VOTES, _PROMINENT_VOTES = 3.0, 3.0


@dataclass(frozen=True)
class Subject:
    """The edition whose dates are wanted."""

    acronym: str
    year: int | None
    own_tracks: frozenset[str] = frozenset()  # on a workshop's site, "workshop" is no other track

    @property
    def is_workshop(self) -> bool:
        return "workshop" in self.own_tracks

    @property
    def is_a_special_issue(self) -> bool:
        """A journal's call, which has no event."""
        return _SPECIAL_ISSUE in self.own_tracks


def weighed_texts(page: PairedPage) -> Iterator[tuple[str, float]]:
    """The page's texts, each with its say on what the page is about. Links point elsewhere, and have none."""
    yield page.layout.title, _TITLE_VOTES
    large = _LARGE * page.body_size
    for line in page.lines:
        cluster = line.cluster
        if page.hides(line):
            continue
        if cluster.size >= large or line.index == 0:
            yield cluster.text, _PROMINENT_VOTES
        elif not line.is_link:
            yield cluster.text, 1.0


def year_votes(page: PairedPage, acronym: str) -> Counter[int]:
    votes: Counter[int] = Counter()
    texts = [(text, weight) for text, weight in weighed_texts(page) if _DIGIT.search(text)]
    # ABC10 may be the tenth edition; it is ABC 2010 only if that year is printed in full somewhere.
    printed = years_in(" ".join(text for text, _ in texts))
    for text, weight in texts:
        years = {year for year in edition_years(text, acronym) if year in printed or not printed}
        if not years and weight > 1 and (text is page.layout.title or names_acronym(text, acronym)):
            years = years_in(text) if len(text) < 150 else set()
        votes.update(dict.fromkeys(years, round(weight)))
    address = urlsplit(page.layout.url)
    in_address = years_in(f"{address.hostname}{address.path}", acronym)
    headline = (mark.last for line in page.lines[:_TOP_LINES] if line.runs for mark in line.runs[0].dates)
    in_headline = [day.year for day in headline if day and day.year][:1]
    # Neither is enough alone: a folder may keep an old name.
    if votes or in_address.intersection(in_headline):
        votes.update(dict.fromkeys(in_address, 2))
        votes.update(dict.fromkeys(in_headline, 3))
    return votes


def names(page: PairedPage, acronym: str) -> bool:
    return any(names_acronym(text, acronym) for text, _ in weighed_texts(page))


def shown_year(votes: Counter[int], wanted: int | None) -> int | None:
    """The year that the page is about. A title left over from last year must not outvote its text."""
    if not votes:
        return None
    (year, most), *_ = votes.most_common()
    return wanted if wanted is not None and votes[wanted] > most * 0.6 else year


def guess_acronym(page: PairedPage, vocabulary: Vocabulary) -> str:
    """The name that the page most insists on with a year, or failing that in brackets or in capitals."""
    votes: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, weight in weighed_texts(page):
        patterns = [(NAME_AND_YEAR, 4), (_IN_BRACKETS, 1)]
        patterns += [(_WORD_AND_YEAR, 3), (CAPITALS, 1)] if weight > 1 and not text.isupper() else []
        found: dict[str, tuple[int, int]] = {}
        for pattern, worth in patterns:
            for match in pattern.finditer(without_unspaced(narrow(text[:1000]))):
                ends_a_name = pattern is _WORD_AND_YEAR and text[: match.start()].rstrip()[-1:].isalpha()
                is_country = vocabulary.gazetteer.countries.found([fold(match[1])])
                if is_name(match[1], vocabulary) and not is_country:
                    found.setdefault(match[1], (match.start(), 1 if ends_a_name else worth))
        # What comes later, as in "ABC 2027, at BIG 2027", is likelier to be the host.
        for n, (name, (start, worth)) in enumerate(sorted(found.items(), key=lambda entry: entry[1])):
            before = terms(text[max(start - 80, 0) : start])
            is_host = vocabulary.hosted.found(before) or "@" in text[:start]
            is_host = is_host or (n > 0 and vocabulary.place_prepositions.found(before[-1:]))
            in_title = text is page.layout.title and n == 0
            votes[fold(name)] += 0 if is_host else round(worth * weight * (1 + 2 * in_title) / (n + 1))
            spellings[fold(name)][name] += 1
    address = urlsplit(page.layout.url)
    for name in votes:
        votes[name] *= 1 + 2 * (compact(name) in compact(f"{address.hostname}{address.path}"))
    return spellings[votes.most_common(1)[0][0]].most_common(1)[0][0] if +votes else ""


def other_names(text: str, acronym: str, vocabulary: Vocabulary) -> list[str]:
    """Conferences besides this one that the text names with a year."""
    return [
        match[1]
        for match in NAME_AND_YEAR.finditer(without_unspaced(text))
        if 1970 < full_year(match[2] or match[3]) < 2080
        and is_name(match[1], vocabulary)
        and not is_own_name(match[1], acronym)
    ]


def is_name(word: str, vocabulary: Vocabulary) -> bool:
    words = terms(word)
    lists = (vocabulary.not_names, vocabulary.filler, vocabulary.labels, vocabulary.tracks, vocabulary.links)
    is_listed = all(any(phrases.found([term]) for phrases in lists) for term in words)
    return fold(word) not in vocabulary.months and not is_listed


def is_own_name(name: str, acronym: str) -> bool:
    return names_acronym(name, acronym) or names_acronym(acronym, name)


def own_tracks(pages: Sequence[PairedPage], vocabulary: Vocabulary) -> frozenset[str]:
    """Tracks that are the event itself: it calls itself a workshop, or has the word in its name."""
    entry = entry_of(pages)
    names = _top_names(entry, vocabulary)
    if _is_a_special_issue(entry, names, vocabulary):
        return frozenset({"journal", _SPECIAL_ISSUE})
    if not any(vocabulary.event_kinds.found(exact_terms(name)) for name in names):
        names += [
            line.cluster.text for line in entry.lines[:_TOP_LINES] if _is_a_full_name(line, vocabulary)
        ][:1]
    votes: Counter[str] = Counter()
    in_name = set()
    for name in names:
        if kinds := vocabulary.event_kinds.found(exact_terms(name)):
            votes[kinds[0]] += 3
            in_name.update(set(vocabulary.tracks.found(terms(name))) - set(vocabulary.event_kinds.values()))
    for page in pages[:1] if votes else pages[:3]:
        for line in page.lines:
            if line.cluster.length > 8:
                votes.update(vocabulary.self_descriptions.found(exact_terms(line.cluster.text)))
    if not votes[MAIN_TRACK]:  # the row that ends its list of dates: "Workshop: 12 October"
        rows = [
            s.owner.phrase
            for s in entry.statements
            if s.kind == EVENT and s.owner and length(s.owner.phrase.terms) <= 2
        ]
        kinds = [kind for row in rows for kind in vocabulary.event_kinds.found(exact_terms(row.text))]
        has_tracks = any(statement.is_sorted_by_cell for statement in entry.statements)
        if (
            len(kinds) == 1
            and not has_tracks
            and not any(vocabulary.event_kinds.found(exact_terms(name)) for name in names)
        ):
            votes[kinds[0]] += 2
    (kind, most), *_ = votes.most_common() or [(MAIN_TRACK, 0)]
    kind = kind if most > max(votes[MAIN_TRACK], 1) else MAIN_TRACK
    return frozenset({kind, *in_name}) - {MAIN_TRACK, FULL_PAPERS, PAPERS, ANY_TRACK}


def _top_names(entry: PairedPage, vocabulary: Vocabulary) -> list[str]:
    """Its title, and its first large lines."""
    large = _LARGE * entry.body_size
    large_lines = (line for line in entry.lines[:_TOP_LINES] if line.cluster.size >= large)

    def is_above_the_dates(line: Line) -> bool:
        return line.index < 3 or not vocabulary.dates_heading.found(line.cluster.terms)

    return [
        entry.layout.title,
        *[line.cluster.text for line in takewhile(is_above_the_dates, large_lines)][:3],
    ]


def _is_a_special_issue(entry: PairedPage, names: Sequence[str], vocabulary: Vocabulary) -> bool:
    """It is called one at its top. A conference that only announces one has its name or its days there."""
    called = [bool(vocabulary.special_issue.found(terms(name))) for name in names]
    others = [name for name, is_called in zip(names, called, strict=True) if not is_called]
    has_days = any(mark.last for line in entry.lines[:_TOP_LINES] for run in line.runs for mark in run.dates)
    is_an_event = any(NAME_AND_YEAR.search(n) or vocabulary.event_kinds.found(exact_terms(n)) for n in others)
    return any(called) and not is_an_event and (called[0] or not has_days)


def _is_a_full_name(line: Line, vocabulary: Vocabulary) -> bool:
    """As "9th Workshop on Rewriting" and "Workshop at BIG 2027" are, and the menu entry "Workshop" is not."""
    words = exact_terms(line.cluster.text[:200])
    if line.is_link or len(words) > _NAME_TERMS or vocabulary.hosted.found(line.cluster.terms[:4]):
        return False
    return any(
        set(words[end : end + 1]) & vocabulary.name_joiners
        or (
            vocabulary.place_prepositions.found(words[end : end + 1])
            and NAME_AND_YEAR.search(line.cluster.text)
        )
        for _, end, _ in vocabulary.event_kinds.scan(words)
    )


def entry_of(pages: Sequence[PairedPage]) -> PairedPage:
    """The first page with words, which a bare frameset is not."""
    return next((page for page in pages if page.lines), pages[0])
