"""How near a draft's subject is to each series'.

Before a crawl, a series has only its name, which shares few words with any abstract. So both are also
compared through the OpenAlex topics whose descriptions use their words.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from confcrawl.model.draft import Draft, SeriesProfile
from confcrawl.topics.catalogue import catalogue
from confcrawl.topics.tokens import runs_of, terms_of, tokens_of

Vector = dict[int, float]  # of length 1, by the catalogue's numbers for terms or for topics

_TITLE, _ABSTRACT, _CITED_TITLE, _CITED_VENUE = 3.0, 1.0, 0.4, 0.4
_NAME, _PHRASE, _TOPIC = 2.0, 1.0, 0.5
_TOPICS_KEPT = 40
_BY_WORDS_AND_TOPICS = (0.3, 0.7)


class Subjects:
    def __init__(self, profiles: Sequence[SeriesProfile]) -> None:
        self._vectors = [
            _vectors([(_NAME, each.names[:1]), (_PHRASE, each.phrases), (_TOPIC, each.topics)])
            for each in profiles
        ]

    def nearness(self, draft: Draft) -> NDArray[np.float64]:
        """Return a number from 0 to 1 for each series."""
        own = _vectors(
            [
                (_TITLE, [draft.title]),
                (_ABSTRACT, draft.abstract.split(". ")),
                (_CITED_TITLE, [each.title for each in draft.references]),
                (_CITED_VENUE, [each.venue for each in draft.references]),
            ]
        )
        cosines = [list(map(_cosine, each, own)) for each in self._vectors]
        return np.average(cosines, axis=1, weights=_BY_WORDS_AND_TOPICS)


def shared_phrases(draft: Draft, phrases: Iterable[str]) -> list[str]:
    """Return those that the draft's title or abstract has too."""
    own = {*_terms(f"{draft.title}. {draft.abstract}")}
    return [phrase for phrase in phrases if (its := _terms(phrase)) and own.issuperset(its)]


def _terms(text: str) -> list[str]:
    return [term for run in runs_of(tokens_of(text)) for term in terms_of(run)]


def _vectors(texts: Iterable[tuple[float, Sequence[str]]]) -> tuple[Vector, Vector]:
    index, counts = catalogue(), defaultdict[int, float](float)
    for weight, passages in texts:
        for term in (term for passage in passages for term in {*_terms(passage)} if term in index.numbers):
            counts[index.numbers[term]] += weight
    if not counts:
        return {}, {}
    numbers = np.array(sorted(counts))
    weights = np.log1p([counts[n] for n in numbers]) * np.sqrt(index.rarity[numbers])
    terms, topics, shares = index.postings(numbers)
    likeness = np.bincount(topics, shares * weights[terms], len(index.topics)) * index.focus
    best = np.argsort(-likeness, kind="stable")[:_TOPICS_KEPT]
    return _unit(numbers, weights), _unit(best, likeness[best])


def _unit(keys: NDArray[np.intp], weights: NDArray[np.float64]) -> Vector:
    return dict(zip(keys.tolist(), (weights / (np.linalg.norm(weights) or 1)).tolist(), strict=True))


def _cosine(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(key, 0) for key, weight in one.items())
