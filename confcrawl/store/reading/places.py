"""Editions by country and continent. These are worked out from each place's text, and never stored."""

from collections import Counter
from collections.abc import Collection

from confcrawl.lexicon.regions import regions_of
from confcrawl.store.db.queries import Connection, load_queries, one

_SQL = load_queries(__file__)


def places_in(connection: Connection, regions: Collection[str]) -> list[str]:
    wanted = set(regions)
    return [each for each in one(connection.execute(_SQL["places"])) if wanted.intersection(regions_of(each))]


def editions_in(connection: Connection, regions: Collection[str]) -> list[str]:
    wanted = {"places": places_in(connection, regions)}
    return list(one(connection.execute(_SQL["editions_at"], wanted, prepare=False)))


def count_regions(connection: Connection, ids: list[str] | None) -> Counter[tuple[str, str]]:
    """Count these editions by (continent, country), and by (continent, "")."""
    counts: Counter[tuple[str, str]] = Counter()
    for row in connection.execute(_SQL["counts"], {"ids": ids}, prepare=False):
        if regions := regions_of(row["place"]):
            counts[regions[0], ""] += row["editions"]
        if regions[1:]:
            counts[regions[0], regions[1]] += row["editions"]
    return counts
