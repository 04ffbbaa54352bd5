"""Wraps a person's edit, so that the directory's table is updated in the same transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from scrapy.settings import BaseSettings

from confcrawl import clock
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.mapping import Table, open_table
from confcrawl.store.own_table.mirror import Mirror, RowError, link_of
from confcrawl.store.own_table.seeding import seed


@contextmanager
def editing(database: Database, settings: BaseSettings, edition_ids: Iterable[str]) -> Iterator[Connection]:
    with database.transaction() as connection:
        table = open_table(connection, settings)
        with mirrored(connection, table, edition_ids, clock.now()):
            yield connection


@contextmanager
def mirrored(
    connection: Connection, table: Table | None, edition_ids: Iterable[str], now: datetime
) -> Iterator[None]:
    if table is None:
        yield
        return
    ids = sorted(set(edition_ids))
    # Import the rows' pending edits first, so that they are not later mistaken for newer ones.
    row_keys = [link["key"] for key in ids if (link := link_of(connection, table, key))]
    seed(connection, table, now, only=row_keys)
    try:
        links = filter(None, (link_of(connection, table, key) for key in ids))
        mirrors = [mirror for link in links if (mirror := Mirror.lock(connection, table, link, now))]
        for mirror in mirrors:
            mirror.take_in()
        yield
        for mirror in mirrors:
            mirror.write_back()
    except RowError as error:
        raise RowError(f"{error}. Nothing was changed.") from None
