"""Dropping what was read while an edition had the wrong URL or year."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from confcrawl.lexicon import vocabulary
from confcrawl.model.schedule import URL, Evidence, Fact, Origin, Standing, Value
from confcrawl.navigation.scope import Scope
from confcrawl.net.urls import is_web_address, page_key
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.reading import editions
from confcrawl.store.sources import entries
from confcrawl.store.writing import values
from confcrawl.store.writing.values import Change, Row, Slot

_SQL = load_queries(__file__)


def link_row(url: str, now: datetime) -> Row:
    """Make a history row for a link from a source, which is a column of the edition and not a value."""
    return values.to_row(Fact(url, Evidence("", "", 1.0)), Standing(Origin.IMPORT, now))


def drop_other_site(connection: Connection, edition_id: str, now: datetime) -> int:
    """After a change of URL, drop the values from pages outside the new site. Returns their number."""
    if not (edition := editions.find(connection, edition_id)):
        return 0
    pages = [row["url"] for row in connection.execute(_SQL["entry_page"], {"edition": edition_id})]
    rows = values.rows(connection, edition_id).values()
    if not (pages or any(is_web_address(row["page"]) for row in rows)):
        return 0
    scope, listed = Scope(edition, edition.url, vocabulary.load()), set(map(page_key, edition.entry_pages))

    def is_foreign(page: str) -> bool:
        return is_web_address(page) and not scope.holds(page) and page_key(page) not in listed

    if pages and not is_foreign(pages[0]):
        return 0  # another page of the same site, whose linked documents may be anywhere
    return drop_readings(connection, edition_id, now, is_foreign)


def drop_readings(
    connection: Connection, edition_id: str, now: datetime, is_wrong: Callable[[str], bool] = is_web_address
) -> int:
    """Drop the crawled values from wrong pages, with the holds and all that is cached of the site.

    Values that a source lists are restored. Returns how many values were lost or changed.
    """
    listed = _listed(connection, edition_id, now)
    wrong = {
        slot: row
        for slot, row in values.rows(connection, edition_id).items()
        if row["origin"] == Origin.CRAWL and not row["locked"] and slot.field != URL and is_wrong(row["page"])
    }
    changes = [
        Change(slot, ChangeKind.CORRECTED, row, listed.get(slot), note="It was read from the wrong site")
        for slot, row in wrong.items()
        if values.answer_of(row) != values.answer_of(listed.get(slot))
    ]
    connection.execute(_SQL["forget_site"], {"edition": edition_id})
    values.put(connection, edition_id, [(slot, listed[slot]) for slot in wrong if slot in listed], now)
    values.apply(connection, edition_id, changes, Origin.PERSON, now)
    values.revise(connection, edition_id, now)
    return len(changes)


def _listed(connection: Connection, edition_id: str, now: datetime) -> dict[Slot, Row]:
    """What its files list, and what its row in the directory's table had before any crawl."""
    found = {
        Slot(row["round_id"], row["field"]): row["new"]
        for row in connection.execute(_SQL["last_imported"], {"edition": edition_id})
        if row["new"]
    }
    standing = Standing(Origin.IMPORT, now, confirmed=False)
    for entry in sorted(entries.load(connection, editions=[edition_id]), key=lambda e: e.rank, reverse=True):
        given = entry.given.schedule
        groups: list[tuple[int | None, Mapping[Any, Value | Fact]]] = [
            (None, given.event),
            (None, given.facts),
        ]
        rounds = zip(entry.round_ids, given.rounds, strict=False)
        groups += [(key, round_.deadlines) for key, round_ in rounds if key]
        for key, group in groups if entry.listed else ():
            found |= {Slot(key, name): values.to_row(value, standing) for name, value in group.items()}
    return found
