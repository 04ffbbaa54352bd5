"""Each edition's latest walk that proved a date, for later runs to learn from."""

from typing import NamedTuple

import msgspec
from psycopg.types.json import Jsonb

from confcrawl.store.queries import Connection, load_queries

_SQL = load_queries("walks")


class FollowedLink(msgspec.Struct, frozen=True):
    terms: tuple[str, ...]  # of its text and its URL
    score: float  # by the keywords alone
    is_fruitful: bool  # its page proved a main date, or led on to one that did


class Walk(NamedTuple):
    root: str  # the URL of the edition's folder
    evidence_pages: list[str]
    links: list[FollowedLink]


class PastWalk(NamedTuple):
    series: str
    year: int
    walk: Walk


def known_to(connection: Connection, run: int | None) -> list[PastWalk]:
    """As they stood when that run began, however late it asks. With no run, as they stand."""
    return [
        PastWalk(
            row["series"],
            row["year"],
            Walk(row["root"], row["evidence_pages"], msgspec.convert(row["links"], list[FollowedLink])),
        )
        for row in connection.execute(_SQL["known_to"], {"run": run})
    ]


def save(connection: Connection, edition_id: str, walk: Walk) -> None:
    row = walk._asdict() | {"edition": edition_id, "links": Jsonb(msgspec.to_builtins(walk.links))}
    connection.execute(_SQL["save"], row)
    connection.execute(_SQL["prune"], row)
