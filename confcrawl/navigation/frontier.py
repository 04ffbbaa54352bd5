"""The links that a walk has yet to follow: the best first, but not all from one folder."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from confcrawl.net.urls import page_key

FIRST = math.inf  # the score of a link that waits for no other
DEPTH_COST = 1.0

_LANGUAGE_FOLDER = re.compile(r"/[a-z]{2}(?:[-_][a-zA-Z]{2})?(?=/|$)")


@dataclass(frozen=True)
class ScoredLink:
    """A link to a page of the edition."""

    url: str
    score: float  # by the keywords alone
    is_frame: bool = False

    @cached_property
    def key(self) -> str:
        return page_key(self.url)


class _Waiting(NamedTuple):
    lead: ScoredLink
    score: float
    depth: int
    order: int
    folder: str
    original: str  # the key of the page that it would be a translation of


class Frontier:
    def __init__(self, root: str = "", folder_share: float = math.inf) -> None:
        """A folder under `root` that has had its share of pages takes turns with the others."""
        self._root, self._share = _segments(page_key(root)), folder_share
        self._waiting: dict[str, _Waiting] = {}
        self._taken: Counter[str] = Counter()
        self._order = itertools.count()

    def add(self, lead: ScoredLink, score: float, depth: int) -> None:
        if lead.key not in self._waiting or score > self._waiting[lead.key].score:
            original = _LANGUAGE_FOLDER.sub("", lead.key, count=1)
            folder = self._folder(lead.key)
            self._waiting[lead.key] = _Waiting(lead, score, depth, next(self._order), folder, original)

    def take(self, seen: Container[str]) -> tuple[ScoredLink, int] | None:
        """The next link to a page whose key is not in `seen`, and its depth."""

        def place(link: _Waiting) -> tuple[bool, float, float, int]:
            is_translation = link.original in seen  # it will say the same, so all else comes first
            excess = 0 if link.score == FIRST else max(self._taken[link.folder] + 1 - self._share, 0)
            return is_translation, excess, 0 if is_translation else -link.score, link.order

        self._waiting = {key: link for key, link in self._waiting.items() if key not in seen}
        if not self._waiting:
            return None
        best = self._waiting.pop(min(self._waiting.values(), key=place).lead.key)
        self._taken[best.folder] += 1
        return best.lead, best.depth

    def _folder(self, key: str) -> str:
        """Only the topmost counts, since a blog gives each post a folder of its own."""
        segments = _segments(key)
        if segments[: len(self._root)] == self._root:
            segments = segments[len(self._root) :]
        return segments[0] if segments[1:] else ""


def _segments(key: str) -> list[str]:
    """Of a page's path and route, after the host."""
    return re.split("[/#]", key.partition("?")[0].casefold())[1:]
