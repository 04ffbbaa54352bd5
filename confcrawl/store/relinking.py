"""When an edition's URL or year was wrong, so is what was read under it."""

from collections.abc import Callable
from datetime import datetime

from confcrawl.base.urls import is_web_address, page_key
from confcrawl.lexicon import vocabulary
from confcrawl.model.schedule import URL, Evidence, Fact, Origin, Standing
from confcrawl.navigation.scope import Scope
from confcrawl.store import editions, values
from confcrawl.store.comparison import Kind
from confcrawl.store.queries import Connection, load_queries
from confcrawl.store.values import Change, Row

_SQL = load_queries("relinking")


def link_row(url: str, now: datetime) -> Row:
    """For the history: a link that only a source has given is the edition's own, and no stored value."""
    return values.to_row(Fact(url, Evidence("", "", 1.0)), Standing(Origin.IMPORT, now))


def drop_other_site(connection: Connection, edition_id: str, now: datetime) -> int:
    """After its URL has been corrected. What a crawl from there could reach stays. Returns how much went."""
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
    """Of pages that are wrong: the crawler's values, its holds, and all that it has kept of the site."""
    changes = [
        Change(slot, Kind.CORRECTED, row, None, note="It was read from the wrong site")
        for slot, row in values.rows(connection, edition_id).items()
        if row["origin"] == Origin.CRAWL and not row["locked"] and slot.field != URL and is_wrong(row["page"])
    ]
    connection.execute(_SQL["forget_site"], {"edition": edition_id})
    values.apply(connection, edition_id, changes, Origin.PERSON, now)
    values.revise(connection, edition_id, now)
    return len(changes)
