"""Seeding from the directory's table: rows become editions, and deleting a row retires its edition."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, count
from typing import Any

from psycopg import sql
from psycopg.types.json import Jsonb

from confcrawl.model.listing import OWN_TABLE, Listing, Source, listing_of
from confcrawl.model.names import years_in
from confcrawl.model.schedule import Field, Origin, open_day
from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.store.own_table import cells
from confcrawl.store.own_table.mapping import Table
from confcrawl.store.own_table.mirror import (
    CellWrite,
    Mirror,
    RowError,
    as_row_error,
    identity_of,
    remember,
    select,
)
from confcrawl.store.reading import schedules
from confcrawl.store.sources import entries
from confcrawl.store.sources.identity import likeness
from confcrawl.store.sources.imports import import_sources

_SQL = load_queries(__file__)


@dataclass
class Seeding:
    remarks: list[str] = field(default_factory=list)  # about rows that cannot be used, or used only in part
    writes: dict[str, list[CellWrite]] = field(default_factory=dict)  # by edition id
    keys: dict[str, str] = field(default_factory=dict)  # row id by edition id


def seed(connection: Connection, table: Table, now: datetime, only: Collection[str] | None = None) -> Seeding:
    """Sync the editions and the rows. `only` limits that to the rows with those ids."""
    entries.lock(connection)
    result = Seeding()
    if table.adds_rows and only is None:
        _add_rows(connection, table, now, result)
    links = {link["key"]: link for link in connection.execute(_SQL["links"], {"table": str(table)})}
    rows = _usable_rows(connection, table, only, result)
    listings = _listings(connection, table, rows, links, result)
    source = Source(OWN_TABLE, _location(table), "", [*listings.values()])
    (report,) = import_sources(connection, [source], now)
    keys = list(rows)
    result.remarks += [
        f"{table}, id {keys[remark.line]}: not crawled: {remark.message}" for remark in report.refused
    ]
    for key, listing in listings.items():
        if edition_id := report.editions.get(listing.line):
            links[key] = _link(connection, table, rows[key], listing, edition_id, links.get(key))
            result.keys[edition_id] = key
    if only is None:
        connection.execute(_SQL["mark_deleted"], {"table": str(table), "present": keys})
        connection.execute(_SQL["retire"])
    stored = {
        edition.id: schedule for edition, schedule in schedules.directory(connection, list(result.keys))
    }
    result.keys = {edition_id: key for edition_id, key in result.keys.items() if edition_id in stored}
    for edition_id, key in sorted(result.keys.items()):
        meanings = {name: cells.meaning(name, rows[key][name]) for name in table.written}
        wanted = cells.wanted(stored[edition_id], open_day(now))
        if meanings != links[key]["cells"] or any(wanted[name] != text for name, text in meanings.items()):
            _sync_row(connection, table, links[key], now, result)
        result.remarks += [
            f"{table}, id {key}: {table.columns[name].name} holds {text[1:60]!r}, which is left as it is"
            for name, text in meanings.items()
            if name in tuple(Field)
            and text.startswith(cells.UNREADABLE)
            and links[key]["was"].get(name) != text
        ]
    return result


def _usable_rows(
    connection: Connection, table: Table, only: Collection[str] | None, result: Seeding
) -> dict[str, dict[str, Any]]:
    if only is None:
        rows = connection.execute(select(table)).fetchall()
    else:
        rows = [row for key in only for row in connection.execute(select(table, key))]
    counts = Counter(row["id"] for row in rows)
    result.remarks += [
        f"{table}: {number} rows have the id {key}, so none of them is crawled"
        if key
        else f"{table}: {number} rows have no id"
        for key, number in counts.items()
        if number > 1 or not key
    ]
    return {row["id"]: row for row in rows if row["id"] and counts[row["id"]] == 1}


def _listings(
    connection: Connection,
    table: Table,
    rows: Mapping[str, Mapping[str, Any]],
    links: Mapping[str, Mapping[str, Any]],
    result: Seeding,
) -> dict[str, Listing]:
    listings = {}
    for number, (key, row) in enumerate(rows.items()):
        given = {name: " ".join(str(row[name] or "").split()) for name in ("acronym", "url")}
        tags = row.get("tags") or ""
        given |= {
            "year": _year(row),
            "tags": ",".join(map(str, tags)) if isinstance(tags, list) else str(tags),
        }
        given["id"] = _listing_id(connection, table, key, given, links.get(key))
        try:
            listings[key] = listing_of(number, given)
        except ValueError as problem:
            result.remarks.append(f"{table}, id {key}: not crawled: {problem}")
    return listings


def _listing_id(
    connection: Connection, table: Table, key: str, given: Mapping[str, str], link: Mapping[str, Any] | None
) -> str:
    """Use the row's id, with a suffix if another edition has it: rows are reused for later years."""
    name, year, url = likeness(given["acronym"], given["year"], given["url"])

    def is_this(edition: Mapping[str, Any]) -> bool:
        its = likeness(edition["acronym"], str(edition["year"]), edition["url"])
        return its[1] == year and (its[0] == name or its[2] == url)

    if link and is_this(link):
        return str(link["listing_id"])
    for candidate in chain([key, f"{key}-{year}"], (f"{key}-{year}-{number}" for number in count(2))):
        wanted = {"source": _location(table), "id": candidate}
        known = connection.execute(_SQL["edition_of_listing"], wanted).fetchone()
        if known is None or is_this(known):
            break
    return candidate


