"""The year of a deadline, where it is missing or misprinted, and whether it suits the edition."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median_low
from typing import NamedTuple

from confcrawl.extract.dates.reader import Day
from confcrawl.model.schedule import Field

_AFTER_THE_EVENT = timedelta(days=45)  # final versions are sometimes due afterwards
_FIRST_ROUND = timedelta(days=520)  # the first of several rounds can be well over a year ahead
_NEIGHBOURLY = timedelta(days=150)
# How long before the event a step of its last round can be. Last year's dates are all further off.
_LEADS = {Field.NOTIFICATION.value: 320, Field.CAMERA_READY.value: 290}
_LEAD = 365


@dataclass(frozen=True)
class Calendar:
    """What is known of when the edition takes place."""

    year: int | None
    start: date | None = None
    end: date | None = None

    def holds(self, day: date) -> bool:
        if self.start and self.end:
            return self.start - _FIRST_ROUND <= day <= self.end + timedelta(days=120)
        return self.year is None or self.year - 1 <= day.year <= self.year

    def is_too_early(self, step: str, day: date) -> bool:
        # With no days known, this lets through the autumn deadlines of a spring event, and little more.
        start = self.start or (date(self.year, 6, 1) if self.year else None)
        return start is not None and (start - day).days > _LEADS.get(step, _LEAD)


class Settled(NamedTuple):
    day: date | None
    guessed: bool = False
    corrected: bool = False


def settle_years(days: Sequence[Day], calendar: Calendar) -> list[Settled]:
    """For the deadlines of one list, in its order."""
    printed = {n: full for n, day in enumerate(days) if day.year and (full := day.in_year(day.year))}
    fixed = {n: full for n in printed if (full := _corrected(n, printed, days[n], calendar))}
    printed |= fixed
    settled: list[Settled] = []
    for n, day in reversed(list(enumerate(days))):
        if day.year:
            settled.append(Settled(printed.get(n), corrected=n in fixed))
            continue
        neighbour = printed[min(printed, key=lambda other: abs(other - n))] if printed else None
        settled.append(_settle(day, calendar, neighbour, settled[-1].day if settled else None))
    return settled[::-1]


def _corrected(n: int, printed: dict[int, date], day: Day, calendar: Calendar) -> date | None:
    """A date that is a year away from all its neighbours, and would fit among them, has a misprinted year."""
    others = {m: other for m, other in printed.items() if m != n}
    if len(others) < 2 or not all(map(calendar.holds, others.values())):
        return None
    if abs(printed[n] - median_low(others.values())) < _NEIGHBOURLY:
        return None
    before = max((other for m, other in others.items() if m < n), default=date.min)
    after = min((other for m, other in others.items() if m > n), default=calendar.end or date.max)
    if (
        before <= printed[n] <= after
        and calendar.holds(printed[n])
        and not calendar.is_too_early("", printed[n])
    ):
        return None
    for year in (printed[n].year + 1, printed[n].year - 1):
        moved = day.in_year(year)
        fits = (
            moved
            and before <= moved <= after
            and not calendar.is_too_early("", moved)
            and day.weekday in (None, moved.isoweekday())
        )
        if moved and fits and min(abs(moved - other) for other in others.values()) < _NEIGHBOURLY:
            return moved
    return None


def _settle(day: Day, calendar: Calendar, neighbour: date | None, following: date | None) -> Settled:
    centre = neighbour.year if neighbour else calendar.year
    if centre is None:
        return Settled(None)
    years = (centre + 1, centre, centre - 1) if neighbour else (centre, centre - 1, centre - 2)
    possible = [full for year in years if (full := day.in_year(year))]
    if on_that_weekday := [full for full in possible if full.isoweekday() == day.weekday]:
        return Settled(on_that_weekday[0])
    if neighbour:
        return Settled(min(possible, key=lambda full: abs(full - neighbour), default=None))
    if calendar.end:
        latest = calendar.end + _AFTER_THE_EVENT * (following is None)
        return Settled(next((full for full in possible if full <= latest), None))
    latest = following + _AFTER_THE_EVENT if following else date.max
    guess = next((full for full in possible if full <= latest), None)
    # An autumn deadline is as likely to be in the year before as in the event's own.
    return Settled(guess, guessed=bool(guess and guess.year == calendar.year and guess.month >= 9))
