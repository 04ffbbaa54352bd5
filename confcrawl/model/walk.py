"""Where a walk found an edition's dates, for its series' next edition."""

from typing import NamedTuple


class Walk(NamedTuple):
    root: str  # the URL of the edition's folder
    evidence_pages: list[str]


class PastWalk(NamedTuple):
    series: str
    year: int
    walk: Walk
