"""The picture of the coming months: a bar for each week's deadlines, and as many names as fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from confcrawl.store.browsing import Week

SPAN = timedelta(weeks=26)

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
    height: float  # of the highest
    week: Week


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
        return sum(bar.week.deadlines for bar in self.bars)


def timeline(weeks: Sequence[Week], today: date) -> Timeline | None:
    def x(day: date, offset: float = 0) -> float:
        return round(min(max(100 * ((day - today).days + offset) / SPAN.days, 0), 100), 2)

    if not weeks:
        return None
    days = (today + timedelta(days=n) for n in range(SPAN.days))
    months = [(x(day), day) for day in days if day.day == 1]
    most = max(week.deadlines for week in weeks)
    bars = [
        Bar(x(week.monday), round(x(week.monday, 6.6) - x(week.monday), 2), week.deadlines / most, week)
        for week in weeks
    ]
    taken: list[list[tuple[float, float]]] = [[] for _ in range(_LANES)]
    pins = []
    for day, edition_id, acronym in (first for week in weeks for first in week.first):
        name = acronym if len(acronym) <= _LONGEST_NAME else f"{acronym[: _LONGEST_NAME - 1]}…"
        at, width = x(day, 0.5), len(name) * _LETTER + _AROUND_A_NAME
        left, right = (at - width, at + 1) if (is_turned := at + width > 100) else (at, at + width)
        for lane, spans in enumerate(taken):
            if all(right <= start or end <= left for start, end in spans):
                spans.append((left, right))
                pins.append(Pin(at, lane, day, edition_id, name, is_turned))
                break
    return Timeline(months, bars, pins)
