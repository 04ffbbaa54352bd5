"""Sentences such as "All deadlines are 23:59 AoE, except for posters", and which deadlines they mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from confcrawl.extract.dates.clock_time import TimeAndZone, TimeMark, mark_times
from confcrawl.extract.deadlines.wording import clearly_named
from confcrawl.extract.labels.phrases import Line, count_content
from confcrawl.extract.labels.scores import EVENT, find_labels
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.naming import Naming, is_other_track
from confcrawl.extract.subject.site import EditionPages
from confcrawl.extract.times.own_words import visitors_words
from confcrawl.model.layout import Role
from confcrawl.model.schedule import DEADLINES, Field
from confcrawl.text import TERM, terms

# Not a semicolon, after which an exception may follow.
_SENTENCE_END = re.compile(
    r"(?<=[^\W\d_]{2}|\d\d|.\))[.!?]\s+(?=[^a-z\d(])|(?<=\.m)\. (?=[A-Z][a-z]+ [a-z])|[|•。]"
)
_MOST_NOTES = 30  # of one page
_LONGEST_SENTENCE = 500  # characters
_HEADING_TERMS = 8


@dataclass(frozen=True, eq=False)
class TimeNote:
    stated: TimeAndZone
    quote: str
    page: str
    line: int
    is_negated: bool
    steps: frozenset[str]  # those that it names
    excepted: frozenset[str]  # steps, or a track
    track: str  # that it names
    section: str  # the heading over it
    section_track: str
    features: Features  # for whichever deadline


class NoteReader:
    def __init__(self, site: EditionPages) -> None:
        self._site, self._vocabulary, self._words = site, site.vocabulary, site.vocabulary.times
        self._naming = Naming(site.subject, site.vocabulary)

    def notes_on(self, page: PairedPage) -> list[TimeNote]:
        # A zone in the label of some other date, such as a hotel's cut-off, holds for that date alone.
        taken = {
            s.owner.line
            for s in page.statements
            if s.owner and s.owner.line is not s.line and s.kind not in ("", *DEADLINES)
        }
        notes, section = list[TimeNote](), ""
        for line in page.lines:
            cluster = line.cluster
            is_heading = cluster.bold or page.layout.blocks[cluster.block].role is Role.HEADING
            if is_heading and not line.runs and cluster.length <= _HEADING_TERMS and line.has_words:
                section = cluster.text
            may_state = ":" in cluster.text or self._words.signs.scan(cluster.terms)
            is_free = line not in taken or self._words.all_deadlines.scan(cluster.terms)
            if may_state and is_free and not page.hides(line) and len(notes) < _MOST_NOTES:
                notes += () if visitors_words(page, [line]) else self._in_line(page, line, section)
        return notes

    def _in_line(self, page: PairedPage, line: Line, section: str) -> Iterator[TimeNote]:
        cluster, words = line.cluster, self._words
        ends = [match.end() for match in _SENTENCE_END.finditer(cluster.text)]
        for start, end in zip((0, *ends), (*ends, len(cluster.text)), strict=True):
            sentence = cluster.text[start:end][:_LONGEST_SENTENCE]
            said = terms(sentence)
            is_general = bool(words.all_deadlines.found(said))
            if not is_general and any(start <= run.start < end for run in line.runs):
                continue  # it is that date's own
            is_about = is_general or bool(words.about_deadlines.found(said))
            if not (is_about or words.signs.scan(said) or ":59" in sentence):
                continue
            marks = [mark for mark in mark_times(sentence, self._vocabulary) if not mark.is_visitors]
            for mark, subject, exception in self._clauses(sentence, marks):
                clock, zone = mark.stated
                # Nothing but a deadline is at 23:59, or anywhere on Earth.
                is_telling = zone == "AoE" or bool(clock and clock.minute == 59)
                is_alone = bool(zone) and not line.has_words and not line.is_link and len(said) > 1
                if is_about or is_telling or is_alone:
                    steps = self._steps(subject)
                    # In "Abstracts are due at 9 and papers at 5", the verb holds for both.
                    is_of_a_deadline = is_telling or bool(is_about and steps)
                    yield TimeNote(
                        mark.stated,
                        cluster.printed[start:end].strip(" |•"),
                        page.layout.url,
                        line.index,
                        mark.is_negated,
                        steps,
                        self._excepted(exception),
                        self._naming.first_track([subject]),
                        section,
                        self._naming.first_track([section]),
                        self._features(terms(subject), terms(section), is_telling, is_of_a_deadline),
                    )

    def _features(
        self, subject: Sequence[str], section: Sequence[str], is_telling: bool, is_of_a_deadline: bool
    ) -> Features:
        words, vocabulary = self._words, self._vocabulary
        says_deadline = bool(vocabulary.due.found([word for word in subject if word not in ("by", "until")]))
        return named(
            "time",
            note=True,
            covers_all=bool(words.all_deadlines.found(subject)),
            says_deadline=says_deadline,
            about_no_deadline=not (is_of_a_deadline or words.about_deadlines.found(subject)),
            only_a_deadline_would=is_telling,
            of_the_programme=bool(words.programme.found(subject)) and not says_deadline,
            under_the_programme=bool(words.programme.found(section)) and not says_deadline,
            of_the_past=bool(vocabulary.past_editions.found(subject)),
        )

    def _clauses(self, sentence: str, marks: Sequence[TimeMark]) -> Iterator[tuple[TimeMark, str, str]]:
        """Each time, with the words that say what it is for, and those that say what it is not for."""
        start, previous, excepted = 0, ("", ""), ""
        for n, mark in enumerate(marks):
            is_last = n == len(marks) - 1
            end = len(sentence) if is_last else self._clause_end(sentence, mark.end, marks[n + 1].start)
            before, after = sentence[start : mark.start], sentence[mark.end : end]
            start = end
            if n and not self._names_anything(f"{before} {after}"):
                if marks[n - 1].is_negated or mark.is_negated:  # "Deadlines are not AoE, but UTC"
                    yield mark, *previous
                elif not marks[n - 1].stated.zone and mark.stated.zone:
                    yield replace(mark, stated=TimeAndZone(zone=mark.stated.zone)), *previous
                continue  # else it is the same instant in a second zone
            subject, exception = self._without_exception(before)
            if exception and not self._words.all_deadlines.found(terms(subject)):
                previous, excepted = (exception + after, ""), exception  # it is the exception's own time
            else:
                rest = self._without_exception(sentence[mark.end :])[1]
                previous = f"{subject} {self._without_exception(after)[0]}", f"{excepted} {exception} {rest}"
            yield mark, *previous

    def _names_anything(self, text: str) -> bool:
        words = terms(text)
        is_named = self._steps(text) or is_other_track(self._naming.first_track([text]))
        return bool(count_content(words, self._vocabulary)) and bool(
            is_named or self._words.all_deadlines.found(words) or self._words.programme.found(words)
        )

    def _clause_end(self, sentence: str, start: int, end: int) -> int:
        """Between two times: "... AoE for papers, | and 17:00 CET for posters"."""
        matches = list(TERM.finditer(sentence, start, end))
        words = terms(sentence[start:end])
        cuts = [match.start() for match in re.compile("[,;(]").finditer(sentence, start, end)]
        cuts += [matches[n].start() for n, _, _ in self._words.exception.scan(words)]
        joints = [
            m.start() for m, word in zip(matches, words, strict=True) if word in self._vocabulary.conjunctions
        ]
        return min(cuts or joints, default=start)

    def _without_exception(self, text: str) -> tuple[str, str]:
        """The text less its exception, and the exception."""
        matches, words = list(TERM.finditer(text)), terms(text)
        for first, after, _ in self._words.exception.scan(words)[:1]:
            hits = (*self._words.verbs.scan(words), *self._words.all_deadlines.scan(words))
            end = min((matches[n].start() for n, _, _ in hits if n > after), default=len(text))
            return text[: matches[first].start()] + text[end:], text[matches[first].start() : end]
        return text, ""

    def _excepted(self, text: str) -> frozenset[str]:
        track = self._naming.first_track([text])
        return frozenset([track]) if is_other_track(track) else self._steps(text)

    def _steps(self, text: str) -> frozenset[str]:
        """A bare "deadline" or "submission" is no step's in particular."""
        kinds = {label.kind for label in find_labels(terms(text), self._vocabulary)}
        clear = clearly_named(text, self._site)
        kinds |= clear & {Field.ABSTRACT} if Field.PAPER in kinds else set()
        return frozenset(kind for kind in kinds & clear if not kind.startswith(EVENT) and kind != "opening")
