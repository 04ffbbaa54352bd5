"""Which edition a page says that it is, and how far that bears out a guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from confcrawl.base.names import (
    acronym_pattern,
    edition_years,
    is_one_subject,
    names_acronym,
    subject_words,
    years_in,
)
from confcrawl.base.text import compact, fold, terms
from confcrawl.discovery.classifier import conference_likelihood
from confcrawl.discovery.finds import Doubt
from confcrawl.extract import identity
from confcrawl.extract.method import read_site
from confcrawl.extract.model import Weights
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout
from confcrawl.model.schedule import NAME, Schedule

# A placeholder repeats its domain, and an error page its path. Neither is the page naming itself.
_ADDRESS = re.compile(r"(?<!\S)(?:/\S*|\S*\d\S*\.[a-z]{2,}(?:/\S*)?\.?|\S+\.[a-z]{2,}/\S*)(?!\S)")
_UP_TO_YEAR = re.compile(r"((?:[ -][^\W\d_]+){1,2})[ -]20\d\d")
_SIDE_EVENTS = frozenset(
    ["workshop", "tutorial", "doctoral", "competition", "course", "special_session", "mentoring"]
)
_SURE = 0.5
_NO_CONFERENCE = 0.2
_TERSE = 150  # words; a longer page would say what it is about
_NOTICE = 80
_TOP_TEXTS = 8
_ENTRY_WORDS = 4  # in a list of years
_NAMING = 3  # the title, which comes twice, and the first heading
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
    is_error_page: bool  # or a login, or a call for hosts
    is_called_off: bool
    side_events: frozenset[str]  # as "ABC 2027 Doctoral Symposium" names one
    has_other_acronym: bool  # as "ABC Asia 2027" has
    is_a_list: bool  # of the series' editions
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
    length = sum(len(page.words) for page in pages)
    # A notice is short, and has no dates. On other pages such words may be about anything.
    is_a_notice = length <= _NOTICE and not schedule.rounds
    notices = [terms(each) for each in ([text] if is_a_notice else prominent[:_TOP_TEXTS])]
    headings = [each for each in naming[:_NAMING] if year in years_in(each, acronym)] or naming[:1]
    own_words = set(terms(" ".join([*acronyms, *names.in_full])))
    tracks = {track for each in headings for track in _side_events(each, own_words, vocabulary)}
    entries = (each for each, _ in texts if len(each.split()) <= _ENTRY_WORDS)
    years = {listed for each in entries for listed in edition_years(each, acronym)}
    is_renamed = not names_acronym(quote, acronym) and identity.other_names(
        pages[0].title, acronym, vocabulary
    )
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
        is_error_page=any(map(vocabulary.not_found.found, notices))
        or any(vocabulary.not_an_edition.found(terms(each)) for each in headings),
        is_called_off=any(map(vocabulary.called_off.found, notices)),
        side_events=frozenset(tracks),
        has_other_acronym=bool(is_renamed)
        or any(_words_before_year(each, acronym) - own_words for each in headings),
        is_a_list=len(years) > 1 and not years_in(pages[0].title, acronym),
        words=frozenset(terms(text)),
        length=length,
    )


def doubt_about(claim: Claim, year: int, series_name: str, is_trusted: bool) -> Doubt | None:
    """None if it is not that edition at all. A trusted page is the series' own, or linked from it."""
    if claim.year != year or not claim.quote or claim.is_error_page or claim.is_a_guest:
        return None
    subject = subject_words(series_name)
    # A series may begin to call itself a workshop, but not a winter school.
    if (claim.side_events - {"workshop"} and subject) or (
        claim.is_a_list and not any(claim.schedule.values())
    ):
        return None
    if (
        subject
        and (own := subject_words(claim.name) or _spelt_out(claim))
        and not is_one_subject(subject, own)
    ):
        # A series does change its name, but hardly its address at the same time.
        return Doubt.OTHER_NAME if is_trusted else None
    has_subject = bool(subject) and is_one_subject(subject, claim.words)
    is_off_topic = bool(subject) and not has_subject and claim.length > _TERSE
    may_be_another = claim.side_events or claim.has_other_acronym or claim.is_a_list
    if may_be_another or is_off_topic or (claim.likelihood < _NO_CONFERENCE and not has_subject):
        return Doubt.UNCLEAR if is_trusted else None
    if claim.is_called_off:
        return Doubt.CALLED_OFF
    return Doubt.NONE if is_trusted else Doubt.GUESSED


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
