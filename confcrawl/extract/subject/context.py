"""What the words around a statement say about its track, its round and its conference."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from confcrawl.base.names import edition_years, names_acronym, years_in
from confcrawl.base.text import UNSPACED, length, terms, without_unspaced
from confcrawl.base.urls import site_of
from confcrawl.extract.pairing.round_names import round_names
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.identity import CAPITALS, Subject, is_name, is_own_name, other_names
from confcrawl.extract.subject.links import SiteLinks, page_name
from confcrawl.extract.subject.words import masked
from confcrawl.lexicon.vocabulary import ANY_TRACK, FULL_PAPERS, PAPERS, Vocabulary
from confcrawl.model.schedule import MAIN_TRACK, Field

_TITLE_PARTS = re.compile(r"\s[-–—|·:]+\s")
_LONGEST_ACRONYM = 7
_NAME = 7  # terms
_SHORT = 10  # terms in a text whose every word bears on the date


@dataclass(frozen=True)
class Context:
    track: str  # MAIN_TRACK, another track's name, ANY_TRACK for an unlisted one, or empty
    is_main_by_name: bool  # and not only by speaking of "full papers"
    own_track: str  # the same, from its own row or card alone
    page_track: str  # the same, from the page's title and address
    rounds: Sequence[str]  # names, nearest first
    conference: int  # 1 if this conference is named, -1 if another is, else 0
    under_other_edition: bool  # its heading is nothing but another conference's name and year
    other_year: bool
    under_dates_heading: bool
    under_news_heading: bool
    on_entry_page: bool
    names_something: (
        bool  # an unlisted name, such as a workshop's, has a cell in its row or a link on the site
    )
    names_own_kind: bool  # it says "workshop" on what seems to be a workshop's site
    unlisted_section: bool  # its heading is a name that no list has
    words: Mapping[str, Sequence[tuple[str, ...]]]  # the texts that name it, by where they stand


def is_other_track(track: str) -> bool:
    return track not in ("", MAIN_TRACK, ANY_TRACK)


class ContextReader:
    def __init__(
        self, page: PairedPage, is_entry: bool, subject: Subject, vocabulary: Vocabulary, links: SiteLinks
    ) -> None:
        self._subject, self._vocabulary, self._links, self._is_entry = subject, vocabulary, links, is_entry
        # The same headings stand over many dates.
        self._track_of = cache(lambda text: self._track_in(terms(text)))
        self._rounds_of = cache(lambda text: round_names(terms(text), vocabulary))
        self._conference_of = cache(self._conference_in)
        self._acronym = terms(subject.acronym)
        self._own_words = {*self._acronym, *vocabulary.ordinals, *vocabulary.round_names}
        name, leading = page_name(page.layout.url), links.texts_leading_to(page.layout.url)
        self.page_track = "" if is_entry else self._first_track([name, page.layout.title])
        if not is_entry and not self.page_track and leading and all(map(self._track_of, leading)):
            self.page_track = self._first_track(leading)
        own_links = (link for link in page.layout.links if site_of(link.url) == site_of(page.layout.url))
        self._targets = {link.start: link.url for link in own_links if link.start < link.end}
        title = page.layout.title
        if not is_entry and not self.page_track and self._is_named_for_something_unlisted(title):
            self.page_track = ANY_TRACK
        foreign = other_names(title, subject.acronym, vocabulary) and not names_acronym(
            title, subject.acronym
        )
        self._page_conference = -1 if foreign and subject.acronym and not is_entry else 0
        names = [name.rpartition(".")[0] or name, _TITLE_PARTS.split(title)[0], *leading]
        self._page_words = [] if is_entry else self._masked(names)

    def read(self, statement: Statement) -> Context:
        texts, vocabulary = [statement.own_text, *statement.headings], self._vocabulary
        headings = [terms(heading) for heading in statement.headings[:3]]
        years = next(filter(None, (edition_years(text, self._subject.acronym) for text in texts[1:])), [])
        about_dates = [bool(vocabulary.dates_heading.found(words)) for words in headings]
        about_news = [bool(vocabulary.news_heading.found(words)) and length(words) <= 4 for words in headings]
        lead = statement.lead_in if statement.kind in (Field.NOTIFICATION, Field.CAMERA_READY) else ""
        is_led = PAPERS not in vocabulary.tracks.found(
            terms(f"{lead} {statement.own_text}")
        ) and is_other_track(self._track_of(lead))
        section = next(
            (
                h
                for h in statement.headings[:2]
                if h != statement.label_source and not vocabulary.dates_heading.found(terms(h))
            ),
            "",
        )
        naming = [*statement.own_texts, lead * is_led, self._linked_name(statement), *statement.headings]
        return Context(
            track=self._first_track(naming),
            is_main_by_name=any(map(self._names_only_the_main_track, naming)),
            own_track=self._first_track(statement.own_texts),
            page_track=self.page_track,
            rounds=self._rounds([*statement.own_texts, *statement.headings[:3]]),
            conference=next(
                filter(None, map(self._conference_of, [*statement.own_texts, *texts[1:4]])),
                self._page_conference,
            ),
            under_other_edition=self._is_under_other_edition(statement),
            other_year=(bool(years) and self._subject.year not in years)
            or self._is_for_a_later_edition(statement),
            under_dates_heading=any(about_dates),
            under_news_heading=any(about_news) and not any(about_dates[: about_news.index(True) + 1]),
            on_entry_page=self._is_entry,
            names_something=any(map(self._names_link, statement.own_texts[:1]))
            or (statement.is_sorted_by_cell and any(map(self._is_unlisted_name, statement.qualifiers[:-1]))),
            names_own_kind=any(
                not self._subject.own_tracks.isdisjoint(vocabulary.tracks.found(terms(text)))
                for text in (statement.own_text, statement.section)
            ),
            unlisted_section=self._is_unlisted_name(section),
            words={
                "beside": self._masked(statement.qualifiers[:-1]),
                "heading": self._masked(statement.headings[:2]),
                "page": self._page_words,
            },
        )

    def _names_only_the_main_track(self, text: str) -> bool:
        """As "Research papers" does, and neither "Research papers (short)" nor "Early research results"."""
        if self._track_of(text) != MAIN_TRACK:
            return False
        words, vocabulary = terms(text), self._vocabulary
        tracks = vocabulary.label_words.intersection(words) - vocabulary.plain_words
        is_plain = not tracks and not any(map(self._is_unlisted, words))
        return is_plain or not vocabulary.conjunctions.isdisjoint(words)

    def _linked_name(self, statement: Statement) -> str:
        """A row that is a link leads to its track's page."""
        lines = [statement.line, *([statement.owner.line] if statement.owner else [])]
        urls = (self._targets.get(line.cluster.first_word) for line in lines if line.is_link)
        name = next((page_name(url) for url in urls if url), "")
        return name if self._track_of(name) != ANY_TRACK else ""

    def _is_for_a_later_edition(self, statement: Statement) -> bool:
        """As in the row "Volume 2028/1", or before "Papers sent then are considered for ABC 2028"."""
        line, run = statement.runs[-1]
        text = line.cluster.text[run.before.start : None if run is line.runs[-1] else run.after.end]
        years = [
            *edition_years(text, self._subject.acronym),
            *years_in(statement.own_text * (not statement.is_told)),
        ]
        return bool(years and self._subject.year and min(years) > self._subject.year)

    def _masked(self, texts: Sequence[str]) -> list[tuple[str, ...]]:
        return [masked(text, self._subject.acronym, self._vocabulary)[:_SHORT] for text in texts]

    def _names_link(self, text: str) -> bool:
        name = self._links.name_at_start(terms(text))
        return bool(name) and self._is_unlisted(name[0]) and not names_acronym(text, self._subject.acronym)

    def _is_unlisted_name(self, text: str) -> bool:
        """As "Haskell" is, and "XYZ Research Track"."""
        words = [word for word in terms(text) if not word.isdecimal()]
        if not 0 < length(words) <= _NAME or is_other_track(self._track_of(text)):
            return False
        is_named = self._track_of(text) or (names_acronym(text, self._subject.acronym) and length(words) > 2)
        return any(
            self._is_unlisted(word) and is_name(word, self._vocabulary)
            for word in (words[:1] if is_named else words)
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
        # Without a year, only a few capitals that lead a short text of mixed case look like a name.
        match = CAPITALS.match(without_unspaced(text).lstrip(" ([*•-"))
        is_shouting = sum(map(str.isupper, text.split())) > 1 or (
            text.isupper() and len(text) > _LONGEST_ACRONYM
        )
        is_other = match and is_name(match[1], self._vocabulary) and not is_own_name(match[1], acronym)
        return -1 if is_other and not is_shouting else 0

    def _first_track(self, texts: Sequence[str]) -> str:
        """The nearest text that names a track decides, but a workshop's "full papers" are the workshop's."""
        # A sentence may mention any track, and an unlisted word in it names none.
        tracks = [self._track_of(text) for text in texts]
        tracks = [
            t
            for t, text in zip(tracks, texts, strict=True)
            if t != ANY_TRACK or length(terms(text)) <= _SHORT
        ]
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
                words[n - 1]
                for n, end, kind in vocabulary.tracks.scan(words)
                if n and kind == PAPERS and not any(map(self._is_unlisted, words[end : end + 1]))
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
            if (
                kinds == {PAPERS}
                and len(hits) == 1
                and list(words[: hits[0][0]]) == self._acronym
                and hits[0][1] == len(words)
            ):
                return MAIN_TRACK  # "ABC Papers"
            return next((kind for kind in (MAIN_TRACK, FULL_PAPERS, ANY_TRACK) if kind in kinds), "")
        for start, end, kind in hits:
            if any(0 <= start - stop <= (ANY_TRACK in kinds) for _, stop, _ in others):
                continue  # "poster papers", "industry track full papers"
            joints = [words[end:begin] or words[stop:start] for begin, stop, _ in others]
            is_listed = any(joint and self._vocabulary.conjunctions.issuperset(joint) for joint in joints)
            is_listed |= end < others[0][0] and words[end] in self._vocabulary.conjunctions
            is_listed = is_listed or (len(others) > 1 and others[0][0] == end)  # "Papers, panels, workshops"
            if kind in (MAIN_TRACK, FULL_PAPERS) or (kind == PAPERS and is_listed):
                return MAIN_TRACK
        return others[0][2]
