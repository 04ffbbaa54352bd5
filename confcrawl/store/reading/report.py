"""What a maintainer should look at this morning."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from confcrawl.model.edition import Edition
from confcrawl.model.schedule import CANCELLED, DUE_DATES, Field, Value, open_day
from confcrawl.store import alerts
from confcrawl.store.crawls import runs
from confcrawl.store.crawls.due import due_editions
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import history, schedules
from confcrawl.store.reading.filters import Filters
from confcrawl.store.writing import held, review

UPCOMING = timedelta(days=30)

_TOO_OLD = timedelta(days=4)  # longer than the longest gap between visits to a live edition


class NearDeadline(NamedTuple):
    edition: Edition
    field: Field
    value: Value
    last_visit: dict[str, Any] | None


@dataclass(frozen=True)
class Report:
    since: datetime
    now: datetime
    runs: list[dict[str, Any]]
    is_stalled: bool  # no run since `since`, though editions were due
    changes: list[dict[str, Any]]
    to_review: list[dict[str, Any]]
    newly_failing: list[dict[str, Any]]  # each edition's last visit
    still_failing: list[str]  # ids
    unconfirmed: list[NearDeadline]
    disputed: list[NearDeadline]  # each has a rival, and is among those to review too
    failing_targets: list[dict[str, Any]]

    @property
    def bad_runs(self) -> list[dict[str, Any]]:
        return [
            run for run in self.runs if run["status"] not in (runs.RunStatus.FINISHED, runs.RunStatus.RUNNING)
        ]

    @property
    def is_empty(self) -> bool:
        return not (self.is_stalled or self.failing_targets) and not (
            self.bad_runs or self.changes or self.to_review or self.newly_failing or self.unconfirmed
        )


def gather(connection: Connection, since: datetime, now: datetime, filters: Filters) -> Report:
    """Editions that are long over are left out, except for their changes."""
    among = filters.ids(connection)
    ids = None if among is None else sorted(among)
    today, visits = open_day(now), runs.last_visits(connection)
    failing: list[dict[str, Any]] = []
    unconfirmed, disputed = [], []
    for edition, schedule in schedules.directory(connection, ids):
        visit = visits.get(edition.id)
        if visit and visit["failing_since"] and not schedule.is_long_over(edition.year or today.year, today):
            failing.append(visit | {"acronym": edition.acronym, "year": edition.year})
        deadlines = [
            NearDeadline(edition, name, value, visit)
            for round_ in (schedule.rounds if schedule.status != CANCELLED else ())
            for name, value in round_.deadlines.items()
        ]
        unconfirmed += [each for each in deadlines if _is_unconfirmed(each.value, now)]
        disputed += [
            each
            for each in deadlines
            if each.field in DUE_DATES
            and (rival := each.value.rival)
            and max(rival.day, each.value.day) >= today
        ]
    new = [visit for visit in failing if visit["failing_since"] >= since]
    recent = runs.all_runs(connection, since)
    return Report(
        since,
        now,
        recent,
        not recent and any(among is None or each.id in among for each in due_editions(connection, since)),
        history.changes(connection, history.ChangeSelection(since=since, editions=ids)),
        [
            hold
            for hold in review.queue(connection, held.HoldStatus.OPEN, today)
            if not hold["long_over"] and (among is None or hold["edition_id"] in among)
        ],
        new,
        [visit["id"] for visit in failing if visit not in new],
        sorted(unconfirmed, key=lambda entry: (entry.value.day, entry.edition.id)),
        sorted(disputed, key=lambda entry: (entry.value.safest.day, entry.edition.id)),
        alerts.failures(connection, since),
    )


def _is_unconfirmed(value: Value, now: datetime) -> bool:
    standing, today = value.standing, open_day(now)
    if not today <= value.day <= today + UPCOMING:
        return False
    return standing is not None and (not standing.confirmed or now - standing.confirmed_at > _TOO_OLD)
