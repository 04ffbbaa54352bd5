"""Step 5f: the readings, sorted into the main track's rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from confcrawl.extract.deadlines import Reading
from confcrawl.extract.model import Weights, score
from confcrawl.schedule import Field

_APART = 21  # days; closer paper deadlines are one round and its extension


@dataclass(eq=False)
class RoundReadings:
    name: str
    due: date | None
    names: set[str] = field(default_factory=set)
    readings: list[Reading] = field(default_factory=list)


def sort_into_rounds(readings: Sequence[Reading], weights: Weights) -> list[RoundReadings]:
    rounds = _named_rounds(readings, weights)
    if len(rounds) < 2:
        return [RoundReadings(rounds[0].name if rounds else "", None, readings=list(readings))]
    lists: dict[tuple[str, int], set[RoundReadings]] = {}
    unplaced = []
    for reading in readings:
        named = (r for name in reversed(reading.context.rounds) for r in rounds if name in r.names)
        if round_ := next(named, None):
            round_.readings.append(reading)
            for where in reading.lists if reading.field is Field.PAPER else ():
                lists.setdefault(where, set()).add(round_)
        else:
            unplaced.append(reading)
    placed = {(reading.field, reading.day): round_ for round_ in rounds for reading in round_.readings}
    for reading in unplaced:
        same_list = {round_ for where in reading.lists for round_ in lists.get(where, ())}
        if round_ := placed.get((reading.field, reading.day)):
            round_.readings.append(reading)
        else:
            _by_date(reading, [r for r in rounds if r in same_list] or rounds).readings.append(reading)
    return rounds


def _named_rounds(readings: Sequence[Reading], weights: Weights) -> list[RoundReadings]:
    """Rounds are known by their paper deadlines. Pages may call one round by different names."""
    papers = [r for r in readings if r.field is Field.PAPER and r.context.rounds and score(r.features, weights) > 0]
    rounds: list[RoundReadings] = []
    for reading in sorted(papers, key=lambda reading: -score(reading.features, weights)):
        name = reading.context.rounds[-1]
        same = [r for r in rounds if name in r.names or (r.due and abs((r.due - reading.day).days) < _APART)]
        if not same:
            rounds.append(RoundReadings(name, reading.day, {name}))
        elif not any(name in other.names for other in rounds):
            same[0].names.add(name)
    return sorted(rounds, key=lambda round_: round_.due or date.min)


def _by_date(reading: Reading, rounds: Sequence[RoundReadings]) -> RoundReadings:
    def days_after(round_: RoundReadings) -> int:
        return (reading.day - (round_.due or reading.day)).days

    if reading.field in (Field.ABSTRACT, Field.PAPER):
        return min(rounds, key=lambda round_: abs(days_after(round_)))
    return min(rounds, key=lambda round_: (days_after(round_) <= 0, abs(days_after(round_))))
