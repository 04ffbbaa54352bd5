"""Each edition's tags and ranks: from its own sources, from earlier editions, and from watchlists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from confcrawl.model.ranks import ranks_in_tags
from confcrawl.store.sources.entries import SourceEntry


class Watch(NamedTuple):
    """A table's row that names a series."""

    name: str
    edition_id: str  # any edition of the series
    tags: list[str]
    ranks: dict[str, str]


def labels(
    editions: Mapping[str, Mapping[str, Any]],
    entries: Mapping[str, Sequence[SourceEntry]],
    watches: Sequence[Watch],
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each edition's id, with its `tags` and `ranks`."""
    watching: dict[str, list[Watch]] = defaultdict(list)  # by series
    for watch in watches:
        named = editions[watch.edition_id]
        watching[editions[named["merged_into"] or named["id"]]["series"]].append(watch)
    latest_ranks: dict[str, dict[str, str]] = {}  # by series
    for edition in sorted(editions.values(), key=lambda each: (each["year"], each["id"])):
        if edition["merged_into"]:
            continue
        key, series, own = edition["id"], edition["series"], entries.get(edition["id"], ())
        listed = [entry for entry in own if entry.listed]
        tags = {tag for entry in listed or own for tag in entry.given.tags}
        if not listed:  # it keeps what its last source said
            tags &= {*edition["tags"]}
        ranks = latest_ranks.get(series, {})
        if stated := _ranks(listed or own):
            # A lab's own grade for one edition does not hide the series' public ones.
            is_of_tables = all(entry.is_of_a_table for entry in listed)
            latest_ranks[series] = ranks = (ranks if is_of_tables else {}) | stated
        for watch in watching[series]:
            tags, ranks = tags | {*watch.tags}, ranks | watch.ranks
        yield key, {"tags": edition["tags"] if "tags" in edition["settled"] else sorted(tags), "ranks": ranks}


def _ranks(entries: Sequence[SourceEntry]) -> dict[str, str]:
    ranks: dict[str, str] = {}
    for entry in sorted(entries, key=lambda entry: entry.rank, reverse=True):
        ranks |= ranks_in_tags(entry.given.tags) | dict(entry.given.ranks)
    return ranks
