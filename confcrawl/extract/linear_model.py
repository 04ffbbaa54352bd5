"""The linear model: named features, their weights, and the probability of each way to choose.

A choice is a set of options. Its score is the weighted sum of their features and of their pairs' features. A
softmax over the scores gives each choice's probability, and an option's "share" is the total probability of
the choices that contain it. So rivals lower each other's share, and dates that fit together raise it.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from operator import is_
from typing import Generic, NamedTuple, Protocol, Self, TypeAlias, TypeVar

Features: TypeAlias = dict[str, float]
Weights: TypeAlias = Mapping[str, float]  # by names such as "deadline.struck"; one that is absent is 0

WORD = ":"  # separates position and word in the name of a learnt word's feature

_BEAM = 48
_SUREST = 7.0  # in log-odds: no reading of a web page is certain


class Option(Protocol):
    @property
    def features(self) -> Features: ...

    @property
    def answers(self) -> Mapping[str, str]:
        """What it would put in the record, such as {"paper": "2026-12-04"}."""

    @property
    def quote(self) -> str: ...

    @property
    def page(self) -> str: ...


T = TypeVar("T", bound=Option)


def named(section: str, **values: float) -> Features:
    return {f"{section}.{name}": float(value) for name, value in values.items() if value}


def score(features: Features, weights: Weights) -> float:
    return sum([weights.get(name, 0.0) * value for name, value in features.items()])


def probability(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def log_odds(chance: float) -> float:
    return min(math.log(max(chance, 1e-6) / max(1 - chance, 1e-6)), _SUREST)


def rounded(chance: float) -> float:
    return min(round(chance, 3), 0.999)


def shares(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    odds = [math.exp(each - top) for each in scores]
    whole = sum(odds)
    return [each / whole for each in odds]


def best_first(options: Iterable[T], weights: Weights) -> list[T]:
    return sorted(options, key=lambda option: -score(option.features, weights))


class Choice(NamedTuple, Generic[T]):
    options: tuple[T, ...] = ()
    pairs: tuple[tuple[T, T, Features], ...] = ()

    @property
    def parts(self) -> list[Features]:
        return [option.features for option in self.options] + [pair[2] for pair in self.pairs]


@dataclass(frozen=True, eq=False)
class Decision(Generic[T]):
    options: Sequence[T]
    choices: Sequence[Choice[T]]
    agree: Callable[[T, T], bool] = is_  # options that agree do not lower each other's share

    @classmethod
    def at_most_one(cls, options: Sequence[T], agree: Callable[[T, T], bool] = is_) -> Self:
        return cls(options, [Choice(), *(Choice((option,)) for option in options)], agree)

    @classmethod
    def one_of_each(
        cls,
        fields: Sequence[Sequence[T]],
        together: Callable[[T, T], Features],
        agree: Callable[[T, T], bool],
    ) -> Self:
        """At most one option for each field."""
        known: Callable[..., Features] = cache(together)
        picks = (tuple(filter(None, each)) for each in product(*([None, *field] for field in fields)))
        choices = [Choice(p, tuple((a, b, known(a, b)) for a, b in combinations(p, 2))) for p in picks]
        return cls([option for field in fields for option in field], choices, agree)

    @classmethod
    def any_number(cls, options: Sequence[T], together: Callable[[T, T], Features], weights: Weights) -> Self:
        """Choose any subset, by beam search. Each option is paired with the one chosen before it."""
        known: Callable[..., Features] = cache(together)
        singles: list[tuple[float, Choice[T]]] = []
        beam: list[tuple[float, Choice[T]]] = []
        for option in options:
            own, longer = score(option.features, weights), []
            for total, (taken, pairs) in (*singles, *beam):
                pair = (taken[-1], option, known(taken[-1], option))
                extended = Choice((*taken, option), (*pairs, pair))
                longer.append((total + own + score(pair[2], weights), extended))
            beam = sorted([*beam, *longer], key=lambda entry: -entry[0])[:_BEAM]
            singles.append((own, Choice((option,))))
        return cls(options, [Choice(), *(choice for _, choice in (*singles, *beam))])

    def weigh(self, weights: Weights) -> "Verdict[T]":
        distinct = {id(part): part for choice in self.choices for part in choice.parts}
        known = {key: score(part, weights) for key, part in distinct.items()}
        totals = [sum([known[id(part)] for part in choice.parts]) for choice in self.choices]
        return Verdict(self, sorted(zip(self.choices, shares(totals), strict=True), key=lambda e: -e[1]))


@dataclass(frozen=True, eq=False)
class Verdict(Generic[T]):
    decision: Decision[T]
    odds: Sequence[tuple[Choice[T], float]]  # the likeliest first

    @property
    def best(self) -> tuple[T, ...]:
        return self.odds[0][0].options

    def share(self, option: T) -> float:
        agree = self.decision.agree if option in self.best else is_
        return sum(share for choice, share in self.odds if any(agree(option, o) for o in choice.options))

    def with_near_misses(self, least: float) -> tuple[T, ...]:
        """The best choice, or one that only adds to it and has a share of at least `least`."""
        wider = (c.options for c, share in self.odds[1:] if share >= least and {*self.best} < {*c.options})
        return next(wider, self.best)

    def pair_features(self, option: T) -> Features:
        """Sum the option's pair features in the likeliest choice that contains it."""
        features: Features = {}
        for *pair, part in next(choice.pairs for choice, _ in self.odds if option in choice.options):
            for name, value in part.items() if option in pair else ():
                features[name] = features.get(name, 0) + value
        return features
