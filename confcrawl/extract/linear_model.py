"""The linear model: named features, their weights, and the probability of each way to choose.

One choice takes at most one candidate for each field. Its score is the sum of its candidates' features and
of the features of each pair of them. A candidate's confidence is the share, by exp(score), of the choices
that hold it. So rivals lower each other's confidence, and dates that fit together raise it.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from operator import is_
from typing import Generic, Protocol, TypeAlias, TypeVar

Features: TypeAlias = dict[str, float]
Weights: TypeAlias = Mapping[str, float]  # by names such as "deadline.struck"


class Candidate(Protocol):
    features: Features

    @property
    def answers(self) -> Mapping[str, str]:
        """What it would put in the record, such as {"paper": "2026-12-04"}."""

    @property
    def quote(self) -> str: ...

    @property
    def page(self) -> str: ...


C = TypeVar("C", bound=Candidate)


def named(section: str, **values: float) -> Features:
    return {f"{section}.{name}": float(value) for name, value in values.items() if value}


def score(features: Features, weights: Weights) -> float:
    return sum(weights[name] * value for name, value in features.items())


def best_first(candidates: Iterable[C], weights: Weights) -> list[C]:
    return sorted(candidates, key=lambda candidate: -score(candidate.features, weights))


def _independent(earlier: Candidate, later: Candidate) -> Features:
    return {}


@dataclass(frozen=True, eq=False)
class Decision(Generic[C]):
    options: Sequence[Sequence[C]]  # for each field
    together: Callable[[C, C], Features] = _independent
    agree: Callable[[C, C], bool] = is_  # candidates that agree do not lower each other's confidence

    def choices(self) -> Iterator[tuple[list[C], list[Features]]]:
        pairs = {
            (id(a), id(b)): self.together(a, b)
            for earlier, later in combinations(self.options, 2)
            for a, b in product(earlier, later)
        }
        for picks in product(*([None, *candidates] for candidates in self.options)):
            chosen = [candidate for candidate in picks if candidate is not None]
            yield (
                chosen,
                [c.features for c in chosen] + [pairs[id(a), id(b)] for a, b in combinations(chosen, 2)],
            )

    def weigh(self, weights: Weights) -> "Verdict[C]":
        known: dict[int, float] = {}
        scored = []
        for chosen, parts in self.choices():
            for part in parts:
                if id(part) not in known:
                    known[id(part)] = score(part, weights)
            scored.append((chosen, sum(known[id(part)] for part in parts)))
        best, top = max(scored, key=lambda entry: entry[1])
        whole = sum(math.exp(total - top) for _, total in scored)
        return Verdict(self, best, [(chosen, math.exp(total - top) / whole) for chosen, total in scored])


@dataclass(frozen=True, eq=False)
class Verdict(Generic[C]):
    decision: Decision[C]
    best: Sequence[C]
    odds: Sequence[tuple[Sequence[C], float]]

    def confidence(self, candidate: C) -> float:
        has_won = any(candidate is winner for winner in self.best)
        agree = self.decision.agree if has_won else is_
        total = sum(share for chosen, share in self.odds if any(agree(candidate, other) for other in chosen))
        # No reading of a web page is certain, and one that lost is never more likely right than wrong.
        return min(round(total, 3), 0.999 if has_won else 0.49)

    def near_misses(self, least: float) -> Iterator[C]:
        """The likeliest candidate of each field that has no winner, if its confidence reaches `least`."""
        for options in self.decision.options:
            if options and not any(option is winner for option in options for winner in self.best):
                likeliest = max(options, key=self.confidence)
                if self.confidence(likeliest) >= least:
                    yield likeliest
