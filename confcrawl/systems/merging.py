"""Combining a system's deadlines with the site's: agreement, a grace period, a dispute, or the only word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from confcrawl.extract.pairing.round_names import round_names
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.schedule import (
    Field,
    Findings,
    Round,
    Schedule,
    SystemRival,
    Value,
    Witness,
    impossible_pairs,
)
from confcrawl.model.systems import Closing, SystemReading
from confcrawl.systems.agreement import agreed
from confcrawl.text import terms

_SAME_ROUND = timedelta(days=60)
_LONGEST_LEAD = timedelta(days=550)  # from a deadline to its event
_DOUBT_LEFT = 0.05  # of a reading that the system bears out


@dataclass
class _Said:
    """One closing, on its way into the schedule."""

    closing: Closing
    reading: SystemReading
    round_name: str
    only_confirms: bool

    @property
    def value(self) -> Value:
        own = self.closing.value
        return replace(own, witness=Witness(self.reading.system, own.evidence))


@dataclass
class Merged:
    schedule: Schedule
    rivals: list[SystemRival] = field(default_factory=list)


def merge(
    findings: Findings,
    readings: Sequence[SystemReading],
    year: int,
    min_confidence: float,
    vocabulary: Vocabulary,
) -> Merged:
    """The result includes the unsure values."""
    site = findings.with_unsure
    rounds = [Round(dict(each.deadlines), each.name) for each in site.rounds]
    taken: set[tuple[int, Field]] = set()
    waiting = [
        said
        for reading in readings
        for said in _of_the_main_track(reading, site, year, vocabulary)
        if not _confirm(said, rounds, taken)
    ]
    rivals: list[SystemRival] = []
    # Papers go first, since they make the rounds that abstracts then join.
    for said in sorted(waiting, key=lambda each: each.closing.steps[0] is not Field.PAPER):
        # Nobody closes the system of a cancelled event, or a step that is no longer required.
        if not (said.only_confirms or site.status or said.closing.steps[0] in findings.dropped):
            rivals += _dispute_or_add(said, rounds, taken, min_confidence)
    return Merged(replace(site, rounds=tuple(sorted(rounds, key=lambda each: each.due))), rivals)


def _of_the_main_track(
    reading: SystemReading, site: Schedule, year: int, vocabulary: Vocabulary
) -> Iterator[_Said]:
    last_day = site.last_day(year)
    first_day = (last_day if site.event else date(year, 1, 1)) - _LONGEST_LEAD
    for closing in reading.closings:
        words = terms(closing.label)
        if first_day <= closing.value.day <= last_day and not vocabulary.names_another_track(words):
            names = (
                round_names([*words, "round"], vocabulary)
                if words
                else round_names(terms(reading.title), vocabulary)
            )
            is_unknown = not (names or vocabulary.of_any_system.issuperset(words))
            yield _Said(closing, reading, names[0] if names else "", closing.only_confirms or is_unknown)


def _confirm(said: _Said, rounds: Sequence[Round], taken: set[tuple[int, Field]]) -> bool:
    """Find the site's deadline that it bears out. Several systems may bear out the same one."""
    own = [
        (n, step) for step in said.closing.steps for n, each in enumerate(rounds) if step in each.deadlines
    ]
    for n, step in own:
        value = rounds[n].deadlines[step]
        if borne_out := agreed(value, said.closing.value):
            if (n, step) not in taken:
                evidence = replace(
                    value.evidence, confidence=round(1 - (1 - value.evidence.confidence) * _DOUBT_LEFT, 3)
                )
                _put(rounds, n, step, replace(borne_out, evidence=evidence, witness=said.value.witness))
                taken.add((n, step))
            return True
    return False


def _dispute_or_add(
    said: _Said, rounds: list[Round], taken: set[tuple[int, Field]], min_confidence: float
) -> Iterator[SystemRival]:
    value, steps = said.value, said.closing.steps
    # A closing that may be either step is compared with the abstract, if the site has one.
    step = Field.ABSTRACT if steps[1:] and any(Field.ABSTRACT in e.deadlines for e in rounds) else steps[0]
    gaps = {
        n: abs(each.deadlines[step].day - value.day)
        for n, each in enumerate(rounds)
        if step in each.deadlines
    }
    free = [n for n in gaps if (n, step) not in taken and _may_be_one_round(rounds[n], said, gaps[n])]
    if free:
        n = min(free, key=gaps.__getitem__)
        taken.add((n, step))
        own, is_fresh = rounds[n].deadlines[step], said.reading.is_fresh
        if own.evidence.confidence >= min_confidence:
            yield SystemRival(step, own.day, value, is_fresh)
        else:
            _put(rounds, n, step, value)
            yield SystemRival(step, value.day, own, is_fresh)
    elif (joined := _round_lacking(step, said, rounds)) is not None:
        _put(rounds, joined, step, value)
        taken.add((joined, step))
    elif not rounds or (step is Field.PAPER and _is_new_round(said, rounds, gaps)):
        rounds.append(Round({step: value}, said.round_name))
        taken.add((len(rounds) - 1, step))


def _may_be_one_round(round_: Round, said: _Said, gap: timedelta) -> bool:
    if round_.name and said.round_name:
        return round_.name == said.round_name or gap <= _SAME_ROUND / 4
    return gap <= _SAME_ROUND


def _is_new_round(said: _Said, rounds: Sequence[Round], gaps: dict[int, timedelta]) -> bool:
    if any(each.name == said.round_name for each in rounds):
        return False
    is_apart = bool(said.round_name) and all(gap > _SAME_ROUND / 4 for gap in gaps.values())
    return is_apart or all(each.is_from_a_system for each in rounds)


def _round_lacking(step: Field, said: _Said, rounds: Sequence[Round]) -> int | None:
    """Find the round that has no such step yet, and in whose order this one fits."""
    day = said.closing.value.day
    fitting = [
        n
        for n, each in enumerate(rounds)
        if step not in each.deadlines and not impossible_pairs({**each.deadlines, step: said.value})
        if (each.name == said.round_name and each.is_from_a_system)
        or abs(each.due - day) <= (_SAME_ROUND if step is Field.ABSTRACT else 3 * _SAME_ROUND)
    ]
    return min(fitting, key=lambda n: abs(rounds[n].due - day), default=None)


def _put(rounds: Sequence[Round], n: int, step: Field, value: Value) -> None:
    rounds[n].deadlines[step] = value  # type: ignore[index]
