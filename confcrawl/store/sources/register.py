"""All editions and entries in memory, for one import, merge or split. Nothing is written until `flush`."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.model.edition import make_id
from confcrawl.model.listing import Listing
from confcrawl.model.names import years_in
from confcrawl.model.schedule import URL, Origin
from confcrawl.net.urls import page_key
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.sources import entries
from confcrawl.store.sources.claims import SourceWriter
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.labels import Watch, labels
from confcrawl.store.sources.series import group_series
from confcrawl.store.writing import held, values
from confcrawl.store.writing.relinking import drop_other_site, link_row
from confcrawl.store.writing.values import Change, Slot

_SQL = load_queries(__file__)

EDITION, SERIES = "edition", "series"  # how much a person has removed


def decided_slots(connection: Connection, edition_ids: list[str]) -> dict[str, dict[Slot, dict[str, Any]]]:
    """By edition, the last change that a crawl or a person made to each slot."""
    found: dict[str, dict[Slot, dict[str, Any]]] = defaultdict(dict)
    for row in connection.execute(_SQL["decided_slots"], {"editions": edition_ids}):
        found[row["edition_id"]][Slot(row["round_id"], row["field"])] = row
    return found


class Register:
    def __init__(self, connection: Connection, now: datetime) -> None:
        entries.lock(connection)
        self.connection, self.now = connection, now
        self.editions = {row["id"]: row for row in connection.execute(_SQL["editions"])}
        self.entries: dict[str, list[SourceEntry]] = defaultdict(list)  # by edition
        self._saved = deepcopy(self.editions)
        self.relinked: dict[str, str] = {}  # the old link of each edition whose link a source edited
        self._new: set[str] = set()
        # The editions whose entries changed, with those entries' quotations.
        self._touched: dict[str, set[str]] = {}
        for entry in entries.load(connection):
            self.entries[entry.edition_id].append(entry)

    def add_edition(self, listing: Listing) -> str:
        slug = make_id(listing.acronym, listing.year)
        made_up = itertools.chain([slug], (f"{slug}-{number}" for number in itertools.count(2)))
        key = listing.id or next(each for each in made_up if each not in self.editions)
        self.editions[key] = {
            "id": key,
            "acronym": listing.acronym,
            "year": listing.year,
            "url": listing.url,
            "series": key,
            "entry_pages": [],
            "tags": [],
            "ranks": {},
            "settled": [],
            "aliases": [],
            "series_label": None,
            "kept_apart": False,
            "merged_into": None,
            "retired": False,
            "removed": None,
        }
        self._new.add(key)
        return key

    def attach(self, entry: SourceEntry) -> None:
        self.entries[entry.edition_id].append(entry)
        self.touch(entry)

    def detach(self, entry: SourceEntry) -> None:
        self.entries[entry.edition_id].remove(entry)
        self.touch(entry)

    def touch(self, entry: SourceEntry) -> None:
        self._lock(entry.edition_id)
        self._touched.setdefault(entry.edition_id, set()).update(_quotes([entry]))

    def _lock(self, edition_id: str) -> None:
        if edition_id not in self._touched and edition_id in self._saved:
            # A person may have accepted a new link since the editions were loaded.
            (row,) = self.connection.execute(_SQL["lock_edition"], {"id": edition_id}).fetchall()
            self.editions[edition_id] |= row

    def save_editions(self) -> None:
        changed = [row for key, row in self.editions.items() if row != self._saved.get(key)]
        self.connection.execute(_SQL["save_editions"], {"rows": Jsonb(changed), "now": self.now})
        for row in changed:
            saved = self._saved.get(row["id"], row)
            if (saved["acronym"], saved["year"]) != (row["acronym"], row["year"]):
                values.revise(self.connection, row["id"], self.now)
        self._saved |= {row["id"]: deepcopy(row) for row in changed}
        self._new -= {row["merged_into"] for row in changed}  # these may be given values before the flush

    def flush(self) -> None:
        for key in self._touched:
            _describe(self.editions[key], self.entries[key])
        current = [row for row in self.editions.values() if not row["merged_into"]]
        for key, series in group_series(current, self.entries).items():
            self.editions[key]["series"] = series
        watches = [Watch(**row) for row in self.connection.execute(_SQL["watches"])]
        for key, own in list(labels(self.editions, self.entries, watches)):
            if any(self.editions[key][name] != new for name, new in own.items()):
                self._lock(key)
                self.editions[key] |= own
        closed = {row["series"] for row in current if row["removed"] == SERIES}
        for row in (self.editions[key] for key in self._new):
            if row["series"] in closed:
                row |= {"removed": SERIES, "retired": True}
        self.save_editions()
        for key, url in self.relinked.items():
            _note_new_link(self.connection, key, url, self.editions[key]["url"], self.now)
        old = [key for key in self._touched if key not in self._new]
        decided, holds = decided_slots(self.connection, old), held.from_imports(self.connection, old)
        for key, quotes in self._touched.items():
            quotes |= _quotes(self.entries[key])
            if quotes and any(entry.listed for entry in self.entries[key]):
                claims = SourceWriter(self.connection, key, self.now, is_new=key in self._new)
                claims.reconcile(
                    self.entries[key], quotes, decided[key], [h for h in holds if h["edition_id"] == key]
                )
        entries.save(self.connection, (entry for key in self._touched for entry in self.entries[key]))


def _note_new_link(connection: Connection, edition_id: str, old: str, new: str, now: datetime) -> None:
    if page_key(old) != page_key(new):
        change = Change(Slot(None, URL), ChangeKind.SET, link_row(old, now), link_row(new, now))
        values.log(connection, edition_id, [change], Origin.IMPORT, now)
        drop_other_site(connection, edition_id, now)


def _quotes(of: Iterable[SourceEntry]) -> set[str]:
    return {value.evidence.quote for entry in of for value in entry.given.schedule.everything()}


def _describe(edition: dict[str, Any], own: list[SourceEntry]) -> None:
    """Set the edition's acronym, link and aliases from the sources that list it."""
    listed = sorted((entry for entry in own if entry.listed), key=lambda entry: entry.rank)
    if not listed:
        return
    # A link with the year in it will still lead to this edition next year.
    by_link = sorted(
        listed,
        key=lambda e: (not e.is_of_a_table, e.given.year not in years_in(e.given.url, e.given.acronym)),
    )
    chosen = {"acronym": listed[0].given.acronym, "url": by_link[0].given.url}
    edition |= {name: text for name, text in chosen.items() if name not in edition["settled"]}
    pages = {page_key(url): url for entry in reversed(listed) for url in entry.given.entry_pages}
    pages.pop(page_key(edition["url"]), None)
    edition["entry_pages"] = sorted(pages.values())
    edition["aliases"] = sorted(
        {*edition["aliases"], *(name for entry in listed for name in entry.given.names)}
    )
    edition["retired"] = bool(edition["removed"])
