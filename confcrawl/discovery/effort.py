"""Which years to look for, and how soon an address that has led to nothing is tried again."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from confcrawl.discovery.addresses import cadence
from confcrawl.model.edition import Edition

YEARS_AHEAD = 3

_SITES_APPEAR = timedelta(days=240)  # before the paper deadline, at the earliest
_GIVEN_UP = timedelta(days=90)  # after it
_FREE_TRIES = 2
_EARLY = timedelta(hours=4)  # so that a job at the same hour each day is never too early


class Attempts(NamedTuple):
    failures: int  # in a row
    last: datetime


def years_lacking(history: Sequence[Edition], today: date) -> list[int]:
    """Those after the last, and any before it that are still to come."""
    known = {edition.year for edition in history if edition.year}
    first = min(max(known) + 1, max(min(known) + 1, today.year))
    return [year for year in range(first, today.year + YEARS_AHEAD + 1) if year not in known]


def years_to_guess(history: Sequence[Edition], today: date) -> list[int]:
    """The likeliest first. A directory may be years behind, and a series may skip a year."""
    last = history[-1].year or today.year
    years = (last + cadence(history), last + 1, last + 2, today.year, today.year + 1)
    return [year for year in dict.fromkeys(years) if last < year <= today.year + YEARS_AHEAD]


def is_call_due(window: tuple[date, date] | None, last_year: int, today: date) -> bool:
    """`window` is when the next paper deadline is expected, if the series' history tells."""
    if window is None:
        return today.year - 2 <= last_year <= today.year + 1
    return window[0] - _SITES_APPEAR <= today <= window[1] + _GIVEN_UP


def may_try(attempts: Attempts | None, now: datetime, is_due: bool, is_a_guess: bool) -> bool:
    """The wait doubles with each failure, up to a limit."""
    if attempts is None or attempts.failures < _FREE_TRIES:
        return True
    longest = (3 if is_a_guess else 1) if is_due else (60 if is_a_guess else 7)
    days = min(2 ** min(attempts.failures - _FREE_TRIES, 10), longest)
    return not timedelta(0) <= now - attempts.last < timedelta(days=days) - _EARLY
