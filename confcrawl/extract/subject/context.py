"""What the words around a statement say about its track, its round and its conference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote, urlsplit

from confcrawl.base.names import edition_years, names_acronym
from confcrawl.base.text import UNSPACED, length, terms, without_unspaced
from confcrawl.base.urls import route
from confcrawl.extract.pairing.round_names import round_names
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.identity import CAPITALS, Subject, is_name, is_own_name, other_names
from confcrawl.lexicon.vocabulary import ANY_TRACK, FULL_PAPERS, PAPERS, Vocabulary
from confcrawl.model.schedule import MAIN_TRACK

_TITLE_PARTS = re.compile(r"\s[-–—|·:]+\s")
_SHORT = 10  # terms in a text whose every word bears on the date


@dataclass(frozen=True)
class Context:
    track: str  # MAIN_TRACK, another track's name, ANY_TRACK for an unlisted one, or empty
    own_track: str  # the same, from its own row or card alone
    page_track: str  # the same, from the page's title and address
    rounds: Sequence[str]  # names, nearest first
    conference: int  # 1 if this conference is named, -1 if another is, else 0
    under_other_edition: bool  # its heading is nothing but another conference's name and year
    other_year: bool
    in_main_call: bool
    under_dates_heading: bool
    under_news_heading: bool


def is_other_track(track: str) -> bool:
    return track not in ("", MAIN_TRACK, ANY_TRACK)


class ContextReader:
    def __init__(self, page: PairedPage, is_entry: bool, subject: Subject, vocabulary: Vocabulary) -> None:
        self._subject, self._vocabulary = subject, vocabulary
        # The same headings stand over many dates.
        self._track_of = cache(lambda text: self._track_in(terms(text)))
        self._rounds_of = cache(lambda text: round_names(terms(text), vocabulary))
        self._conference_of = cache(self._conference_in)
        self._own_words = {*terms(subject.acronym), *vocabulary.ordinals, *vocabulary.round_names}
        address = urlsplit(page.layout.url)
        name = unquote(
            f"{address.path.rstrip('/').rpartition('/')[2]} {address.query} {route(page.layout.url)}"
        )
        self.page_track = "" if is_entry else self._first_track([name, page.layout.title])
        title = page.layout.title
        if not is_entry and not self.page_track and self._is_named_for_something_unlisted(title):
            self.page_track = ANY_TRACK
        self._is_main_call = not is_entry and bool(vocabulary.main_call.found(terms(f"{name} {title}")))
        foreign = other_names(title, subject.acronym, vocabulary) and not names_acronym(
            title, subject.acronym
        )
        self._page_conference = -1 if foreign and subject.acronym and not is_entry else 0

    def read(self, statement: Statement) -> Context:
        texts, vocabulary = [statement.own_text, *statement.headings], self._vocabulary
        headings = [terms(heading) for heading in statement.headings[:3]]
        years = next(filter(None, (edition_years(text, self._subject.acronym) for text in texts[1:])), [])
        about_dates = [bool(vocabulary.dates_heading.found(words)) for words in headings]
        about_news = [bool(vocabulary.news_heading.found(words)) and length(words) <= 4 for words in headings]
        return Context(
            track=self._first_track([*statement.own_texts, *statement.headings]),
            own_track=self._first_track(statement.own_texts),
            page_track=self.page_track,
            rounds=self._rounds([*statement.own_texts, *statement.headings[:3]]),
            conference=next(
                filter(None, map(self._conference_of, [*statement.own_texts, *texts[1:3]])),
                self._page_conference,
            ),
            under_other_edition=self._is_under_other_edition(statement),
            in_main_call=self._is_main_call or any(vocabulary.main_call.found(words) for words in headings),
            other_year=bool(years) and self._subject.year not in years,
            under_dates_heading=any(about_dates),
            under_news_heading=any(about_news) and not any(about_dates[: about_news.index(True) + 1]),
        )

    def _is_under_other_edition(self, statement: Statement) -> bool:
        acronym = self._subject.acronym
        for text in (statement.own_text, *statement.headings[:2]):
            if not acronym or names_acronym(text, acronym):
                return False
            words = terms(text)
            if length(words) <= 4 and self._vocabulary.other_events.found(words):
                return True
            if length(words) <= 2 and other_names(text, acronym, self._vocabulary):
                return True
        return False

    def _rounds(self, texts: Sequence[str]) -> list[str]:
        """A "first round" can be within the "fall cycle", but the "spring cycle" cannot."""
        by_kind: dict[bool, list[str]] = {}
        for text in texts:
            names = self._rounds_of(text)
            for is_number in dict.fromkeys(map(str.isdecimal, names)):
                by_kind.setdefault(is_number, [name for name in names if name.isdecimal() == is_number])
        return [name for names in by_kind.values() for name in names]

    def _conference_in(self, text: str) -> int:
        acronym = self._subject.acronym
        if not acronym:
            return 0
        if names_acronym(text, acronym):
            return 1
        if length(terms(text)) > _SHORT or self._vocabulary.hosted.found(terms(text)):
            return 0
        if other_names(text, acronym, self._vocabulary):
            return -1
        # Without a year, only capitals in a short text of mixed case look like a name.
        words = CAPITALS.findall(without_unspaced(text))
        shouting = sum(map(str.isupper, text.split())) > 1
        names = [word for word in words if is_name(word, self._vocabulary) and not is_own_name(word, acronym)]
        return -1 if names and not shouting else 0

    def _first_track(self, texts: Sequence[str]) -> str:
        """The nearest text that names a track decides, but a workshop's "full papers" are the workshop's."""
        tracks = list(map(self._track_of, texts))
        if named := [track for track in tracks if track not in ("", FULL_PAPERS, ANY_TRACK)]:
            return named[0]
        return ANY_TRACK if ANY_TRACK in tracks else MAIN_TRACK * (FULL_PAPERS in tracks)

    def _is_unlisted(self, word: str) -> bool:
        return not (word in self._vocabulary.listed_words or word.isdecimal() or word in self._own_words)

    def _calls_for_something_unlisted(self, words: Sequence[str]) -> bool:
        """As "Call for Vision Papers" and "Vision paper deadline" do, and "Call for Papers" does not."""
        vocabulary = self._vocabulary
        qualifiers = [word for _, end, _ in vocabulary.call_for.scan(words) for word in words[end : end + 1]]
        if length(words) <= _SHORT:
            qualifiers += [
                words[n - 1] for n, _, kind in vocabulary.tracks.scan(words) if n and kind == PAPERS
            ]
        return any(self._is_unlisted(word) and not UNSPACED.match(word) for word in qualifiers)

    def _is_named_for_something_unlisted(self, title: str) -> bool:
        """A page called just "Pictorials" is about a track, if it has deadlines."""
        words = [word for word in terms(_TITLE_PARTS.split(title)[0]) if not word.isdecimal()]
        return 0 < length(words) <= 2 and all(map(self._is_unlisted, words))

    def _track_in(self, words: Sequence[str]) -> str:
        # "Workshop and shared task papers", on the workshop's site, includes the main track.
        own = self._subject.own_tracks
        words = words[
            : next((start for start, _, _ in self._vocabulary.track_asides.scan(words) if start), None)
        ]
        hits = [
            (start, end, PAPERS if kind in own else kind)
            for start, end, kind in self._vocabulary.tracks.scan(words)
        ]
        kinds = {kind for _, _, kind in hits}
        others = [hit for hit in hits if hit[2] not in (MAIN_TRACK, FULL_PAPERS, PAPERS, ANY_TRACK)]
        if not others:
            if round_names(words, self._vocabulary):
                kinds.discard(ANY_TRACK)  # the "early track" is a round
            if self._calls_for_something_unlisted(words):
                kinds.add(ANY_TRACK)
            return next((kind for kind in (MAIN_TRACK, FULL_PAPERS, ANY_TRACK) if kind in kinds), "")
        for start, end, kind in hits:
            if any(0 <= start - stop <= (ANY_TRACK in kinds) for _, stop, _ in others):
                continue  # "poster papers", "industry track full papers"
            joints = [words[end:begin] or words[stop:start] for begin, stop, _ in others]
            is_listed = any(joint and self._vocabulary.conjunctions.issuperset(joint) for joint in joints)
            is_listed = is_listed or (len(others) > 1 and others[0][0] == end)  # "Papers, panels, workshops"
            if kind in (MAIN_TRACK, FULL_PAPERS) or (kind == PAPERS and is_listed):
                return MAIN_TRACK
        return others[0][2]
