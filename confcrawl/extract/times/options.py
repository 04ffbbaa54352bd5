"""Everything on a site that may give one deadline's time or zone, with the evidence that it does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from confcrawl.extract.dates.clock_time import TimeAndZone
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.options import DeadlineOption
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.site import EditionPages
from confcrawl.extract.times.notes import NoteReader, TimeNote
from confcrawl.extract.times.own_words import OwnWords
from confcrawl.model.schedule import LONGEST_QUOTE, SUBMISSIONS

_NEARBY_LINES = 30
_MOST_MENTIONS = 10


@dataclass(frozen=True, eq=False)
class Timing:
    stated: TimeAndZone
    words: str
    page: str
    features: Features
    answers: Mapping[str, str]  # empty until it is put up as a time or as a zone

    @property
    def quote(self) -> str:
        words = self.words.strip(" ,;|")
        return words if len(words) <= LONGEST_QUOTE else f"{words[: LONGEST_QUOTE - 1]}…"


class TimingFinder:
    def __init__(self, site: EditionPages) -> None:
        self._site, self._pages = site, {page.layout.url: page for page in site.pages}
        self.own_words = cache(lambda c: OwnWords(c, self._pages[c.page], site.vocabulary))

    @cached_property
    def _notes(self) -> list[TimeNote]:
        reader = NoteReader(self._site)
        return [note for page in self._site.pages for note in reader.notes_on(page)]

    def timings(self, deadline: DeadlineOption) -> list[Timing]:
        mentions = [each.candidate for each in (*deadline.proofs, *deadline.extends)][:_MOST_MENTIONS]
        own = [timing for each in mentions for timing in self._own(each, deadline)]
        return [*own, *self._of_its_partner(deadline), *self._noted(deadline, mentions)]

    def denied_zones(self) -> set[str | None]:
        return {note.stated.zone for note in self._notes if note.is_negated} - {None}

    def _own(self, mention: Candidate, deadline: DeadlineOption) -> Iterator[Timing]:
        """Other mentions of its day may say what the best does not. An extension keeps the old time."""
        features = named(
            "time",
            of_the_old_date=mention.day != deadline.day,
            in_document=mention.in_document,
        )
        for said in self.own_words(mention).said:
            yield Timing(said.stated, said.quote, mention.page, features | {f"time.{said.where}": 1.0}, {})

    def _of_its_partner(self, deadline: DeadlineOption) -> Iterator[Timing]:
        """A list may give the abstracts' zone and not repeat it for the papers."""
        rows = deadline.proofs[0].cycle.candidates if deadline.step in SUBMISSIONS else ()
        for row in (each for each in rows if each.keyword in SUBMISSIONS and each.day != deadline.day):
            for said in self.own_words(row).said[:1]:
                yield Timing(said.stated, said.quote, row.page, named("time", in_another_row=True), {})

    def _noted(self, deadline: DeadlineOption, mentions: Sequence[Candidate]) -> Iterator[Timing]:
        def distance(note: TimeNote) -> float:
            lines = (each.statement.line.index for each in mentions if each.page == note.page)
            return min((abs(note.line - line) for line in lines), default=float("inf"))

        notes = {note: self._aptness(note, deadline, mentions) for note in self._notes if not note.is_negated}
        nearest = min(
            (distance(note) for note, features in notes.items() if not _is_for_others(features)), default=0
        )
        for note, features in notes.items():
            is_near, is_on_page = distance(note) <= _NEARBY_LINES, distance(note) < float("inf")
            page_track = self._site.page_tracks[self._pages[note.page]]
            place = named(
                "time",
                same_page=is_on_page,
                nearby=is_near,
                nearest=is_on_page and distance(note) == nearest,
                same_section=is_on_page
                and any(note.section in each.statement.headings[:1] for each in mentions),
                on_other_tracks_page=not is_on_page and is_other_track(page_track),
                in_document=note.page in self._site.linked_documents,
            )
            yield Timing(note.stated, note.quote, note.page, note.features | features | place, {})

    def _aptness(self, note: TimeNote, deadline: DeadlineOption, mentions: Sequence[Candidate]) -> Features:
        """Whether the note names this deadline, or others."""
        steps = {deadline.step, deadline.candidate.keyword}
        tracks = {track for each in mentions for track in (each.context.track, each.context.page_track)}
        own_tracks = set(filter(is_other_track, tracks))
        is_named = not steps.isdisjoint(note.steps)
        is_akin = deadline.step in SUBMISSIONS and note.steps.issubset(SUBMISSIONS)
        is_over_it = any(note.section in each.statement.headings for each in mentions)
        is_astray = is_other_track(note.section_track) and note.section_track not in tracks and not is_over_it
        return named(
            "time",
            names_this_step=is_named and not (own_tracks and note.track not in own_tracks),
            names_this_track=note.track in own_tracks,
            names_the_other_submission=bool(note.steps) and not is_named and is_akin,
            names_another_step=bool(note.steps) and not is_named and not is_akin,
            names_another_track=is_other_track(note.track) and note.track not in tracks,
            under_another_track=is_astray and "time.covers_all" not in note.features,
            # A note on all deadlines often just follows the last track's list.
            all_under_another_track=is_astray and "time.covers_all" in note.features,
            excepts_it=not note.excepted.isdisjoint(steps | own_tracks),
        )


def _is_for_others(features: Features) -> bool:
    return any("another" in name or "excepts" in name for name in features)
