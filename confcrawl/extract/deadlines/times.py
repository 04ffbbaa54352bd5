"""A deadline's time and zone: from its own words, else from a note that covers it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from confcrawl.base.text import terms
from confcrawl.extract.dates.clock_time import Stated, read_time
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.options import Deadline
from confcrawl.extract.labels.phrases import SENTENCE_END, Line
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.site import Site
from confcrawl.model.schedule import DEADLINES, SUBMISSIONS

_NEARBY_LINES = 30  # within which a note that does not say "all deadlines" still covers a date
_MOST_AGREEING = 10


class _Note(NamedTuple):
    page: str
    line: int
    stated: Stated
    covers_all: bool
    steps: set[str]  # those that it names, if it is not about all


class TimeFinder:
    def __init__(self, site: Site) -> None:
        self._site, self._vocabulary = site, site.vocabulary
        self._pages = {page.layout.url: page for page in site.pages}

    def find(self, deadline: Deadline) -> Stated:
        """Other mentions of its day may say what the best does not. An extension keeps the old time."""
        agreeing = [each.candidate for each in (*deadline.proofs, *deadline.extends)]
        found = Stated()
        for stated in self._statements_about(agreeing[:_MOST_AGREEING], deadline.step):
            # A time belongs with its own zone: "5 pm EST" here is not mended by "AoE" in a note.
            if found.zone is None or stated.zone in (None, found.zone):
                found = Stated(found.time_of_day or stated.time_of_day, found.zone or stated.zone)
            if all(found):
                break
        return found

    def _statements_about(self, candidates: Sequence[Candidate], step: str) -> Iterator[Stated]:
        for candidate in candidates:
            yield from (read_time(text, self._vocabulary) for text in self._own_texts(candidate))
        for candidate in candidates:
            over = (read_time(text, self._vocabulary) for text in candidate.statement.headings[:2])
            yield from (stated for stated in over if stated.zone)
            index = candidate.statement.line.index
            on_page = [note for note in self._notes if note.page == candidate.page and _covers(note, step)]
            for note in sorted(on_page, key=lambda note: abs(note.line - index))[:1]:
                if note.covers_all or abs(note.line - index) <= _NEARBY_LINES:
                    yield note.stated
        general = [note.stated for note in self._notes if note.covers_all]
        if len({stated.zone for stated in general}) == 1:
            yield general[0]

    def _own_texts(self, candidate: Candidate) -> Iterator[str]:
        statement, page = candidate.statement, self._pages[candidate.page]
        if statement.summary:
            yield statement.summary
            return
        line, run = statement.run_of(candidate.mark)
        text, mark = line.cluster.text, candidate.mark
        following = min(
            (other.start for other in run.dates if other.start > mark.start), default=run.after.end
        )
        yield text[mark.end : following]
        yield text[
            run.before.start if run is line.runs[0] else max(run.before.start, run.start - 30) : run.after.end
        ]
        yield from statement.own_texts
        if len(line.runs) == 1 and len(text) < 200:
            yield text
        lines = [
            line,
            *(other for other, _ in statement.runs),
            *([statement.owner.line] if statement.owner else []),
        ]
        yield from (other.cluster.text for other in lines[1:] if other.is_bare and other is not line)
        yield from _tooltips(page, lines)
        # A time on a line of its own, under the date or its label.
        for after in page.lines[max(other.index for other in lines) + 1 :][:1]:
            if not after.runs and not after.has_words:
                yield after.cluster.text

    @cached_property
    def _notes(self) -> list[_Note]:
        return [
            note
            for page in self._site.pages
            if not is_other_track(self._site.page_tracks[page])
            for line in _free_lines(page)
            for note in self._notes_in(page, line)
        ]

    def _notes_in(self, page: PairedPage, line: Line) -> Iterator[_Note]:
        vocabulary, start = self._vocabulary, 0
        if not vocabulary.zone_words.scan(line.cluster.terms):
            return
        ends = [match.end() for match in SENTENCE_END.finditer(line.cluster.text)]
        for end in (*ends, len(line.cluster.text)):
            sentence, has_date = (
                line.cluster.text[start:end],
                any(start <= run.start < end for run in line.runs),
            )
            start, words = end, terms(sentence)
            covers_all = bool(vocabulary.all_deadlines.found(words))
            if vocabulary.programme.found(words) and not vocabulary.due.found(words):
                continue
            only_a_time = not line.has_words and not line.is_link and len(words) > 1
            stated = read_time(sentence, vocabulary)
            # Nothing but a deadline is at 23:59, or anywhere on Earth.
            is_telling = stated.zone == "AoE" or bool(stated.time_of_day and stated.time_of_day.minute == 59)
            is_about_deadlines = (
                covers_all or only_a_time or is_telling or vocabulary.about_deadlines.found(words)
            )
            if is_about_deadlines and (covers_all or not has_date) and stated.zone:
                label = line.phrase.label if line.phrase and line.phrase.strength == 2 else None
                steps = {label.kind} if label and not covers_all else set()
                yield _Note(page.layout.url, line.index, stated, covers_all, steps)


def _free_lines(page: PairedPage) -> Iterator[Line]:
    """A zone in the label of some other date, such as a hotel's cut-off, holds for that date alone."""
    taken = {
        s.owner.line
        for s in page.statements
        if s.owner and s.owner.line is not s.line and s.kind not in ("", *DEADLINES)
    }
    for line in page.lines:
        if line not in taken and not page.hides(line):
            yield line


def _covers(note: _Note, step: str) -> bool:
    return not note.steps or step in note.steps or (step in SUBMISSIONS and note.steps.issubset(SUBMISSIONS))


def _tooltips(page: PairedPage, lines: Sequence[Line]) -> Iterator[str]:
    first = min(line.cluster.first_word for line in lines)
    end = max(line.cluster.first_word + len(line.cluster.words) for line in lines)
    for note in page.layout.notes:
        if (
            note.attribute == "title"
            and note.start <= end
            and first <= note.end
            and note.end - note.start < 40
        ):
            yield note.text
