"""The time and zone that one mention of a deadline states itself: in its row, heading, tooltip or markup."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from itertools import takewhile
from typing import NamedTuple

from confcrawl.extract.dates.clock_time import TimeAndZone, TimeMark, mark_times
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.labels.phrases import Line
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import VISITORS_TIME
from confcrawl.model.zones import LAST_MINUTE, offset_name

_SHORT_LINE = 200  # characters
_MOST_CELLS = 3
_NOTED_WORDS = 40  # a tooltip on more is a section's, and not a date's
_OFFSETS = range(-12 * 60, 14 * 60 + 1, 15)  # minutes


class NearbyTime(NamedTuple):
    stated: TimeAndZone
    quote: str
    where: str  # the name of its feature


class OwnWords:
    def __init__(self, candidate: Candidate, page: PairedPage, vocabulary: Vocabulary) -> None:
        self._candidate, self._page, self._vocabulary = candidate, page, vocabulary
        statement = candidate.statement
        beside = statement.owner.beside if statement.owner else ()
        self._lines = list(dict.fromkeys([*statement.lines, *beside]))
        self._visitors = visitors_words(page, self._lines)
        self.visitors_clock: time | None = None  # as a script has printed it, in the browser's UTC
        self.said = list(self._in_words())
        printed = self.visitors_clock or next((s.stated.time_of_day for s in self.said[:1]), None)
        self.said += self._in_markup(printed)

    @property
    def is_visitors_day(self) -> bool:
        """For a reader anywhere on Earth, the page prints the day before."""
        mark = self._candidate.mark
        if not self._visitors:
            return False
        cluster = self._candidate.statement.run_of(mark)[0].cluster
        return any(cluster.first_word + n in self._visitors for n in cluster.word_range(mark.start, mark.end))

    def _in_words(self) -> Iterator[NearbyTime]:
        for text, quote, where in self._texts():
            for mark in mark_times(text, self._vocabulary):
                if self._is_shifted(mark, text):
                    self.visitors_clock = self.visitors_clock or mark.stated.time_of_day
                elif not (mark.is_negated or mark.is_visitors):
                    if mark.stated.zone or where != "heading" or mark.stated.time_of_day == LAST_MINUTE:
                        yield NearbyTime(mark.stated, quote or text, where)
                    break  # any further one is the same instant in a second zone

    def _is_shifted(self, mark: TimeMark, text: str) -> bool:
        words = (self._page.layout.words[n].text.strip("(),.") for n in self._visitors)
        return any(word and not word.isdecimal() and word in text[mark.start : mark.end] for word in words)

    def _texts(self) -> Iterator[tuple[str, str, str]]:
        """Each with the words to quote, if not itself, and where it stands. The nearest come first."""
        statement, mark = self._candidate.statement, self._candidate.mark
        if statement.summary:
            yield statement.summary, "", "beside_the_date"
            return
        line, run = statement.run_of(mark)
        text, printed = line.cluster.text, line.cluster.printed
        start = run.before.start if run is line.runs[0] else max(run.before.start, run.start - 30)
        following = min((d.start for d in run.dates if d.start > mark.start), default=run.after.end)
        quote = printed[start : run.after.end]
        yield text[mark.end : following], quote, "beside_the_date"
        yield text[start : run.start], quote, "beside_the_date"
        if len(run.dates) > 1:  # what an old date or its successor has may hold for both
            ends = [*(date.start for date in run.dates[1:]), run.after.end]
            for other, end in zip(run.dates, ends, strict=True):
                if other.start != mark.start and (
                    other.struck or mark.struck or not self._has_zone(mark.end, following)
                ):
                    yield text[other.end : end], quote, "beside_its_other_date"
        dated = " ".join(each.cluster.text for each, _ in statement.runs)
        yield from ((own, "", "in_its_row") for own in statement.own_texts if own not in dated)
        if len(line.runs) == 1 and len(text) < _SHORT_LINE and not run.dates[1:]:
            yield text, printed, "in_its_line"
        others = [other for other in statement.lines if other is not line and other.is_bare]
        yield from ((other.cluster.text, "", "beside_its_other_date") for other in others)
        yield from ((note, "", "tooltip") for note in self._notes("title"))
        # A time and a zone may stand in cells of their own, or on the next line.
        following_lines = self._page.lines[statement.lines[-1].index + 1 :][:_MOST_CELLS]
        bare = list(takewhile(lambda other: not other.runs and not other.has_words, following_lines))
        cells = [other for other in bare if other is bare[0] or other.is_level_with(line)]
        yield " ".join(cell.cluster.text for cell in cells), "", "in_its_row"
        yield from ((heading, "", "heading") for heading in statement.headings[:2])

    def _has_zone(self, start: int, end: int) -> bool:
        line = self._candidate.statement.run_of(self._candidate.mark)[0]
        return any(mark.stated.zone for mark in mark_times(line.cluster.text[start:end], self._vocabulary))

    def _notes(self, attribute: str) -> Iterator[str]:
        first, end = _words_of(self._candidate.statement.lines)
        for note in self._page.layout.notes:
            is_on_it = (
                note.start <= end and first <= note.end
                if note.start == note.end
                else note.start < end and first < note.end
            )
            if note.attribute == attribute and is_on_it and note.end - note.start < _NOTED_WORDS:
                yield note.text

    def _in_markup(self, printed: time | None) -> Iterator[NearbyTime]:
        """<time datetime> gives an instant. The zone is the one in which that is the printed day and time."""
        for text in self._notes("datetime"):
            with suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(text)
                if moment.tzinfo and (stated := self._as_printed(moment, printed)):
                    yield NearbyTime(
                        stated,
                        f'<time datetime="{text}">',
                        "markup" if stated.zone != "UTC" or not printed else "markup_in_utc",
                    )

    def _as_printed(self, moment: datetime, printed: time | None) -> TimeAndZone | None:
        own_zone = offset_name((moment.utcoffset() or timedelta()) // timedelta(minutes=1))
        if self.visitors_clock or self.is_visitors_day:
            return TimeAndZone(zone=own_zone) if own_zone != "UTC" else None
        day = self._candidate.day
        if printed is None and moment.date() == day:
            # For a bare day, publishing systems fill in midnight or noon.
            return TimeAndZone(moment.time(), own_zone) if moment.time() not in (time(0), time(12)) else None
        if printed is None and moment.minute != LAST_MINUTE.minute:
            return None
        clock = printed or LAST_MINUTE
        shift = datetime.combine(day, clock.replace(second=0), UTC) - moment.replace(second=0, microsecond=0)
        minutes = shift // timedelta(minutes=1)
        return TimeAndZone(clock, offset_name(minutes)) if minutes in _OFFSETS else None


def visitors_words(page: PairedPage, lines: Sequence[Line]) -> set[int]:
    """Those words of the lines that a script prints differently for a reader in another zone."""
    marked = [note.start for note in page.layout.notes if note.attribute == VISITORS_TIME]
    spans = [range(*_words_of([line])) for line in lines] if marked else []
    return {word for word in marked if any(word in span for span in spans)}


def _words_of(lines: Sequence[Line]) -> tuple[int, int]:
    clusters = [line.cluster for line in lines]
    return min(c.first_word for c in clusters), max(c.first_word + len(c.words) for c in clusters)
