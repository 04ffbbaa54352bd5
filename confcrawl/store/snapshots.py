"""Each page's Layout, kept so that extraction can be run again without a browser."""

import hashlib
import zlib
from collections.abc import Sequence
from datetime import datetime
from operator import itemgetter

import msgspec

from confcrawl.edition import Outcome, PageFailure
from confcrawl.layout import Layout
from confcrawl.store.queries import Connection, load_queries, one

_SQL = load_queries("snapshots")


def digest(page: Layout) -> bytes:
    return hashlib.sha256(msgspec.json.encode(page)).digest()


def save(
    connection: Connection,
    run: int,
    edition_id: str,
    pages: Sequence[Layout],
    failures: Sequence[PageFailure],
) -> None:
    """Record a visit's pages."""
    digests = list(map(digest, pages))
    known = {row["digest"] for row in connection.execute(_SQL["known"], {"digests": digests})}
    for key, page in sorted(zip(digests, pages, strict=True), key=itemgetter(0)):  # one order: no deadlock
        if key not in known:
            connection.execute(
                _SQL["add"], {"digest": key, "layout": zlib.compress(msgspec.json.encode(page))}
            )
    rows = [
        {"url": page.url, "snapshot": key, "outcome": None, "reason": None, "gone": False}
        for page, key in zip(pages, digests, strict=True)
    ] + [vars(failure) | {"snapshot": None} for failure in failures]
    connection.cursor().executemany(
        _SQL["add_page"],
        [row | {"run": run, "edition": edition_id, "position": n} for n, row in enumerate(rows)],
    )


def load(connection: Connection, key: bytes) -> Layout:
    return _decode(one(connection.execute(_SQL["load"], {"digest": key}, binary=True)))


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
    """Of each page, as it was when it was last read."""
    return {
        row["url"]: row["snapshot"] for row in connection.execute(_SQL["by_url"], {"edition": edition_id})
    }


def keep(connection: Connection) -> None:
    """Nothing is pruned until this transaction ends, so it may point to any snapshot that it sees."""
    connection.execute(_SQL["keep"])


def prune(connection: Connection, before: datetime) -> int:
    """Forget the pages of older visits, except each edition's latest and any that evidence points to."""
    connection.execute(_SQL["exclude_writers"])
    connection.execute(_SQL["prune_visits"], {"before": before})
    return connection.execute(_SQL["prune_snapshots"]).rowcount
