"""Each series' forecast, worked out from the stored deadlines and their history. None is ever stored."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter

from confcrawl.model.forecast import Forecast, Outlook, SeriesYear, forecast
from confcrawl.model.revision import Revision
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.policy.reasons import FLAGS
from confcrawl.store.reading import editions
from confcrawl.store.writing.values import Row

_SQL = load_queries(__file__)


def forecasts(connection: Connection, today: date) -> dict[str, Forecast]:
    """By series id, for those that have one."""
    found = outlooks(connection, today)
    return {each.edition.series: each.forecast for each in found if isinstance(each.forecast, Forecast)}


def outlooks(
    connection: Connection, today: date, ids: list[str] | None = None, tags: list[str] | None = None
) -> Iterator[Outlook]:
    """Stream the outlook of each series that has an edition matching these ids and tags."""
    with connection.cursor("forecasts") as cursor:
        cursor.itersize = 500
        found = cursor.execute(_SQL["editions"], {"ids": ids, "tags": tags, "flags": list(map(str, FLAGS))})
        for _, of_series in groupby(found, itemgetter("series")):
            rows = list(of_series)
            history = [_series_year(year, list(same)) for year, same in groupby(rows, itemgetter("year"))]
            latest = next((row for row in reversed(rows) if row["papers"]), rows[-1])
            revision = Revision(
                sum(row["revisions"] + 1 for row in rows), max(row["revised_at"] for row in rows)
            )
            yield Outlook(editions.from_row(latest), forecast(history, today), revision)


def _series_year(year: int, rows: Sequence[Row]) -> SeriesYear:
    last_abstract, start, extended_by = (
        max((row[column] for row in rows if row[column] is not None), default=None)
        for column in ("last_abstract", "start", "extended_by")
    )
    papers = sorted({day for row in rows for day in row["papers"]})
    return SeriesYear(year, papers, last_abstract, start, extended_by)
