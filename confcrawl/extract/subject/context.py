"""What the words around a statement say about its track, its round and its conference."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from confcrawl.extract.pairing.round_names import round_names
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.identity import Subject, other_names
from confcrawl.extract.subject.links import SiteLinks, page_name
from confcrawl.extract.subject.naming import SHORT, Naming, is_other_track
from confcrawl.extract.subject.words import masked
from confcrawl.lexicon.vocabulary import ANY_TRACK, PAPERS, Vocabulary
from confcrawl.model.names import edition_years, names_acronym, years_in
from confcrawl.model.schedule import Field
from confcrawl.net.urls import site_of
from confcrawl.text import length, terms

_TITLE_PARTS = re.compile(r"\s[-–—|·:]+\s")


@dataclass(frozen=True)
class Context:
    track: str  # MAIN_TRACK, another track's name, ANY_TRACK for an unlisted one, or empty
    own_track: str  # the same, from its own row or card alone
    page_track: str  # the same, from the page's title and address, or the links to it
    is_main_by_name: bool  # and not only by speaking of "full papers"
    names_own_kind: bool  # it says "workshop" on a workshop's site
    unlisted_row: bool  # a name that no list has, such as a workshop's, stands in its row
    unlisted_section: bool  # or is its heading
    rounds: Sequence[str]  # names, nearest first
    conference: int  # 1 if this conference is named, -1 if another is, else 0
    under_other_edition: bool  # its heading is nothing but another conference's name and year
    other_year: bool
    under_dates_heading: bool
    under_news_heading: bool
    on_entry_page: bool
    words: Mapping[str, Sequence[tuple[str, ...]]]  # the texts that name it, by where they stand


class ContextReader:
    def __init__(
        self, page: PairedPage, is_entry: bool, subject: Subject, vocabulary: Vocabulary, links: SiteLinks
    ) -> None:
        self._subject, self._vocabulary, self._links, self._is_entry = subject, vocabulary, links, is_entry
        self._naming, self._url = Naming(subject, vocabulary), page.layout.url
        self._rounds_of = cache(lambda text: round_names(terms(text), vocabulary))
        self._targets = {link.start: link.url for link in page.layout.links if link.start < link.end}
        self.page_track, self._page_conference, self._page_words = "", 0, []
        if not is_entry:
            name, title, leading = page_name(self._url), page.layout.title, links.texts_leading_to(self._url)
            self.page_track = self._naming.first_track([name, title]) or self._implied_track(title, leading)
            is_foreign = subject.acronym and other_names(title, subject.acronym, vocabulary)
            self._page_conference = -1 if is_foreign and not names_acronym(title, subject.acronym) else 0
            texts = [name.rpartition(".")[0] or name, _TITLE_PARTS.split(title)[0], *leading]
            self._page_words = self._masked(texts)

    def _implied_track(self, title: str, leading: Sequence[str]) -> str:
        """What every link to the page calls it. Or a page called just "Pictorials" is about a track."""
        if leading and all(map(self._naming.track, leading)) and (track := self._naming.first_track(leading)):
            return track
        words = [word for word in terms(_TITLE_PARTS.split(title)[0]) if not word.isdecimal()]
        return ANY_TRACK if 0 < length(words) <= 2 and all(map(self._naming.is_unlisted, words)) else ""

    def read(self, statement: Statement) -> Context:
        naming, vocabulary, own, over = (
            self._naming,
            self._vocabulary,
            statement.own_texts,
            statement.headings,
        )
        about_dates = [bool(vocabulary.dates_heading.found(terms(heading))) for heading in over[:3]]
        about_news = [bool(vocabulary.news_heading.found(w)) and length(w) <= 4 for w in map(terms, over[:3])]
        sections = (h for h, is_dates in zip(over[:2], about_dates, strict=False) if not is_dates)
        section = next((heading for heading in sections if heading != statement.label_source), "")
        texts = [*own, self._leading_track(statement), self._linked_name(statement), *over]
        kinds = vocabulary.tracks.found(terms(f"{statement.own_text} | {statement.section}"))
        cells = statement.qualifiers[:-1]
        return Context(
            track=naming.first_track(texts),
            own_track=naming.first_track(own),
            page_track=self.page_track,
            is_main_by_name=any(map(naming.is_only_the_main_track, texts)),
            names_own_kind=not self._subject.own_tracks.isdisjoint(kinds),
            unlisted_row=any(map(self._names_a_link, own[:1]))
            or (statement.is_sorted_by_cell and any(map(naming.is_unlisted_name, cells))),
            unlisted_section=naming.is_unlisted_name(section),
            rounds=self._rounds([*own, *over[:3]]),
            conference=next(filter(None, map(naming.conference, [*own, *over[:3]])), self._page_conference),
            under_other_edition=self._is_under_other_edition(statement),
            other_year=self._is_of_other_year(statement),
            under_dates_heading=any(about_dates),
            under_news_heading=any(about_news) and not any(about_dates[: about_news.index(True) + 1]),
            on_entry_page=self._is_entry,
            words={
                "beside": self._masked(cells),
                "heading": self._masked(over[:2]),
                "page": self._page_words,
            },
        )

    def _masked(self, texts: Sequence[str]) -> list[tuple[str, ...]]:
        return [masked(text, self._subject.acronym, self._vocabulary)[:SHORT] for text in texts]

    def _leading_track(self, statement: Statement) -> str:
        """In "Posters are due 1 May; notification: 8 May", the notification is the posters' too."""
        lead = statement.lead_in if statement.kind in (Field.NOTIFICATION, Field.CAMERA_READY) else ""
        has_papers = PAPERS in self._vocabulary.tracks.found(terms(f"{lead} {statement.own_text}"))
        return lead if is_other_track(self._naming.track(lead)) and not has_papers else ""

    def _linked_name(self, statement: Statement) -> str:
        """A row that is a link leads to its track's page."""
        lines = [statement.line, *([statement.owner.line] if statement.owner else [])]
        urls = (self._targets.get(line.cluster.first_word) for line in lines if line.is_link)
        name = next((page_name(url) for url in urls if url and site_of(url) == site_of(self._url)), "")
        return name if self._naming.track(name) != ANY_TRACK else ""

    def _names_a_link(self, text: str) -> bool:
        name = self._links.name_at_start(terms(text))
        return bool(name) and self._naming.is_unlisted(name[0]) and self._naming.conference(text) <= 0

    def _is_of_other_year(self, statement: Statement) -> bool:
        """Under "ABC 2026", in the row "Volume 2028/1", or before "Papers sent then are for ABC 2028"."""
        acronym, year, (line, run) = self._subject.acronym, self._subject.year, statement.runs[-1]
        over = next(filter(None, (edition_years(heading, acronym) for heading in statement.headings)), [])
        text = line.cluster.text[run.before.start : None if run is line.runs[-1] else run.after.end]
        row = statement.own_text * (not statement.is_told) + f" {statement.section}" * (
            len(statement.section) < 16
        )
        own = [*edition_years(text, acronym), *years_in(row)]
        return bool(over and year not in over) or bool(own and year and min(own) > year)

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
