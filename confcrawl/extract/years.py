"""Step 5d: the year of a deadline that is printed without one. It is often the year before the event."""

from collections.abc import Sequence
from datetime import date, timedelta

from confcrawl.extract.date_reader import Day

_AFTER_THE_EVENT = timedelta(days=45)  # final versions are sometimes due afterwards


def settle_years(days: Sequence[Day], year: int | None, event_end: date | None) -> list[tuple[date | None, bool]]:
    """For one list's deadlines, in order: each date, and whether its year is no more than a guess."""
    printed = {n: full for n, day in enumerate(days) if day.year and (full := day.in_year(day.year))}
    settled: list[tuple[date | None, bool]] = []
    for n, day in reversed(list(enumerate(days))):
        if day.year:
            settled.append((printed.get(n), False))
            continue
        neighbour = printed[min(printed, key=lambda other: abs(other - n))] if printed else None
        following = next((later for later, _ in reversed(settled) if later), None)
        settled.append(_settle(day, year, neighbour, event_end, following))
    return settled[::-1]


def _settle(
    day: Day, year: int | None, neighbour: date | None, event_end: date | None, following: date | None
) -> tuple[date | None, bool]:
    centre = neighbour.year if neighbour else year
    if centre is None:
        return None, True
    years = (centre + 1, centre, centre - 1) if neighbour else (centre, centre - 1, centre - 2)
    possible = [full for candidate in years if (full := day.in_year(candidate))]
    if on_that_weekday := [full for full in possible if full.isoweekday() == day.weekday]:
        return on_that_weekday[0], False
    if neighbour:
        return min(possible, key=lambda full: abs(full - neighbour), default=None), False
    if event_end:
        slack = _AFTER_THE_EVENT * (following is None)
        return next((full for full in possible if full <= event_end + slack), None), False
    latest = following + _AFTER_THE_EVENT if following else date.max
    guess = next((full for full in possible if full <= latest), None)
    # An autumn deadline is as likely to be in the year before as in the event's own.
    return guess, bool(guess and guess.year == year and guess.month >= 9)
