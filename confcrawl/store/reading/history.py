"""Reading the append-only history of changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)
_OLDEST_FIRST, _NEWEST_FIRST = (
    _SQL["changes"] + b"\n" + _SQL[end] for end in ("oldest_first", "newest_first")
)

_BATCH = 1000


@dataclass(frozen=True)
class ChangeSelection:
    run: int | None = None
    since: datetime | None = None
    until: datetime | None = None
    editions: Sequence[str] | None = None
    consumer: str | None = None  # only changes not yet delivered to this consumer
    with_baselines: bool = False
    with_minor: bool = False  # full names, and other tracks and steps
    with_identity: bool = False  # of the minor changes, only corrections of the acronym, year, URL and tags
    tags: Sequence[str] | None = None  # of editions with any of them
    upcoming_on: date | None = None  # only changes to dates that have not passed by this day
    fields: Sequence[str] | None = None  # only these of the main track, and the status


def changes(connection: Connection, selection: ChangeSelection) -> list[dict[str, Any]]:
    """Oldest first."""
    return connection.execute(_OLDEST_FIRST, vars(selection)).fetchall()


def latest(
    connection: Connection, selection: ChangeSelection, before: int | None, most: int
) -> list[dict[str, Any]]:
    """Newest first, from those with an id below `before`."""
    wanted = vars(selection) | {"before": before, "most": most}
    return connection.execute(_NEWEST_FIRST, wanted, prepare=False).fetchall()


def stream(connection: Connection, selection: ChangeSelection) -> Iterator[dict[str, Any]]:
    """Like `changes`, but with a server-side cursor."""
    with connection.cursor("changes") as cursor:
        cursor.itersize = _BATCH
        yield from cursor.execute(_OLDEST_FIRST, vars(selection))


def new_calls(connection: Connection, selection: ChangeSelection, today: date) -> list[dict[str, Any]]:
    """Return the open calls that came with an import or a first reading, and so are no `announced` change.

    Each has the shape of a change, to its next submission deadline. They are oldest first.
    """
    return connection.execute(_SQL["new_calls"], vars(selection) | {"today": today}, prepare=False).fetchall()


def lock_consumer(connection: Connection, consumer: str) -> None:
    """So that two commands at once do not both deliver the same change."""
    connection.execute(_SQL["lock_consumer"], {"consumer": consumer})


def begin_consumer(connection: Connection, consumer: str, since: datetime | None) -> None:
    """Register a consumer. A new one never gets the changes from before `since`."""
    connection.execute(_SQL["begin_consumer"], {"consumer": consumer, "since": since})


def mark_delivered(connection: Connection, consumer: str, change_ids: Sequence[int]) -> None:
    for start in range(0, len(change_ids), _BATCH):
        batch = list(change_ids[start : start + _BATCH])
        connection.execute(_SQL["mark_delivered"], {"consumer": consumer, "ids": batch})


def not_undone(connection: Connection, run: int, edition_id: str) -> list[dict[str, Any]]:
    """Return the run's changes that have not been undone, each with an `edited_since` flag."""
    return connection.execute(_SQL["not_undone"], {"run": run, "edition": edition_id}).fetchall()
