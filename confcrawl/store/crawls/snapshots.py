"""Each page's Layout, kept so that extraction can be run again without a browser."""

import zlib
from collections.abc import Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

import msgspec

from confcrawl.model.edition import Outcome, PageFailure
from confcrawl.model.layout import Layout
from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)


class Snapshot(NamedTuple):
    url: str
    digest: bytes
    layout: Layout | None = None  # None if the page is unchanged, and so already stored

    @classmethod
    def of(cls, layout: Layout) -> "Snapshot":
        return cls(layout.url, layout.digest, layout)


def missing(connection: Connection, pages: Sequence[Snapshot]) -> list[Snapshot]:
    rows = connection.execute(_SQL["known"], {"digests": [page.digest for page in pages]})
    known = {row["digest"] for row in rows}
    return [page for page in pages if page.digest not in known]


def add(connection: Connection, pages: Sequence[Snapshot]) -> None:
    for page in sorted(pages, key=attrgetter("digest")):  # a fixed order avoids deadlocks
        encoded = zlib.compress(msgspec.json.encode(page.layout))
        connection.execute(_SQL["add"], {"digest": page.digest, "layout": encoded})


def record_visit(
    connection: Connection,
    run: int,
    edition_id: str,
    pages: Sequence[Snapshot],
    failures: Sequence[PageFailure],
) -> None:
    rows = [
        {"url": page.url, "snapshot": page.digest, "outcome": None, "reason": None, "gone": False}
        for page in pages
    ] + [vars(failure) | {"snapshot": None} for failure in failures]
    connection.cursor().executemany(
        _SQL["add_page"],
        [row | {"run": run, "edition": edition_id, "position": n} for n, row in enumerate(rows)],
    )


def find(connection: Connection, key: bytes | None) -> Layout | None:
    row = connection.execute(_SQL["load"], {"digest": key}, binary=True).fetchone()
    return _decode(row["layout"]) if row else None


def _decode(stored: bytes) -> Layout:
    return msgspec.json.decode(zlib.decompress(stored), type=Layout)


def latest(connection: Connection, edition_id: str) -> tuple[list[Layout], list[PageFailure]]:
    pages, failures = [], []
    for row in connection.execute(_SQL["latest"], {"edition": edition_id, "with_layouts": True}, binary=True):
        if row["snapshot"]:
            pages.append(_decode(row["layout"]))
        else:
            failures.append(PageFailure(row["url"], Outcome(row["outcome"]), row["reason"], row["gone"]))
    return pages, failures


def latest_digests(connection: Connection, edition_id: str) -> set[bytes]:
    rows = connection.execute(_SQL["latest"], {"edition": edition_id, "with_layouts": False})
    return {row["snapshot"] for row in rows if row["snapshot"]}


def digests_by_url(connection: Connection, edition_id: str) -> dict[str, bytes]:
    """Return each page's digest from the last time that it was read."""
    return {
        row["url"]: row["snapshot"] for row in connection.execute(_SQL["by_url"], {"edition": edition_id})
    }


def failing_since(connection: Connection, edition_id: str, moment: datetime) -> set[str]:
    """The URLs of the pages that had failed by then, and have not been read since."""
    rows = connection.execute(_SQL["failing_since"], {"edition": edition_id, "moment": moment})
    return {row["url"] for row in rows}


def keep(connection: Connection) -> None:
    """Block pruning until the transaction ends, so that it can refer to any snapshot that it sees."""
    connection.execute(_SQL["keep"])


def prune(connection: Connection, before: datetime) -> int:
    """Forget the pages of older visits, except each edition's latest and any that evidence points to."""
    connection.execute(_SQL["exclude_writers"])
    connection.execute(_SQL["prune_visits"], {"before": before})
    return connection.execute(_SQL["prune_snapshots"]).rowcount
