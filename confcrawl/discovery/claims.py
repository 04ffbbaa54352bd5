"""Which edition a page says that it is, and how far that bears out a guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from confcrawl.discovery.classifier import conference_likelihood
from confcrawl.discovery.finds import Doubt
from confcrawl.extract import identity
from confcrawl.extract.method import read_site
from confcrawl.extract.model import Weights
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.languages import vocabulary_for
from confcrawl.layout import Layout
from confcrawl.names import (
    acronym_pattern,
    edition_years,
    is_one_subject,
    names_acronym,
    subject_words,
    years_in,
)
from confcrawl.schedule import NAME, Schedule
from confcrawl.text import compact, fold, terms
from confcrawl.vocabulary import Vocabulary

# A placeholder repeats its domain, and an error page its path. Neither is the page naming itself.
_ADDRESS = re.compile(r"(?<!\S)(?:/\S*|\S*\d\S*\.[a-z]{2,}(?:/\S*)?\.?|\S+\.[a-z]{2,}/\S*)(?!\S)")
_SURE = 0.5
_NO_CONFERENCE = 0.2
_TERSE = 150  # words; a longer page would say what it is about
_TOP_TEXTS = 8
_NAME_WORDS = 14


class Names(NamedTuple):
    """By which a series may call itself."""

    acronyms: Sequence[str] = ()
    in_full: Sequence[str] = ()


@dataclass(frozen=True)
class Claim:
    acronym: str  # empty if it has none
    year: int | None
    quote: str  # the title or heading with its name; empty if that is only mentioned
    names_series: bool  # anywhere
    name: str
    schedule: Schedule
    likelihood: float  # that it is a conference's front page
    is_a_guest: bool  # it is another event's page, as "XYZ at ABC 2027" is
    top_texts: Sequence[str]
    is_error_page: bool
    is_called_off: bool
    words: frozenset[str]
    length: int


def claim_of(pages: Sequence[Layout], names: Names, weights: Weights) -> Claim:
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
    headlines = [terms(text) for text in prominent[:_TOP_TEXTS]]
    return Claim(
        acronym,
        year,
        quote[:300],
        bool(quote) or names_acronym(text, acronym),
        schedule.facts[NAME].text if NAME in schedule.facts else "",
        schedule,
        likelihood,
        _is_a_guest(quote, acronym, identity.guess_acronym(entry, vocabulary), vocabulary),
        [text for text, _ in texts[:_TOP_TEXTS]],
        is_error_page=any(map(vocabulary.not_found.found, headlines)),
        is_called_off=any(vocabulary.called_off.found(terms(text)) for text, _ in texts[:_TOP_TEXTS]),
        words=frozenset(terms(text)),
        length=sum(len(page.words) for page in pages),
    )


def doubt_about(claim: Claim, year: int, series_name: str, is_trusted: bool) -> Doubt | None:
    """None if it is not that edition at all. A trusted page is the series' own, or linked from it."""
    if claim.year != year or not claim.quote or claim.is_error_page or claim.is_a_guest:
        return None
    subject = subject_words(series_name)
    if (
        subject
        and (own := subject_words(claim.name) or _spelt_out(claim))
        and not is_one_subject(subject, own)
    ):
        # A series does change its name, but hardly its address at the same time.
        return Doubt.OTHER_NAME if is_trusted else None
    has_subject = bool(subject) and is_one_subject(subject, claim.words)
    is_off_topic = bool(subject) and not has_subject and claim.length > _TERSE
    if is_off_topic or (claim.likelihood < _NO_CONFERENCE and not has_subject):
        return Doubt.UNCLEAR if is_trusted else None
    if claim.is_called_off:
        return Doubt.CALLED_OFF
    return Doubt.NONE if is_trusted else Doubt.GUESSED


def _is_in_full(name: str, text: str) -> bool:
    subject = subject_words(name)
    return len(subject) > 1 and subject <= subject_words(text)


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


def _spelt_out(claim: Claim) -> frozenset[str]:
    """A name without "Conference" in it is known by its initials, as Fast Software Encryption is."""
    for text in claim.top_texts:
        words = [word for word in re.findall(r"[^\W\d_]+", text) if word.istitle()]
        start = "".join(word[0] for word in words).lower().find(letters := compact(claim.acronym))
        if len(letters) > 2 and start >= 0 and len(text.split()) <= _NAME_WORDS:
            return subject_words(" ".join(words[start : start + len(letters)]))
    return frozenset()


def _without_addresses(page: Layout) -> Layout:
    words = tuple(replace(word, text="-") if _ADDRESS.fullmatch(word.text) else word for word in page.words)
    return replace(page, title=_ADDRESS.sub("", page.title), words=words)
