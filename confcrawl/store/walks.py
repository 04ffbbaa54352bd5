"""Each edition's latest walk that proved a date, for its series' next edition."""

from confcrawl.model.walk import PastWalk, Walk
from confcrawl.store.queries import Connection, load_queries

_SQL = load_queries("walks")


def known_to(connection: Connection, run: int | None) -> list[PastWalk]:
    """As they stood when that run began, however late it asks. With no run, as they stand."""
    return [
        PastWalk(row["series"], row["year"], Walk(row["root"], row["evidence_pages"]))
        for row in connection.execute(_SQL["known_to"], {"run": run})
    ]


def save(connection: Connection, edition_id: str, walk: Walk) -> None:
    row = walk._asdict() | {"edition": edition_id}
    connection.execute(_SQL["save"], row)
    connection.execute(_SQL["prune"], row)
