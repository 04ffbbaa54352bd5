"""Which editions are due for a visit: often around a deadline, rarely once the event is over."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.schedule import SUBMISSIONS, Schedule
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import editions, schedules

# Each interval is a little under a round figure, so that a job on a fixed schedule finds the edition due.
_AT_A_SUBMISSION = timedelta(minutes=50)
_AROUND_A_DEADLINE = timedelta(hours=5, minutes=30)
_WHILE_LIVE = timedelta(hours=20)
_BETWEEN_DEADLINES = timedelta(days=2, hours=20)
_ONCE_OVER = timedelta(days=89, hours=20)

_RUSH_BEFORE = timedelta(days=2)
_RUSH_AFTER = timedelta(days=3)
_WATCH_BEFORE = timedelta(days=7)
_WATCH_AFTER = timedelta(days=14)  # many extensions are posted only after the old deadline has passed


@dataclass(frozen=True)
class CrawlSelection:
    """Which editions to crawl. An edition must match every condition."""

    names: Sequence[str] = ()
    run: int | None = None
    only_failed: bool = False  # in that run
    only_due: bool = False
    among: Collection[str] | None = None  # ids

    def editions(self, connection: Connection, now: datetime) -> list[Edition]:
        chosen = set(editions.select(connection, self.names))
        if self.among is not None:
            chosen = {edition for edition in chosen if edition.id in self.among}
        if self.run is not None:
            runs.get(connection, self.run)
            chosen &= set(editions.of_run(connection, self.run, self.only_failed))
        if self.only_due:
            chosen &= set(due_editions(connection, now))
        return sorted(chosen, key=lambda edition: edition.id)

    def known_to_fail(self, connection: Connection) -> set[str]:
        """Sites left out of the run's health check, since with --due they may be all that is crawled."""
        is_routine = self.only_due and not self.names and self.run is None
        return runs.failing(connection) if is_routine else set()


def due_editions(connection: Connection, now: datetime) -> list[Edition]:
    visits, due = runs.last_visits(connection), []
    for edition, schedule in schedules.directory(connection):
        visit = visits.get(edition.id)
        if visit is None or now >= _next_visit(visit, interval(edition, schedule, now.date())):
            due.append(edition)
    return due


def _next_visit(last: dict[str, Any], usual: timedelta) -> datetime:
    if (
        last["outcome"] == Outcome.PARTIAL
        and last["finished_at"] - last["failing_since"] < _AROUND_A_DEADLINE
    ):
        usual = min(usual, _AT_A_SUBMISSION)  # partial failures are often temporary
    planned: datetime = last["finished_at"] + usual
    return max(planned, last["retry_at"] or planned)


def interval(edition: Edition, schedule: Schedule, today: date) -> timedelta:
    deadlines = [(name, value.day) for round_ in schedule.rounds for name, value in round_.deadlines.items()]
    if any(
        day - _RUSH_BEFORE <= today <= day + _RUSH_AFTER for name, day in deadlines if name in SUBMISSIONS
    ):
        return _AT_A_SUBMISSION
    if any(is_near(day, today) for _, day in deadlines):
        return _AROUND_A_DEADLINE
    if today > schedule.last_day(edition.year or today.year):
        return _ONCE_OVER
    call_is_closed = bool(schedule.rounds) and schedule.rounds[-1].due < today
    return _BETWEEN_DEADLINES if call_is_closed else _WHILE_LIVE


def is_near(deadline: date, today: date) -> bool:
    return deadline - _WATCH_BEFORE <= today <= deadline + _WATCH_AFTER
