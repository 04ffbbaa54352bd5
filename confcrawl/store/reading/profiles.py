"""Each series' names and subjects, for comparing it with a draft."""

import msgspec

from confcrawl.model.draft import SeriesProfile
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.reading.filters import Filters

_SQL = load_queries(__file__)


def profiles(connection: Connection) -> list[SeriesProfile]:
    return msgspec.convert(connection.execute(_SQL["profiles"]).fetchall(), list[SeriesProfile])


def latest_matching(connection: Connection, filters: Filters) -> dict[str, str]:
    """Return the id of each series' latest edition that the filters let through."""
    ids, tags = filters.resolve(connection)
    return {
        row["series"]: row["id"] for row in connection.execute(_SQL["chosen"], {"ids": ids, "tags": tags})
    }
