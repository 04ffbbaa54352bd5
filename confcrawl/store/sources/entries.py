"""What each source last listed for each edition, and matching new listings with those entries."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from psycopg.types.json import Jsonb

from confcrawl.model.listing import DISCOVERED, OWN_TABLE, TABLE, Listing
from confcrawl.model.schedule import PLACE
from confcrawl.net.urls import page_key
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.text import compact

_SQL = load_queries(__file__)
_LONGEST_KEY = 1000  # bytes; with the location, it must fit in an index row


@dataclass(eq=False)
class SourceEntry:
    location: str
    key: str
    format: str
    edition_id: str
    first_edition: str
    given: Listing
    round_ids: list[int | None] = field(default_factory=list)
    listed: bool = True

    @property
    def is_of_a_table(self) -> bool:
        return self.format in (TABLE, OWN_TABLE)

    @property
    def rank(self) -> tuple[bool, bool, str, str, str]:
        """A tie-break between sources: the user's own tables come first, and discovered editions last."""
        return not self.is_of_a_table, self.format == DISCOVERED, self.format, self.location, self.key


def lock(connection: Connection) -> None:
    """One import, merge or sync at a time, until the transaction ends."""
    connection.execute(_SQL["lock"])


def load(
    connection: Connection, locations: list[str] | None = None, editions: list[str] | None = None
) -> list[SourceEntry]:
    rows = connection.execute(_SQL["entries"], {"locations": locations, "editions": editions}).fetchall()
    return msgspec.convert(rows, list[SourceEntry])


def locations(connection: Connection, formats: Collection[str]) -> list[str]:
    return [row["location"] for row in connection.execute(_SQL["locations"], {"formats": list(formats)})]


def save(connection: Connection, entries: Iterable[SourceEntry]) -> None:
    connection.execute(_SQL["save_entries"], {"rows": Jsonb(msgspec.to_builtins(list(entries)))})


def forget(connection: Connection, entry: SourceEntry) -> None:
    connection.execute(_SQL["forget_entry"], {"location": entry.location, "key": entry.key})


def keys_of(listings: Sequence[Listing]) -> list[str]:
    """Return a key for each listing. It includes the place if one link has events in several towns."""
    plain = [
        f"id {each.id}" if each.id else f"{compact(each.acronym)}:{each.year} {page_key(each.url)}"
        for each in listings
    ]
    places: dict[str, set[str]] = defaultdict(set)
    for key, listing in zip(plain, listings, strict=True):
        places[key].add(_place(listing))
    return [
        _short(f"{key} {_place(listing)}" if len(places[key] - {""}) > 1 and not listing.id else key)
        for key, listing in zip(plain, listings, strict=True)
    ]


def _short(key: str) -> str:
    return key if len(raw := key.encode()) <= _LONGEST_KEY else hashlib.sha256(raw).hexdigest()


def _place(listing: Listing) -> str:
    return compact(place.text) if (place := listing.schedule.facts.get(PLACE)) else ""


_SIGNS_OF_AN_EDITED_ROW: Sequence[Callable[[Listing], Hashable]] = (
    lambda listing: (compact(listing.acronym), listing.year, _place(listing)),
    lambda listing: (compact(listing.acronym), listing.year),
    lambda listing: (page_key(listing.url), listing.year),  # renamed
)


def continued(listings: dict[str, Listing], known: Iterable[SourceEntry]) -> dict[str, SourceEntry]:
    """Match listings with known entries, by key. A new row that resembles a vanished one is its edit."""
    vanished = {entry.key: entry for entry in known}
    found = {key: vanished.pop(key) for key in listings if key in vanished}
    for sign in _SIGNS_OF_AN_EDITED_ROW:
        new = {key: sign(each) for key, each in listings.items() if key not in found and not each.id}
        old = {key: sign(entry.given) for key, entry in vanished.items() if not entry.given.id}
        counts, by_sign = (Counter(new.values()), Counter(old.values())), {v: k for k, v in old.items()}
        for key, its in new.items():
            if counts[0][its] == counts[1][its] == 1:
                found[key] = vanished.pop(by_sign[its])
    return found