def _location(table: Table) -> str:
    return f"table {table}"


def _year(row: Mapping[str, Any]) -> str:
    """Take the year from its column, or else from the acronym, the start date or the URL."""
    if year := row.get("year"):
        return str(getattr(year, "year", year)).strip().removesuffix(".0")
    start = cells.meaning(Field.START, row.get(Field.START))
    texts = str(row["acronym"] or ""), start, str(row["url"] or "")
    return next((str(max(years)) for text in texts if (years := years_in(text))), "")


def _link(
    connection: Connection,
    table: Table,
    row: Mapping[str, Any],
    listing: Listing,
    edition_id: str,
    old: Mapping[str, Any] | None,
) -> dict[str, Any]:
    """Save and return the row's link to its edition. Its `was` holds the previously remembered cells."""
    link = {"table": str(table), "key": row["id"], "listing_id": listing.id, "edition_id": edition_id}
    identity = identity_of(row)
    if old and (old["edition_id"], old["identity"], old["deleted"]) == (edition_id, identity, False):
        return {**old, "was": old["cells"]}
    saved = connection.execute(_SQL["save_link"], link | {"identity": Jsonb(identity)}).fetchall()[0]
    if old and old["edition_id"] != edition_id:
        # Remember only the cells that we wrote for the old edition, so that they are overwritten. The others
        # are imported as new.
        left_over = {
            key: text
            for key, text in old["cells"].items()
            if old["authors"].get(key) == Origin.CRAWL and text == cells.meaning(key, row.get(key))
        }
        fresh = {"cells": Jsonb(left_over), "authors": Jsonb(dict.fromkeys(left_over, Origin.CRAWL))}
        remember(connection, saved | fresh)
        saved["cells"] = left_over
    return saved | {"was": saved["cells"]}


def _sync_row(
    connection: Connection, table: Table, link: dict[str, Any], now: datetime, result: Seeding
) -> None:
    try:
        with connection.transaction():
            if mirror := Mirror.lock(connection, table, link, now):
                mirror.take_in()
                result.writes.setdefault(link["edition_id"], []).extend(mirror.write_back())
    except RowError as error:
        result.remarks.append(f"{error} (id {link['key']})")


def _add_rows(connection: Connection, table: Table, now: datetime, result: Seeding) -> None:
    """Insert a row for each edition that never had one, unless an existing row matches it."""
    present = {
        likeness(str(row["acronym"]), _year(row), str(row["url"]))
        for row in _usable_rows(connection, table, None, Seeding()).values()
    }
    missing = [row["id"] for row in connection.execute(_SQL["without_rows"], {"table": str(table)})]
    for edition, schedule in list(schedules.directory(connection, missing)):
        if likeness(edition.acronym, str(edition.year), edition.url) in present:
            continue
        wanted = cells.wanted(schedule, open_day(now))
        given = {key: getattr(edition, key) for key in ("acronym", "year", "url") if key in table.columns}
        given |= {} if table.makes_ids else {"id": edition.id}
        given |= {
            key: cells.content(key, wanted[key], table.columns[key], None)
            for key in table.written
            if wanted[key]
        }
        statement = sql.SQL("INSERT INTO {} ({}) VALUES ({}) RETURNING {}::text AS key").format(
            table.identifier,
            sql.SQL(", ").join(map(table.column, given)),
            sql.SQL(", ").join(map(sql.Literal, given.values())),
            table.column("id"),
        )
        try:
            with as_row_error(connection, table):
                key = one(connection.execute(statement))
        except RowError as error:
            result.remarks.append(f"{edition.id} was not added: {error}")
            continue
        link = {"table": str(table), "key": key, "listing_id": edition.id, "edition_id": edition.id}
        connection.execute(_SQL["save_link"], link | {"identity": Jsonb([])})
        result.writes[edition.id] = [CellWrite(table.columns["id"].name, "", key)]
