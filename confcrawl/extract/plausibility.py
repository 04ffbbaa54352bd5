"""Step 6: dates that are unsure, or cannot be right together, are dropped (Mattes 2011, section 3.8).

The 2011 method rejected any unusual gap, which would lose correct dates on one site in ten. Here such a gap
only lowers the confidence (deadlines/rounds.py), and an impossible order drops only the weaker date.
"""

from collections.abc import Mapping
from dataclasses import replace

from confcrawl.model.schedule import Field, Schedule, Value, impossible_pairs

_LIKELY = 0.5


def check_plausibility(schedule: Schedule, min_confidence: float) -> Schedule:
    event = _sure(schedule.event, min_confidence)
    rounds = []
    for round_ in schedule.rounds:
        values = {**_sure(round_.deadlines, min_confidence), **event}
        while pairs := impossible_pairs(values):
            clashing = {name for pair in pairs for name in pair}
            weakest = min(clashing, key=lambda n: (values[n].evidence.confidence, n))
            if weakest in event:  # the event's days come as a pair
                values, event = {name: value for name, value in values.items() if name not in event}, {}
            else:
                del values[weakest]
        if deadlines := {name: value for name, value in values.items() if name not in event}:
            rounds.append(replace(round_, deadlines=deadlines))
    others = tuple(other for other in schedule.others if other.value.evidence.confidence >= min_confidence)
    # A lower threshold is enough: a wrong place or name makes no author miss a deadline.
    facts = {name: fact for name, fact in schedule.facts.items() if fact.evidence.confidence >= _LIKELY}
    return Schedule(tuple(rounds), event, others, facts)


def _sure(values: Mapping[Field, Value], min_confidence: float) -> dict[Field, Value]:
    return {name: value for name, value in values.items() if value.evidence.confidence >= min_confidence}
