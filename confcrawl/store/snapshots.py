"""Each page's Layout, kept so that extraction can be run again without a browser."""

import hashlib
import zlib
from collections.abc import Sequence

import msgspec

from confcrawl.edition import Outcome, PageFailure
from confcrawl.layout import Layout
from confcrawl.store.queries import Connection, load_queries

_SQL = load_queries("snapshots")


def save(
    connection: Connection,
    run: int,
    edition_id: str,
    pages: Sequence[Layout],
    failures: Sequence[PageFailure],
) -> dict[str, bytes]:
    """Record a visit's pages, and return each one's digest by its URL."""
    encoded = [msgspec.json.encode(page) for page in pages]
    digests = [hashlib.sha256(layout).digest() for layout in encoded]
    known = {row["digest"] for row in connection.execute(_SQL["known"], {"digests": digests})}
    for digest, layout in sorted(zip(digests, encoded, strict=True)):  # one order for all: no deadlock
        if digest not in known:
            connection.execute(_SQL["add"], {"digest": digest, "layout": zlib.compress(layout)})
    read = {page.url: digest for page, digest in zip(pages, digests, strict=True)}
    rows = [
        {"url": page.url, "snapshot": digest, "outcome": None, "reason": None, "gone": False}
        for page, digest in zip(pages, digests, strict=True)
    ] + [vars(failure) | {"snapshot": None} for failure in failures]
    connection.cursor().executemany(
        _SQL["add_page"],
        [row | {"run": run, "edition": edition_id, "position": n} for n, row in enumerate(rows)],
    )
    return read


def latest(connection: Connection, edition_id: str) -> tuple[list[Layout], list[PageFailure]]:
    pages, failures = [], []
    for row in connection.execute(_SQL["latest"], {"edition": edition_id, "with_layouts": True}, binary=True):
        if row["snapshot"]:
            pages.append(msgspec.json.decode(zlib.decompress(row["layout"]), type=Layout))
        else:
            failures.append(PageFailure(row["url"], Outcome(row["outcome"]), row["reason"], row["gone"]))
    return pages, failures


def latest_digests(connection: Connection, edition_id: str) -> set[bytes]:
    rows = connection.execute(_SQL["latest"], {"edition": edition_id, "with_layouts": False})
    return {row["snapshot"] for row in rows if row["snapshot"]}
