"""Adding a source's listings to the directory, as new editions or as those already known.

Two listings are one edition if the source gives them the same key, or if they agree on year, URL and
name. Anything less makes a separate edition, with a remark for a person.
"""

import difflib
import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.edition import Listing, Remark, make_id
from confcrawl.store.queries import Connection, load_queries, one
from confcrawl.text import compact
from confcrawl.urls import is_web_address, page_key

_SQL = load_queries("imports")


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    refused: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    editions: dict[int, str] = field(default_factory=dict)  # the id that each listing got, by its line


class _RefusedError(Exception):
    pass


def lock(connection: Connection) -> None:
    """One import at a time, until the transaction ends."""
    connection.execute(_SQL["lock"])


def likeness(acronym: str, year: str, url: str) -> tuple[str, str, str]:
    """Equal for listings of one edition."""
    return compact(acronym), year, page_key(url) if is_web_address(url) else url


def import_listings(
    connection: Connection, format_name: str, location: str, listings: Sequence[Listing], now: datetime
) -> ImportReport:
    lock(connection)
    source = one(connection.execute(_SQL["source"], {"format": format_name, "location": location}))
    return _Import(connection, source, now).apply(listings)


def _name_key(acronym: str, year: int) -> str:
    return f"{compact(acronym)}:{year}"


def _key(listing: Listing) -> str:
    if listing.id:
        return f"id {listing.id}"
    return f"{_name_key(listing.acronym, listing.year)} {page_key(listing.url)}"


def _given(listing: Listing) -> dict[str, Any]:
    return {
        "id": listing.id,
        "acronym": listing.acronym,
        "year": listing.year,
        "url": listing.url,
        "tags": list(listing.tags),
    }


