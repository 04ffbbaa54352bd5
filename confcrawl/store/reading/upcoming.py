"""What is still to come, nearest first."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from confcrawl.model.edition import Edition
from confcrawl.model.schedule import CANCELLED, EVENT_DAYS, Field, Schedule, Value, open_day
from confcrawl.model.steps import EVENT, Deadline, main_deadlines
from confcrawl.model.zones import END_OF_DAY
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing, schedules
from confcrawl.store.reading.filters import Filters, both


class Upcoming(NamedTuple):
    edition: Edition
    schedule: Schedule
    deadline: Deadline  # for the event, its first day
    value: Value  # of a disputed deadline, the earlier date until that has passed

    @property
    def other(self) -> Value | None:
        """The other date of a dispute."""
        return self.deadline.value.rival if self.value is self.deadline.value else self.deadline.value

    @property
    def may_be_closed(self) -> bool:
        return self.value != self.deadline.safest

    @property
    def closes(self) -> datetime | None:
        """The instant to count down to. If that is in doubt, it is the earliest that the site may mean."""
        return self.value.instant or self.value.earliest

    def left(self, now: datetime) -> timedelta:
        """Whole days, if only the day is known."""
        return self.closes - now if self.closes else self.value.day - now.date()


def upcoming(
    connection: Connection, filters: Filters, steps: Collection[str], now: datetime
) -> list[Upcoming]:
    ids, tags = filters.resolve(connection)
    fields = [*steps, *[Field.START] * (EVENT in steps)]
    ids = both(ids, browsing.with_days_ahead(connection, open_day(now), fields))
    found = [
        Upcoming(
            edition,
            schedule,
            deadline,
            deadline.safest if _is_ahead(deadline.safest, now) else deadline.latest,
        )
        for edition, schedule in schedules.directory(connection, ids, tags)
        if schedule.status != CANCELLED
        for deadline in _dates(schedule)
        if deadline.step in steps and _is_ahead(deadline.latest, now)
    ]
    return sorted(found, key=lambda each: each.closes or datetime.combine(each.value.day, END_OF_DAY, UTC))


def _dates(schedule: Schedule) -> Iterator[Deadline]:
    yield from main_deadlines(schedule)
    if start := schedule.event.get(EVENT_DAYS[0]):
        yield Deadline(EVENT, start, None, None)


def _is_ahead(value: Value, now: datetime) -> bool:
    return exact > now if (exact := value.instant) else value.day >= open_day(now)
