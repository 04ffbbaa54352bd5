"""OpenAlex's topics, and an index of the terms in their names and descriptions.

The topics are by OurResearch (https://openalex.org), under CC0. scripts/build_topics.py makes the file.
"""

import lzma
from collections.abc import Collection
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from confcrawl.model.description import Topic

PATH = Path(__file__).with_name("openalex.msgpack.xz")
_MEDLEY_PENALTY = 0.85  # the topics with the highest ids are mostly medleys, which match any call
_TELLING_RARITY = 3.5  # one topic in 33


class CatalogueFile(msgspec.Struct, frozen=True):
    """The arrays are little-endian. `topics_of_terms` and `weights` run term by term."""

    topics: list[tuple[str, str, str, str, str]]
    terms: list[str]
    counts: bytes  # uint16: how many topics have each term
    topics_of_terms: bytes  # uint16
    weights: bytes  # uint8: how much the topic's own words make of the term
    proper: list[str]  # stems that the descriptions write only as names: places, people
    modifiers: list[str]  # words that hardly ever end a phrase: "distributed", "real-time"


class Catalogue:
    def __init__(self, stored: CatalogueFile) -> None:
        self.topics = [Topic(*row) for row in stored.topics]
        self.numbers = {term: n for n, term in enumerate(stored.terms)}
        self.proper = frozenset(stored.proper)
        self.modifiers = frozenset(stored.modifiers)
        counts = np.frombuffer(stored.counts, "<u2").astype(np.int64)
        self.starts = np.concatenate([[0], np.cumsum(counts)])
        self.topics_of_terms = np.frombuffer(stored.topics_of_terms, "<u2")
        self.rarity = np.log(len(self.topics) / counts)
        weights = np.sqrt(np.frombuffer(stored.weights, np.uint8), dtype=float) * np.repeat(
            self.rarity, counts
        )
        lengths = np.sqrt(np.bincount(self.topics_of_terms, weights**2))
        self.weights = weights / lengths[self.topics_of_terms]  # each topic's vector has length 1
        self.fields = np.unique([topic.field for topic in self.topics], return_inverse=True)[1]
        places = np.argsort(np.argsort([topic.id for topic in self.topics])) / len(self.topics)
        self.focus = 1 - _MEDLEY_PENALTY * places**2

    def postings(
        self, terms: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.uint16], NDArray[np.float64]]:
        """For each topic that has each of these terms: the term's place in `terms`, the topic, its weight."""
        starts = self.starts[terms]
        sizes = self.starts[terms + 1] - starts
        at = np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return np.repeat(np.arange(len(terms)), sizes), self.topics_of_terms[at], self.weights[at]

    def mentions(self, term: str, topics: Collection[int]) -> bool:
        if (n := self.numbers.get(term)) is None:
            return False
        return not {*topics}.isdisjoint(self.topics_of_terms[self.starts[n] : self.starts[n + 1]].tolist())

    def is_telling(self, stem: str) -> bool:
        """Whether it is a word of science that few topics use."""
        return self.is_ordinary(stem) and bool(self.rarity[self.numbers[stem]] >= _TELLING_RARITY)

    def is_ordinary(self, stem: str) -> bool:
        """Whether it is a word of science, and no name."""
        return stem in self.numbers and stem not in self.proper


@cache
def catalogue() -> Catalogue:
    return Catalogue(msgspec.msgpack.decode(lzma.decompress(PATH.read_bytes()), type=CatalogueFile))
