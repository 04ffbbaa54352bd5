"""Which edition a page says that it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from confcrawl.discovery.classifier import conference_likelihood
from confcrawl.extract.linear_model import Weights
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.subject import identity
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout
from confcrawl.model.names import acronym_pattern, edition_years, names_acronym, subject_words, years_in
from confcrawl.model.schedule import NAME, Schedule
from confcrawl.text import fold, terms

# A placeholder repeats its domain, and an error page its path. Neither is the page naming itself.
_ADDRESS = re.compile(r"(?<!\S)(?:/\S*|\S*\d\S*\.[a-z]{2,}(?:/\S*)?\.?|\S+\.[a-z]{2,}/\S*)(?!\S)")
_UP_TO_YEAR = re.compile(r"((?:[ -][^\W\d_]+){1,2})[ -]20\d\d")
_SIDE_EVENTS = frozenset(
    ["workshop", "tutorial", "doctoral", "competition", "course", "special_session", "mentoring"]
)
_SURE = 0.5
_NOTICE = 80
_TOP_TEXTS = 8
_ENTRY_WORDS = 4  # in a list of years
_NAMING = 3  # the title, which comes twice, and the first heading


class Names(NamedTuple):
    """By which a series may call itself."""

    acronyms: Sequence[str] = ()
    in_full: Sequence[str] = ()


@dataclass(frozen=True)
class SelfDescription:
    acronym: str  # empty if it has none
    year: int | None
    quote: str  # the title or heading with its name; empty if that is only mentioned
    names_series: bool  # anywhere
    name: str
    schedule: Schedule
    likelihood: float  # that it is a conference's front page
    is_a_guest: bool  # it is another event's page, as "XYZ at ABC 2027" is
    top_texts: Sequence[str]
    is_error_page: bool  # or a login, or a call for hosts
    is_called_off: bool
    side_events: frozenset[str]  # as "ABC 2027 Doctoral Symposium" names one
    has_other_acronym: bool  # as "ABC Asia 2027" has
    is_a_list: bool  # of the series' editions
    words: frozenset[str]
    length: int


def self_description(pages: Sequence[Layout], names: Names, weights: Weights) -> SelfDescription:
    """`pages` are a front page and its frames. With no acronym to look for, the page's own is taken."""
    acronyms = names.acronyms
    pages = list(map(_without_addresses, pages))
    text = " ".join(part for page in pages for part in (page.title, *(word.text for word in page.words)))
    acronym = next((each for each in acronyms if names_acronym(text, each)), "".join(acronyms[:1]))
    found, vocabulary = read_site(pages, acronym, None, weights), vocabulary_for(pages)
    entry, acronym, year = identity.entry_of(found.pages), found.subject.acronym, found.subject.year
    texts = [(pages[0].title, 2.0), *identity.weighed_texts(entry)]
    prominent = [text for text, weight in texts if weight > 1]
    naming = [text for text in prominent if names_acronym(text, acronym)]
    if (likelihood := conference_likelihood(entry.layout)) >= _SURE and not naming:
        naming = [text for text in prominent if any(_is_in_full(name, text) for name in names.in_full)]
    quote = min(naming, key=lambda text: year not in years_in(text, acronym), default="")
    schedule = check_plausibility(found.schedule, _SURE)
    length = sum(len(page.words) for page in pages)
    # A notice is short, and has no dates. On other pages such words may be about anything.
    is_a_notice = length <= _NOTICE and not schedule.rounds
    notices = [terms(each) for each in ([text] if is_a_notice else prominent[:_TOP_TEXTS])]
    headings = [each for each in naming[:_NAMING] if year in years_in(each, acronym)] or naming[:1]
    own_words, title = set(terms(" ".join([*acronyms, *names.in_full]))), pages[0].title
    is_renamed = not names_acronym(quote, acronym) and bool(identity.other_names(title, acronym, vocabulary))
    return SelfDescription(
        acronym=acronym,
        year=year,
        quote=quote[:300],
        names_series=bool(quote) or names_acronym(text, acronym),
        name=schedule.facts[NAME].text if NAME in schedule.facts else "",
        schedule=schedule,
        likelihood=likelihood,
        is_a_guest=_is_a_guest(quote, acronym, identity.guess_acronym(entry, vocabulary), vocabulary),
        top_texts=[text for text, _ in texts[:_TOP_TEXTS]],
        is_error_page=any(map(vocabulary.not_found.found, notices))
        or any(vocabulary.not_an_edition.found(terms(each)) for each in headings),
        is_called_off=any(map(vocabulary.called_off.found, notices)),
        side_events=frozenset(
            track for each in headings for track in _side_events(each, own_words, vocabulary)
        ),
        has_other_acronym=is_renamed
        or any(_words_before_year(each, acronym) - own_words for each in headings),
        is_a_list=_lists_years([text for text, _ in texts], acronym) and not years_in(title, acronym),
        words=frozenset(terms(text)),
        length=length,
    )


def _lists_years(texts: Sequence[str], acronym: str) -> bool:
    entries = (each for each in texts if len(each.split()) <= _ENTRY_WORDS)
    return len({year for each in entries for year in edition_years(each, acronym)}) > 1


def _is_in_full(name: str, text: str) -> bool:
    subject = subject_words(name)
    return len(subject) > 1 and subject <= subject_words(text)


def _side_events(heading: str, own_words: set[str], vocabulary: Vocabulary) -> set[str]:
    named = vocabulary.tracks.scan(words := terms(heading))
    return {track for start, end, track in named if not own_words.issuperset(words[start:end])} & _SIDE_EVENTS


def _words_before_year(heading: str, acronym: str) -> set[str]:
    """The one or two between the acronym and the year, unless they only say that it is a conference."""
    match = acronym_pattern(acronym).search(folded := fold(heading))
    between = _UP_TO_YEAR.match(folded, match.end()) if match and not match[1] else None
    return set(subject_words(between[1])) if between else set()


def _is_a_guest(quote: str, acronym: str, own_acronym: str, vocabulary: Vocabulary) -> bool:
    if not (match := acronym_pattern(acronym).search(folded := fold(quote))):
        return False
    words = terms(before := folded[: match.start()])
    is_at = bool(vocabulary.place_prepositions.ending(words))
    if " @" in before or vocabulary.hosted.found(words) or (is_at and vocabulary.event_kinds.found(words)):
        return True
    # "Tidy Systems 2027 (TDS 2027)" only abbreviates itself.
    if before.endswith("(") or identity.is_own_name(own_acronym, acronym):
        return False
    return bool(edition_years(before, own_acronym)) or (is_at and names_acronym(before, own_acronym))


def _without_addresses(page: Layout) -> Layout:
    words = tuple(replace(word, text="-") if _ADDRESS.fullmatch(word.text) else word for word in page.words)
    return replace(page, title=_ADDRESS.sub("", page.title), words=words)
