"""The linear model: named features, their weights, and the probability of each way to choose.

One choice takes at most one candidate for each field. Its score is the sum of its candidates' features and
of the features of each pair of them. A candidate's confidence is the share, by exp(score), of the choices
that hold it. So rivals lower each other's confidence, and dates that fit together raise it.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import Generic, Protocol, TypeAlias, TypeVar

from confcrawl.vocabulary import KEYWORDS, read_toml

Features: TypeAlias = dict[str, float]
Weights: TypeAlias = Mapping[str, float]


class HasFeatures(Protocol):
    features: Features


C = TypeVar("C", bound=HasFeatures)


@cache
def load_weights() -> Weights:
    """By names such as "deadline.struck"."""
    sections = read_toml(KEYWORDS / "weights.toml")
    return {f"{section}.{name}": float(weight) for section in sections for name, weight in sections[section].items()}


def named(section: str, **values: float) -> Features:
    return {f"{section}.{name}": float(value) for name, value in values.items() if value}


def score(features: Features, weights: Weights) -> float:
    return sum(weights[name] * value for name, value in features.items())


@dataclass(frozen=True)
class Decision(Generic[C]):
    options: Sequence[Sequence[C]]  # for each field
    together: Callable[[C, C], Features] = lambda earlier, later: {}  # noqa: E731

    def choices(self) -> Iterator[tuple[list[C], Features]]:
        pairs = {
            (id(a), id(b)): self.together(a, b)
            for earlier, later in combinations(self.options, 2)
            for a, b in product(earlier, later)
        }
        for picks in product(*([None, *candidates] for candidates in self.options)):
            chosen = [candidate for candidate in picks if candidate is not None]
            parts = [c.features for c in chosen] + [pairs[id(a), id(b)] for a, b in combinations(chosen, 2)]
            yield chosen, _total(parts)

    def decide(self, weights: Weights) -> list[tuple[C, float]]:
        """The best choice, with the confidence in each of its candidates."""
        scored = [(chosen, score(features, weights)) for chosen, features in self.choices()]
        best, top = max(scored, key=lambda entry: entry[1])
        odds = [(chosen, math.exp(total - top)) for chosen, total in scored]
        whole = sum(share for _, share in odds)
        return [
            (candidate, sum(share for chosen, share in odds if any(c is candidate for c in chosen)) / whole)
            for candidate in best
        ]


def _total(parts: Iterable[Features]) -> Features:
    total: Features = {}
    for features in parts:
        for name, value in features.items():
            total[name] = total.get(name, 0.0) + value
    return total
