"""How a walk came to an edition's dates, for later ones to learn from."""

from typing import NamedTuple

import msgspec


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
