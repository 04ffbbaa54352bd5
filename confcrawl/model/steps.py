"""Which of the main track's dates a reader has chosen, and how to go through them."""

import difflib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from confcrawl.errors import InputError
from confcrawl.model.schedule import (
    DEADLINES,
    DUE_DATES,
    FURTHER_STEPS,
    MAIN_TRACK,
    REBUTTAL,
    REBUTTAL_START,
    SUBMISSIONS,
    Schedule,
    Value,
)

EVENT = "event"
USUAL_STEPS = frozenset((*DEADLINES, EVENT))
# An author can miss these. The others only happen.
DUE_STEPS = frozenset((*DUE_DATES, *FURTHER_STEPS)) - {REBUTTAL_START}
STEP_CHOICES: dict[str, tuple[str, ...]] = {
    "deadlines": DEADLINES,
    "submissions": SUBMISSIONS,
    "all": (*DEADLINES, *FURTHER_STEPS, EVENT),
    **{str(step): (step,) for step in (*DEADLINES, *FURTHER_STEPS, EVENT)},
    REBUTTAL: (REBUTTAL_START, REBUTTAL),
}


def chosen_steps(texts: Iterable[str]) -> frozenset[str]:
    """Read names such as "deadlines,rebuttal". A plural or a hyphen is forgiven."""
    steps: set[str] = set()
    for typed in filter(None, (part.strip() for text in texts for part in text.split(","))):
        word = typed.lower().replace("-", "_").replace(" ", "_").replace("artefact", "artifact")
        spellings = word, word.removesuffix("s"), f"{word}s"
        if not (name := next((each for each in spellings if each in STEP_CHOICES), None)):
            close = difflib.get_close_matches(word[:40], STEP_CHOICES, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"Give any of: {', '.join(STEP_CHOICES)}."
            raise InputError(f"There is no step {typed[:40]!r}. {hint}")
        steps.update(map(str, STEP_CHOICES[name]))
    return frozenset(steps)


class Deadline(NamedTuple):
    step: str
    value: Value
    round: int | None  # None for a further step that was imported with no deadline before it
    round_id: int | None

    @property
    def safest(self) -> Value:
        return self.value.safest if self.step in DUE_STEPS else self.value

    @property
    def latest(self) -> Value:
        return self.value.latest if self.step in DUE_STEPS else self.value


def main_deadlines(schedule: Schedule) -> Iterator[Deadline]:
    """Yield each round's deadlines, and then the further steps."""
    for number, round_ in enumerate(schedule.rounds, 1):
        for step, value in round_.deadlines.items():
            yield Deadline(step.value, value, number, round_.id)
    if further := [o for o in schedule.others if o.track == MAIN_TRACK and o.step in FURTHER_STEPS]:
        numbers = {round_.id: number for number, round_ in enumerate(schedule.rounds, 1)}
        in_a_round = {other.step for other in further if other.round_id in numbers}
        for other in further:
            if other.round_id in numbers or other.step not in in_a_round:
                yield Deadline(other.step, other.value, numbers.get(other.round_id), other.round_id)
