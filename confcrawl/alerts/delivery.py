"""Sending each target what is pending, and recording it only once the target has taken it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from confcrawl.alerts.messages import Batch, batches, shortened
from confcrawl.alerts.news import pending
from confcrawl.alerts.sending import Message, SendingError
from confcrawl.alerts.targets import Target
from confcrawl.errors import InputError
from confcrawl.reports.morning import report_for_people
from confcrawl.store import alerts
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading.report import gather

# A new target, or a series that it has just begun to follow, brings this much history with it.
_LOOK_BACK = timedelta(days=7)
_FIRST_REPORT = timedelta(days=1)
_MOST_MESSAGES = 10  # a run, for a service that takes only short ones


class Delivery(NamedTuple):
    target: Target
    messages: int
    failure: str = ""
    unknown_names: Sequence[str] = ()

    def complaints(self) -> Iterator[str]:
        if self.failure:
            yield f"Alerts for {self.target.label} were not sent, and are kept: {self.failure}"
        else:
            yield from (f"{self.target.label}: there is no edition {name!r}." for name in self.unknown_names)


def deliver(database: Database, targets: Sequence[Target], now: datetime) -> Iterator[Delivery]:
    """The maintainer's reports go last, so that they can name the targets that have failed."""
    for target in sorted(targets, key=lambda target: target.is_for_the_report):
        yield database.run(_deliver, target, now, target.service.send)


def preview(database: Database, target: Target, now: datetime) -> tuple[list[Message], str]:
    """Return the pending messages and any failure. Nothing is sent or recorded."""
    messages: list[Message] = []
    with database.transaction() as connection, connection.transaction(force_rollback=True):
        return messages, _deliver(connection, target, now, messages.append).failure


def _deliver(
    connection: Connection, target: Target, now: datetime, send: Callable[[Message], None]
) -> Delivery:
    start = now - (_FIRST_REPORT if target.is_for_the_report else _LOOK_BACK)
    since, sent, failure = alerts.open_target(connection, target.id, target.label, start), 0, ""
    try:
        waiting = (_report if target.is_for_the_report else _news)(connection, target, since, now)
        for batch in islice(waiting, _MOST_MESSAGES):
            send(batch.message)
            alerts.mark_sent(connection, target.id, batch.keys, now)
            sent += 1
        if not next(waiting, None) and (sent or not target.is_for_the_report):
            alerts.caught_up(connection, target.id, now if target.is_for_the_report else start)
    except (SendingError, InputError) as error:  # a filter may name a tag that has gone
        failure = f"{str(error).rstrip('.')}." if not str(error).endswith("?") else str(error)
    alerts.note_failure(connection, target.id, failure, now)
    return Delivery(target, sent, failure, target.filters.unknown_names(connection))


def _news(connection: Connection, target: Target, since: datetime, now: datetime) -> Iterator[Batch]:
    news = pending(connection, target, since, now)
    alerts.mark_sent(connection, target.id, (key for each in news if each.is_empty for key in each.keys), now)
    return batches([each for each in news if not each.is_empty], target.title, target.service.longest, now)


def _report(connection: Connection, target: Target, since: datetime, now: datetime) -> Iterator[Batch]:
    """The report goes once a day if it has anything to say, and at once after a run that went wrong."""
    report = gather(connection, since, now, target.filters)
    keys = {f"report {now.date()}", *(f"run {run['run']}" for run in report.bad_runs)}
    if not report.is_empty and keys - alerts.sent(connection, target.id, keys):
        headline, _, body = report_for_people(report).partition("\n")
        title = f"{target.title}: " * bool(target.title) + headline
        yield Batch(Message(title, shortened(body.strip(), target.service.longest)), keys)
