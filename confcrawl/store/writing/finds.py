"""What `discover` has found: added to the directory, or waiting for a person."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime
from typing import Any, NamedTuple

import msgspec
from psycopg.types.json import Jsonb

from confcrawl.discovery.finds import Find, HoldReason, KnownEdition, KnownEditions, days_of, is_same_edition
from confcrawl.errors import InputError
from confcrawl.model.listing import DISCOVERED, Listing, Source
from confcrawl.model.schedule import MAIN_TRACK, NAME, URL, Evidence, Fact, Origin, Schedule, Standing
from confcrawl.net.urls import page_key
from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.store.own_table.editing import mirrored
from confcrawl.store.own_table.mapping import Table
from confcrawl.store.policy.comparison import ChangeKind, kind_of
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.reading import editions, schedules
from confcrawl.store.sources import entries
from confcrawl.store.sources.imports import import_sources
from confcrawl.store.writing import held, values
from confcrawl.store.writing.held import HoldStatus
from confcrawl.store.writing.values import Change, Slot
from confcrawl.text import compact

FIELD = "edition"  # in a review's record

_SQL = load_queries(__file__)
_LINK = Slot(None, URL)


class StoredFind(NamedTuple):
    find: Find
    id: int | None = None  # for `review`
    edition_id: str = ""  # if the directory has been changed


class ReviewedFind(NamedTuple):
    in_words: str
    added: str  # the edition's id, if there is a new one


def directory(connection: Connection, today: date) -> KnownEditions:
    aliases = {row["id"]: row["aliases"] for row in connection.execute(_SQL["aliases"])}
    return KnownEditions(
        KnownEdition(
            edition,
            aliases.get(edition.id, ()),
            schedule.facts[NAME].text if NAME in schedule.facts else "",
            days_of(schedule, today),
        )
        for edition, schedule in schedules.directory(connection)
    )


def mark(find: Find) -> tuple[str, int, str]:
    """The key of a rejection. It includes the page, so the edition's real site can still be found."""
    return compact(find.acronym), find.year, page_key(find.url)


def rejected(connection: Connection) -> set[tuple[str, int, str]]:
    return {mark(_decode(row)) for row in _select(connection, HoldStatus.REJECTED)}


def keep(
    connection: Connection, find: Find, run: int | None, table: Table | None, now: datetime
) -> StoredFind | None:
    """Store a find, or return None if it is already known. With no `run`, nothing is written."""
    entries.lock(connection)
    if find.moves:
        return _keep_link(connection, find, run, table, now)
    if editions.is_removed(connection, find.acronym, find.year):
        return None
    earlier = connection.execute(_SQL["of_year"], {"year": find.year}).fetchall()
    for row, other in ((row, _decode(row)) for row in earlier):
        is_twin = is_same_edition(find, KnownEdition.of(other), other.name)
        is_decided = row["status"] != HoldStatus.OPEN or bool(find.doubt)
        if is_twin and is_decided and (mark(find) == mark(other) or find.doubt is HoldReason.NEW):
            return None
    if run is None:
        return StoredFind(find)
    edition_id = "" if find.doubt else _add(connection, find, now)
    row = {"find": Jsonb(msgspec.to_builtins(find)), "year": find.year, "alias": compact(find.acronym)}
    row |= {"status": HoldStatus.OPEN if find.doubt else HoldStatus.ACCEPTED, "run": run, "now": now}
    return StoredFind(find, one(connection.execute(_SQL["add"], row)), edition_id)


def queue(connection: Connection, status: HoldStatus) -> list[dict[str, Any]]:
    """Return the finds in the shape of holds. Open ones that the directory now has are left out."""
    return [_as_hold(row) for row in _select(connection, status)]


def get(connection: Connection, find_id: int) -> dict[str, Any] | None:
    row = connection.execute(_SQL["get"], {"id": find_id}).fetchone()
    return row and _as_hold(row)


