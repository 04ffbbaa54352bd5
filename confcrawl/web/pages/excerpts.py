"""The diagram of the part of a stored page where a date was read."""

import threading
from datetime import date

from cachetools import LRUCache, cached

from confcrawl.extract.method import pair_site
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.reports.diagram import PageDiagram, excerpt
from confcrawl.store.crawls import snapshots
from confcrawl.store.db.queries import Connection
from confcrawl.store.writing.values import Row


def excerpt_of(connection: Connection, row: Row | None, year: int | None) -> PageDiagram | None:
    """Return the diagram for a stored or held value, if it has a snapshot."""
    if not (row and row.get("day") and row.get("snapshot")):
        return None
    return _excerpt(connection, row["snapshot"], year, row["day"], row["quote"])


# A snapshot never changes, so neither of these goes stale.
@cached(LRUCache(2000), key=lambda _, *rest: rest, lock=threading.Lock())
def _excerpt(
    connection: Connection, snapshot: str, year: int | None, day: str, quote: str
) -> PageDiagram | None:
    page = _paired(connection, snapshot, year)
    return excerpt(page, date.fromisoformat(day), quote) if page else None


@cached(LRUCache(4), key=lambda _, *rest: rest, lock=threading.Lock())
def _paired(connection: Connection, snapshot: str, year: int | None) -> PairedPage | None:
    layout = snapshots.find(connection, bytes.fromhex(snapshot.removeprefix("\\x")))
    return pair_site([layout], year, vocabulary_for([layout]))[0] if layout else None
