"""The pages on which each edition's dates were found, which guide the crawl of the next edition."""

from confcrawl.model.evidence_paths import EvidencePaths, PastEvidence
from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)


def known_to(connection: Connection, run: int | None) -> list[PastEvidence]:
    """Return the paths as they were when that run began, or the current ones if `run` is None."""
    return [
        PastEvidence(row["series"], row["year"], EvidencePaths(row["root"], row["evidence_pages"]))
        for row in connection.execute(_SQL["known_to"], {"run": run})
    ]


def save(connection: Connection, edition_id: str, walk: EvidencePaths) -> None:
    row = walk._asdict() | {"edition": edition_id}
    connection.execute(_SQL["save"], row)
    connection.execute(_SQL["prune"], row)
