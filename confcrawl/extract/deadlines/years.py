"""The year of a deadline, where it is missing or misprinted, and whether it suits the edition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median_low
from typing import NamedTuple

from confcrawl.extract.dates.reader import Day
from confcrawl.model.schedule import Field

_AFTER_THE_EVENT = timedelta(days=45)  # final versions are sometimes due afterwards
_FIRST_ROUND = timedelta(days=560)  # the first of several rounds can be well over a year ahead
_NEXT_STEP = 130  # days
_NEIGHBOURLY = timedelta(days=150)
# How long before the event a step of its last round can be. Last year's dates are all further off.
_LEADS = {Field.NOTIFICATION.value: 320, Field.CAMERA_READY.value: 290}
_LEAD = 365


@dataclass(frozen=True)
class EventPeriod:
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


class DayWithYear(NamedTuple):
    day: date | None
    guessed: bool = False
    corrected: bool = False


def settle_years(days: Sequence[Day], calendar: EventPeriod) -> list[DayWithYear]:
    """Settle the years of one list's deadlines, which are given in the list's order."""
    printed = {n: full for n, day in enumerate(days) if day.year and (full := day.in_year(day.year))}
    fixed = {n: full for n in printed if (full := _corrected(n, printed, days[n], calendar))}
    printed |= fixed
    if not printed and calendar.end:
        return [each for run in _ascending(days) for each in _before_the_event(run, calendar.end)]
    settled: list[DayWithYear] = []
    for n, day in reversed(list(enumerate(days))):
        if day.year:
            settled.append(DayWithYear(printed.get(n), corrected=n in fixed))
            continue
        neighbour = printed[min(printed, key=lambda other: abs(other - n))] if printed else None
        settled.append(_settle(day, calendar, neighbour, settled[-1].day if settled else None))
    return settled[::-1]


def _ascending(days: Sequence[Day]) -> Iterator[list[tuple[Day, int]]]:
    """Split days into closely ascending runs. Each day comes with the years since its run began."""
    run: list[tuple[Day, int]] = []
    for day in days:
        if run and ((day.month - run[-1][0].month) * 31 + day.day - run[-1][0].day) % 372 > _NEXT_STEP:
            yield run
            run = []
        run.append((day, run[-1][1] + (day.month < run[-1][0].month) if run else 0))
    if run:
        yield run


def _before_the_event(run: Sequence[tuple[Day, int]], end: date) -> list[DayWithYear]:
    """Choose the year that matches most weekdays, and then puts most of the run just before the event."""

    def fit(first_year: int) -> tuple[int, int]:
        full = [(day, full) for day, later in run if (full := day.in_year(first_year + later))]
        latest = end + _AFTER_THE_EVENT * (len(run) == 1)
        return (
            sum(day.weekday == its.isoweekday() for day, its in full),
            sum(latest - timedelta(days=_LEAD) <= its <= latest for _, its in full),
        )

    year = max(range(end.year, end.year - 3, -1), key=fit)
    return [DayWithYear(day.in_year(year + later)) for day, later in run]


def _corrected(n: int, printed: dict[int, date], day: Day, calendar: EventPeriod) -> date | None:
    """A date that is a year away from all its neighbours, and would fit among them, has a misprinted year."""
    others = {m: other for m, other in printed.items() if m != n}
    if len(others) < 2 or not all(map(calendar.holds, others.values())):
        return None
    if abs(printed[n] - median_low(others.values())) < _NEIGHBOURLY:
        return None
    before = max((other for m, other in others.items() if m < n), default=date.min)
    after = min((other for m, other in others.items() if m > n), default=calendar.end or date.max)
    own = printed[n]
    if before <= own <= after and calendar.holds(own) and not calendar.is_too_early("", own):
        return None
    for year in (own.year + 1, own.year - 1):
        moved = day.in_year(year)
        if not moved or not before <= moved <= after or calendar.is_too_early("", moved):
            continue
        is_near = min(abs(moved - other) for other in others.values()) < _NEIGHBOURLY
        if is_near and day.weekday in (None, moved.isoweekday()):
            return moved
    return None


def _settle(day: Day, calendar: EventPeriod, neighbour: date | None, following: date | None) -> DayWithYear:
    centre = neighbour.year if neighbour else calendar.year
    if centre is None:
        return DayWithYear(None)
    years = (centre + 1, centre, centre - 1) if neighbour else (centre, centre - 1, centre - 2)
    possible = [full for year in years if (full := day.in_year(year))]
    if on_that_weekday := [full for full in possible if full.isoweekday() == day.weekday]:
        return DayWithYear(on_that_weekday[0])
    if neighbour:
        fitting = [full for full in possible if calendar.holds(full) or not calendar.holds(neighbour)]
        return DayWithYear(min(fitting or possible, key=lambda full: abs(full - neighbour), default=None))
    latest = following + _AFTER_THE_EVENT if following else date.max
    guess = next((full for full in possible if full <= latest), None)
    # An autumn deadline is as likely to be in the year before as in the event's own.
    return DayWithYear(guess, guessed=bool(guess and guess.year == calendar.year and guess.month >= 9))
