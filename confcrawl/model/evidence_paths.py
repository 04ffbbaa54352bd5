"""Where a walk found an edition's dates, for its series' next edition."""

from typing import NamedTuple


class EvidencePaths(NamedTuple):
    root: str  # the URL of the edition's folder
    evidence_pages: list[str]


class PastEvidence(NamedTuple):
    series: str
    year: int
    walk: EvidencePaths