def settle(
    connection: Connection, ids: Iterable[int], verdict: HoldStatus, now: datetime
) -> list[ReviewedFind]:
    """Accept or reject finds. One that was added can still be rejected, unless a source lists it too."""
    entries.lock(connection)
    done = []
    for find_id in ids:
        (row,) = connection.execute(_SQL["get"], {"id": find_id}).fetchall()
        find = _decode(row)
        if row["status"] == verdict:
            continue
        added, result = "", f"{find.acronym} {find.year} at {find.url} will not be offered again"
        if verdict is HoldStatus.ACCEPTED:
            added = _add(connection, find, now)
            result = f"{added} is in the directory, and the next crawl reads its dates"
        elif row["status"] == HoldStatus.ACCEPTED:
            _take_out(connection, find_id, find)
        connection.execute(_SQL["close"], {"id": find_id, "status": verdict})
        done.append(ReviewedFind(f"[{find_id}] {verdict}: {result}.", added))
    return done


def _add(connection: Connection, find: Find, now: datetime) -> str:
    tags = connection.execute(_SQL["tags"], {"edition": find.follows}).fetchone() or {"tags": ()}
    # Without a series to follow, only its name can keep it apart from a namesake.
    facts = (
        {NAME: Fact(find.name, Evidence(find.name, find.url, 1.0))} if find.name and not find.follows else {}
    )
    listing = Listing(1, find.acronym, find.year, find.url, "", tuple(tags["tags"]), Schedule(facts=facts))
    source = Source(DISCOVERED, _location(find), find.url, [replace(listing, follows=find.follows)])
    (report,) = import_sources(connection, [source], now)
    if report.added:
        editions.mark_seen(connection, report.editions[1], now)
    return report.editions[1]


def _take_out(connection: Connection, find_id: int, find: Find) -> None:
    for entry in entries.load(connection, [_location(find)]):
        others = [each for each in entries.load(connection, editions=[entry.edition_id]) if each.listed]
        if other := next((each for each in others if each.format != DISCOVERED), None):
            raise InputError(f"Find {find_id} is also listed in {other.location}, so nothing was done.")
        connection.execute(_SQL["take_out"], {"edition": entry.edition_id})


def _location(find: Find) -> str:
    return f"{find.acronym} {find.year} at {find.url}"


def _keep_link(
    connection: Connection, find: Find, run: int | None, table: Table | None, now: datetime
) -> StoredFind | None:
    edition_id = editions.select_one(connection, find.moves).id
    values.lock_edition(connection, edition_id)
    old = values.rows(connection, edition_id).get(_LINK)
    holds = connection.execute(_SQL["held_link"], {"edition": edition_id, "url": find.url}).fetchall()
    if old and old["locked"]:
        find = replace(find, doubt=find.doubt or HoldReason.STILL_THERE)
    if any(hold["status"] == HoldStatus.REJECTED or find.doubt for hold in holds):
        return None
    if run is None:
        return StoredFind(find)
    link = Fact(find.url, Evidence(find.quote, find.url, 0.0))
    new = values.to_row(link, Standing(Origin.CRAWL, now), None)
    kind: ChangeKind = kind_of(URL, values.from_row(old) if old else None, link)
    if find.doubt:
        reason = Reason.GUESSED_LINK if find.doubt is HoldReason.GUESSED else Reason.NEW_LINK
        held.renew(connection, edition_id, [held.Hold(_LINK, "", new, kind, reason)], None, now, False)
        (hold,) = connection.execute(_SQL["held_link"], {"edition": edition_id, "url": find.url}).fetchall()
        return StoredFind(find, hold["id"])
    with mirrored(connection, table, [edition_id], now):
        values.apply(connection, edition_id, [Change(_LINK, kind, old, new)], Origin.CRAWL, now, run)
        held.lapse(connection, edition_id, _LINK, now)
    return StoredFind(find, None, edition_id)


def _select(connection: Connection, status: HoldStatus) -> list[dict[str, Any]]:
    return connection.execute(_SQL["with_status"], {"status": status}).fetchall()


def _decode(row: dict[str, Any]) -> Find:
    return msgspec.convert(row["find"], Find)


def _as_hold(row: dict[str, Any]) -> dict[str, Any]:
    find = _decode(row)
    return row | {
        "edition_id": None,
        "acronym": find.acronym,
        "url": find.url,
        "field": FIELD,
        "track": MAIN_TRACK,
        "round": None,
        "old": None,
        "new": {"words": find.url, "quote": find.quote, "page": find.url},
        "reason": find.doubt.value,
        "long_over": False,
    }
