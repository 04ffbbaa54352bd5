"""One track's readings, sorted into its rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.linear_model import Weights, best_first, score
from confcrawl.model.schedule import SUBMISSIONS, Field

_APART = 21  # days; closer paper deadlines are one round and its extension
_MOST_ROUNDS = 24


@dataclass(eq=False)
class RoundReadings:
    name: str
    due: date = date.min
    names: set[str] = field(default_factory=set)  # pages may call one round by different names
    readings: list[Reading] = field(default_factory=list)


def sort_into_rounds(readings: Sequence[Reading], weights: Weights) -> list[RoundReadings]:
    rounds = _named_rounds(readings, weights)
    if len(rounds) < 2:
        return [RoundReadings(rounds[0].name if rounds else "", readings=list(readings))]
    by_name = {name: round_ for round_ in rounds for name in round_.names}
    placed: dict[tuple[str, date], RoundReadings] = {}
    # The round of the last named row above, in each list.
    current: dict[tuple[str, int], RoundReadings] = {}
    unnamed = []
    for reading in readings:
        where = (reading.page, reading.statement.list_number)
        # The outermost name counts: a "first round" of reviews may be within the "fall cycle".
        if round_ := next(
            (by_name[name] for name in reversed(reading.context.rounds) if name in by_name), None
        ):
            round_.readings.append(reading)
            placed[reading.step, reading.day] = current[where] = round_
        else:
            if reading.step == Field.PAPER:
                current.pop(where, None)
            unnamed.append((reading, current.get(where)))
    named_steps = {(round_, step) for (step, _), round_ in placed.items()}
    unnamed_lists: dict[tuple[str, int], RoundReadings] = {}
    for reading, above in unnamed:
        where = (reading.page, reading.statement.list_number)
        round_ = placed.get((reading.step, reading.day))
        if reading.step == Field.CAMERA_READY and not above and where in unnamed_lists:
            round_ = unnamed_lists[where]  # several rounds may share its day
        if round_ is None:
            follows = above and reading.step not in SUBMISSIONS and reading.day > above.due
            round_ = (
                above
                if above and follows and reading.step != Field.CAMERA_READY
                else _by_date(reading, rounds)
            )
            reading.note(
                outside_the_rounds=(round_, reading.step) in named_steps and not reading.has("extension")
            )
        if reading.step == Field.PAPER:
            unnamed_lists[where] = round_
        round_.readings.append(reading)
    return rounds


def _named_rounds(readings: Sequence[Reading], weights: Weights) -> list[RoundReadings]:
    """Rounds are known by their paper deadlines."""
    papers = [r for r in readings if r.step == Field.PAPER and score(r.features, weights) > 0]
    rounds: list[RoundReadings] = []
    for reading in best_first((paper for paper in papers if paper.context.rounds), weights):
        names = reading.context.rounds
        known = {name for round_ in rounds for name in round_.names}
        same = [r for r in rounds if names[-1] in r.names] or [r for r in rounds if _is_near(r, reading)]
        if same:
            same[0].names |= set(names) - known
        elif len(rounds) < _MOST_ROUNDS:
            rounds.append(RoundReadings(names[-1], reading.day, set(names) - known))
    if len(rounds) == 1 and rounds[0].name == "2":
        # A second round added later leaves the first without a name.
        earlier = [
            p for p in papers if p.day < rounds[0].due and not _is_near(rounds[0], p) and not p.context.rounds
        ]
        rounds += [RoundReadings("1", first.day, {"1"}) for first in best_first(earlier, weights)[:1]]
    elif len(rounds) == 1 and rounds[0].name in ("1", "early"):
        # And an early round leaves the regular one without.
        later = [
            p for p in papers if p.day > rounds[0].due and not _is_near(rounds[0], p) and not p.context.rounds
        ]
        rounds += [
            RoundReadings("2", last.day, {"2"}) for last in best_first(later, weights)[:1] if _is_listed(last)
        ]
    return sorted(rounds, key=lambda round_: round_.due)


def _is_listed(reading: Reading) -> bool:
    return reading.has("list_has_other_deadlines") and not reading.has("unlisted_track")


def _is_near(round_: RoundReadings, reading: Reading) -> bool:
    return abs((round_.due - reading.day).days) < _APART


def _by_date(reading: Reading, rounds: Sequence[RoundReadings]) -> RoundReadings:
    def days_after(round_: RoundReadings) -> int:
        return (reading.day - round_.due).days

    if reading.step in (*SUBMISSIONS, "opening"):
        return min(rounds, key=lambda round_: abs(days_after(round_)))
    return min(rounds, key=lambda round_: (days_after(round_) <= 0, abs(days_after(round_))))