class _Import:
    def __init__(self, connection: Connection, source: int, now: datetime) -> None:
        self._connection, self._source, self._now = connection, source, now
        self._entries = {row["key"]: row for row in self._query("entries", source=source)}
        self._report = ImportReport()

    def apply(self, listings: Sequence[Listing]) -> ImportReport:
        distinct = self._without_repeats(listings)
        self._follow_moved_urls(distinct)
        # Rows with ids of their own go first, so that no made-up id takes one of them.
        for listing in sorted(distinct.values(), key=lambda listing: not listing.id):
            try:
                self._apply_one(listing)
            except _RefusedError as refusal:
                self._report.refused.append(Remark(listing.line, str(refusal)))
        return self._report

    def _query(self, name: str, **parameters: Any) -> list[dict[str, Any]]:
        cursor = self._connection.execute(_SQL[name], parameters)
        return cursor.fetchall() if cursor.description else []

    def _without_repeats(self, listings: Sequence[Listing]) -> dict[str, Listing]:
        distinct: dict[str, Listing] = {}
        for listing in listings:
            first = distinct.setdefault(_key(listing), listing)
            if first is listing:
                continue
            if listing.id and _given(first) != _given(listing):
                message = f"the id {listing.id!r} is already used on line {first.line}"
                self._report.refused.append(Remark(listing.line, message))
            else:
                self._report.notes.append(Remark(listing.line, f"repeats line {first.line}; imported once"))
        return distinct

    def _follow_moved_urls(self, listings: dict[str, Listing]) -> None:
        """Without ids, one vanished and one new row of the same name and year are one row, edited."""
        vanished: dict[str, list[str]] = {}
        for key, entry in self._entries.items():
            if key not in listings and not entry["given"]["id"]:
                vanished.setdefault(key.partition(" ")[0], []).append(key)
        new = {
            key: _name_key(listing.acronym, listing.year)
            for key, listing in listings.items()
            if key not in self._entries and not listing.id
        }
        counts = Counter(new.values())
        for key, name in new.items():
            if counts[name] == 1 and len(vanished.get(name, [])) == 1:
                self._entries[key] = self._entries.pop(vanished[name][0])
                self._query("forget_entry", source=self._source, key=vanished[name][0])

    def _apply_one(self, listing: Listing) -> None:
        given, entry = _given(listing), self._entries.get(_key(listing))
        if entry and entry["given"] == given:
            self._report.unchanged += 1
            self._report.editions[listing.line] = entry["edition_id"]
            return
        if entry:
            edition_id = entry["edition_id"]
            self._update(edition_id, {k: v for k, v in given.items() if entry["given"][k] != v})
        elif listing.id and (known := self._query("edition", id=listing.id)):
            edition_id = listing.id
            _check_same_conference(known[0], listing)
            self._update(edition_id, given | {"tags": known[0]["tags"]})
        else:
            edition_id = self._match_or_add(listing)
        self._query(
            "save_entry", source=self._source, key=_key(listing), edition=edition_id, given=Jsonb(given)
        )
        self._query("gather_tags", edition=edition_id)
        self._report.editions[listing.line] = edition_id

    def _update(self, edition_id: str, changes: dict[str, Any]) -> None:
        (old,) = self._query("edition", id=edition_id)
        new = old | changes | {"id": edition_id}
        if new["year"] != old["year"] and old["has_values"]:
            raise _RefusedError(
                f"the id {edition_id!r} belongs to {old['acronym']} {old['year']}, which has dates; "
                f"give the {new['year']} edition an id of its own"
            )
        if new == old:
            self._report.unchanged += 1
            return
        self._query("update_edition", **new | {"url_key": page_key(new["url"])})
        self._query("add_alias", alias=compact(new["acronym"]), series=old["series_id"])
        self._report.updated += 1

    def _match_or_add(self, listing: Listing) -> str:
        namesakes = self._query("namesakes", alias=compact(listing.acronym), year=listing.year)
        # Rows with different ids are different editions, whatever else they share.
        possible = [
            other
            for other in namesakes
            if not (listing.id and other["given_ids"] and listing.id not in other["given_ids"])
        ]
        for other in possible:
            if other["url_key"] == page_key(listing.url):
                self._report.unchanged += 1
                return str(other["id"])
        edition_id = self._add(listing)
        if possible:
            message = (
                f"added as {edition_id}, beside {possible[0]['id']} ({possible[0]['url']}), "
                "which has the same name and year but another URL"
            )
            self._report.notes.append(Remark(listing.line, message))
        return edition_id

    def _add(self, listing: Listing) -> str:
        edition_id = listing.id or self._free_id(listing)
        row = _given(listing) | {"id": edition_id, "url_key": page_key(listing.url)}
        self._query("add_edition", **row, series=self._series_for(listing), now=self._now)
        self._report.added += 1
        return edition_id

    def _free_id(self, listing: Listing) -> str:
        slug = make_id(listing.acronym, listing.year)
        ids = itertools.chain([slug], (f"{slug}-{number}" for number in itertools.count(2)))
        return next(candidate for candidate in ids if not self._query("edition", id=candidate))

    def _series_for(self, listing: Listing) -> int:
        """Of several series with one name, the one whose URLs are most like this one."""
        alias, url = compact(listing.acronym), page_key(listing.url)

        def closeness(series: dict[str, Any]) -> float:
            return max(difflib.SequenceMatcher(None, url, other).ratio() for other in series["url_keys"])

        if candidates := self._query("open_series", alias=alias, year=listing.year):
            return int((max(candidates, key=closeness) if candidates[1:] else candidates[0])["series_id"])
        series = int(self._query("add_series", acronym=listing.acronym)[0]["id"])
        self._query("add_alias", alias=alias, series=series)
        return series


def _check_same_conference(known: dict[str, Any], listing: Listing) -> None:
    """Two tables may both number their rows from 1."""
    if compact(known["acronym"]) != compact(listing.acronym) and known["url_key"] != page_key(listing.url):
        raise _RefusedError(
            f"the id {listing.id!r} already belongs to {known['acronym']} {known['year']}; "
            "give this row another"
        )
