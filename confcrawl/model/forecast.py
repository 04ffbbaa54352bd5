"""When a series' next paper deadline is to be expected. docs/reference/forecast.md has the rules in words.

The constants were chosen on editions up to 2024; benchmarks/forecast.py reports on the later ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import pairwise
from math import gcd
from statistics import median_high
from typing import NamedTuple

from confcrawl.model.edition import Edition
from confcrawl.model.revision import Revision

_RECENT = 3  # how many editions shape a window, and how many gaps show the series' interval
# Around the recent deadlines, so that about four in five fall inside.
_MARGIN, _MARGIN_OF_ONE = timedelta(days=10), timedelta(days=42)
_GRACE = timedelta(days=60)  # how long after its window a call counts as merely late
_MOST_MISSING = 1  # editions in a row; with more, the series seems to have ended
_DAYS_IN_A_YEAR = 365.25


@dataclass(frozen=True)
class SeriesYear:
    """What is known of a series in one year. Two editions in a year are like two rounds."""

    year: int
    papers: Sequence[date] = ()  # each round's deadline, earliest first
    last_abstract: date | None = None
    start: date | None = None
    extended_by: int | None = None  # days; None unless it was being crawled at the time of its deadline


@dataclass(frozen=True)
class Window:
    earliest: date
    likely: date
    latest: date


@dataclass(frozen=True)
class Extensions:
    watched: int  # editions
    extended: int
    median_days: int | None  # of those extended

    def __str__(self) -> str:
        if not self.watched:
            return "no edition watched"
        share = f"{self.extended} of {self.watched} watched"
        if self.median_days is None:
            return share
        return f"{share}, by {self.median_days} day{'s' * (self.median_days != 1)}"


@dataclass(frozen=True)
class Forecast:
    """An estimate, which must never be stored or shown as a date that a source gave."""

    year: int
    rounds: tuple[Window, ...]
    next_round: int  # index of the first whose window has not passed, else of the last
    based_on: tuple[int, ...]  # years
    extensions: Extensions

    def is_overdue(self, today: date) -> bool:
        """Whether its last window has passed, and yet no call has been seen."""
        return self.latest < today

    @property
    def earliest(self) -> date:
        return self.rounds[self.next_round].earliest

    @property
    def latest(self) -> date:
        return self.rounds[self.next_round].latest


class NoForecast(StrEnum):
    """The values are printed as they are."""

    CALL_IS_OUT = "its call is out"
    NO_HISTORY = "none of its editions has a paper deadline"
    ENDED = "it seems to have ended"


def forecast(history: Sequence[SeriesYear], today: date) -> Forecast | NoForecast:
    """`history` is earliest first."""
    if any(day and day >= today for each in history for day in (*each.papers, each.last_abstract)):
        return NoForecast.CALL_IS_OUT
    if not (models := _models(history)):
        return NoForecast.NO_HISTORY
    for coming in _years_without_a_call(history, after=models[-1].year):
        rounds = windows(history, coming.year)
        if coming.start:
            rounds = tuple(_cut_at(window, coming.start) for window in rounds if window.likely < coming.start)
        if rounds and today <= rounds[-1].latest + _GRACE and not (coming.start and coming.start <= today):
            ahead = next((n for n, window in enumerate(rounds) if window.latest >= today), len(rounds) - 1)
            based_on = tuple(model.year for model in models)
            return Forecast(coming.year, rounds, ahead, based_on, _extensions(history))
    return NoForecast.ENDED


def windows(history: Sequence[SeriesYear], year: int) -> tuple[Window, ...]:
    """Return a window for each round of the latest edition that has a deadline."""
    models = _models(history)
    margin = _MARGIN if models[1:] else _MARGIN_OF_ONE
    carried = [[_years_later(day, year - model.year) for day in model.papers] for model in models]
    return tuple(
        Window(min(days) - margin, days[-1], max(days) + margin) for days in zip(*carried, strict=True)
    )


def years_between_editions(history: Sequence[SeriesYear]) -> int:
    """Return the series' interval. A single long gap is more often a missing edition, and is ignored."""
    gaps = [later.year - earlier.year for earlier, later in pairwise(history)][-_RECENT:]
    return gcd(*gaps) if gaps[1:] else 1


def _models(history: Sequence[SeriesYear]) -> list[SeriesYear]:
    """The recent editions with as many rounds as the latest, since other rounds do not correspond."""
    recent = [each for each in history if each.papers][-_RECENT:]
    return [each for each in recent if len(each.papers) == len(recent[-1].papers)]


def _years_without_a_call(history: Sequence[SeriesYear], after: int) -> Iterator[SeriesYear]:
    """Yield the known and the expected later editions that have no call yet."""
    step, known = years_between_editions(history), {each.year: each for each in history}
    latest_known = after
    for year in range(after + 1, history[-1].year + step * (_MOST_MISSING + 1) + 1):
        if year in known:
            latest_known = year
            if not known[year].last_abstract:
                yield known[year]
        elif (year - latest_known) % step == 0:
            yield SeriesYear(year)


def _years_later(day: date, years: int) -> date:
    """Move a day by whole years, keeping its weekday as organisers tend to."""
    return day + timedelta(weeks=round(years * _DAYS_IN_A_YEAR / 7))


def _cut_at(window: Window, start: date) -> Window:
    return Window(window.earliest, window.likely, min(window.latest, start - timedelta(days=1)))


def _extensions(history: Sequence[SeriesYear]) -> Extensions:
    watched = [each.extended_by for each in history if each.extended_by is not None]
    extended = [days for days in watched if days > 0]
    return Extensions(len(watched), len(extended), median_high(extended) if extended else None)


class Outlook(NamedTuple):
    edition: Edition  # the series' latest with a paper deadline, or else its latest
    forecast: Forecast | NoForecast
    revision: Revision  # rises whenever the data behind the forecast changes
