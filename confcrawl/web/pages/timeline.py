"""The picture of the coming months: a bar for each week's deadlines, and as many names as fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec.structs import astuple

from confcrawl.store.reading.browsing import OpenRound

_SPAN = timedelta(weeks=26)
_LANES = 5
_LONGEST_NAME = 14
# In per cent of the width, at the narrowest that the picture is drawn.
_LETTER, _AROUND_A_NAME = 0.92, 2.2


class Pin(NamedTuple):
    x: float  # in per cent, as below
    lane: int
    day: date
    edition_id: str
    name: str
    is_turned: bool  # its name stands to the left


class Bar(NamedTuple):
    x: float
    width: float
    height: float  # as a fraction of the highest bar
    monday: date
    deadlines: int


@dataclass(frozen=True)
class Timeline:
    months: list[tuple[float, date]]
    bars: list[Bar]
    pins: list[Pin]

    @property
    def lanes(self) -> int:
        return max((pin.lane + 1 for pin in self.pins), default=0)

    @property
    def deadlines(self) -> int:
        return sum(bar.deadlines for bar in self.bars)


def timeline(rounds: Sequence[OpenRound], today: date) -> Timeline | None:
    def x(day: date, offset: float = 0) -> float:
        return round(min(max(100 * ((day - today).days + offset) / _SPAN.days, 0), 100), 2)

    end = today + _SPAN
    within = takewhile(lambda each: each.day < end, rounds)
    by_week = groupby(within, lambda each: each.day.toordinal() - each.day.weekday())
    if not (weeks := {date.fromordinal(monday): list(own) for monday, own in by_week}):
        return None
    days = (today + timedelta(days=n) for n in range(_SPAN.days))
    months = [(x(day), day) for day in days if day.day == 1]
    most = max(map(len, weeks.values()))
    bars = [
        Bar(x(monday), round(x(monday, 6.6) - x(monday), 2), len(own) / most, monday, len(own))
        for monday, own in weeks.items()
    ]
    taken: list[list[tuple[float, float]]] = [[] for _ in range(_LANES)]
    pins = []
    for day, edition_id, acronym in (astuple(first) for own in weeks.values() for first in own[: 2 * _LANES]):
        name = acronym if len(acronym) <= _LONGEST_NAME else f"{acronym[: _LONGEST_NAME - 1]}…"
        at, width = x(day, 0.5), len(name) * _LETTER + _AROUND_A_NAME
        left, right = (at - width, at + 1) if (is_turned := at + width > 100) else (at, at + width)
        for lane, spans in enumerate(taken):
            if all(right <= start or end <= left for start, end in spans):
                spans.append((left, right))
                pins.append(Pin(at, lane, day, edition_id, name, is_turned))
                break
    return Timeline(months, bars, pins)
