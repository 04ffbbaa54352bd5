"""All that one edition's page shows."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from confcrawl.formats.records.changes import change_record
from confcrawl.model.edition import Edition
from confcrawl.model.forecast import Forecast
from confcrawl.model.schedule import CANCELLED, MAIN_TRACK, Evidence, Field
from confcrawl.reports.diagram import PageDiagram
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import editions, history
from confcrawl.store.writing import values
from confcrawl.web.pages.excerpts import excerpt_of
from confcrawl.web.pages.listing import ListEntry, ShownDate, entries

_MOST_CHANGES = 100
_AUTHORS = {
    "crawl": "read on its site",
    "review": "read on its site, and checked",
    "import": "imported",
    "merge": "from a merged edition",
}


class HistoryEntry(NamedTuple):
    at: datetime
    who: str
    changes: list[dict[str, Any]]


@dataclass(frozen=True)
class EditionPage:
    entry: ListEntry
    rounds: list[list[ShownDate]]  # with their further steps, such as the rebuttal
    event: ShownDate | None  # its first day
    tracks: dict[str, list[ShownDate]]
    pictures: dict[tuple[Evidence, str], PageDiagram | None]  # by a date's evidence and day
    history: list[HistoryEntry]  # newest first
    series: list[ListEntry]
    forecast: Forecast | None


def edition_page(connection: Connection, edition: Edition, now: datetime) -> EditionPage:
    series = entries(connection, editions.of_series(connection, edition.series), now)
    entry = next(each for each in series if each.edition.id == edition.id)
    schedule = entry.schedule
    rounds, tracks = [list(dues) for dues in entry.rounds], dict[str, list[ShownDate]]()
    by_id = {round_.id: dues for round_, dues in zip(schedule.rounds, rounds, strict=True)}
    for other in sorted(schedule.others, key=lambda other: other.value.day):
        if other.track == MAIN_TRACK and other.round_id in by_id:
            dues = by_id[other.round_id]
        else:
            track = "further steps" if other.track == MAIN_TRACK else other.track
            dues = tracks.setdefault(", ".join(filter(None, (track, other.round_name))), [])
        due = ShownDate.of(other.step, other.value, now)
        dues.append(due._replace(is_ahead=False) if schedule.status == CANCELLED else due)
        dues.sort(key=lambda due: due.value.day)
    first = schedule.event.get(Field.START) or schedule.event.get(Field.END)
    pictures = {
        (values.from_row(row).evidence, row["day"]): excerpt_of(connection, row, edition.year)
        for row in sorted(values.rows(connection, edition.id).values(), key=lambda row: row["page"])
        if row["track"] in (None, MAIN_TRACK)
    }
    forecast = series[0].forecast
    event = ShownDate.of("event", first, now) if first else None
    return EditionPage(
        entry, rounds, event, tracks, pictures, _history(connection, edition), series, forecast
    )


def _history(connection: Connection, edition: Edition) -> list[HistoryEntry]:
    selection = history.ChangeSelection(editions=[edition.id], with_baselines=True, with_identity=True)
    found = history.latest(connection, selection, None, _MOST_CHANGES)
    return [
        HistoryEntry(at, _AUTHORS.get(origin, "by the maintainer"), list(map(change_record, changes))[::-1])
        for (at, origin), changes in groupby(found, itemgetter("seen_at", "origin"))
    ]
