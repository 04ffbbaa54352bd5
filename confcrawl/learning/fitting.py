"""Fitting weights so that the right choices become the likely ones (conditional maximum likelihood)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from confcrawl.extract.linear_model import Candidate, Decision
from confcrawl.extract.resolve import Resolution
from confcrawl.learning.truth import Truth

Vector: TypeAlias = NDArray[np.float64]

_STEPS = 30
_SETTLED = 1e-3


@dataclass(frozen=True)
class Example:
    """One decision: each choice's features, and which choices the label calls right."""

    features: Vector  # choices by features
    right: NDArray[np.bool_]


def examples_of(resolution: Resolution, truth: Truth, names: Sequence[str]) -> Iterator[Example]:
    column = {name: n for n, name in enumerate(names)}
    for verdict in resolution.verdicts.values():
        decision = verdict.decision
        keys = {key for options in decision.options for candidate in options for key in candidate.answers}
        if not keys or not keys <= truth.stated.keys():
            continue
        choices = list(decision.choices())
        features = np.zeros((len(choices), len(names)))
        for row, (_, parts) in enumerate(choices):
            for part in parts:
                for name, value in part.items():
                    features[row, column[name]] += value
        right = np.array([_is_right(chosen, decision, truth) for chosen, _ in choices])
        if right.any():
            yield Example(features, right)


def _is_right(chosen: Sequence[Candidate], decision: Decision[Any], truth: Truth) -> bool:
    """Nothing wrong is taken, and nothing stated is left out that could have been taken."""

    def is_accepted(candidate: Candidate) -> bool:
        return all(truth.accepts(key, answer) for key, answer in candidate.answers.items())

    available = (c for options in decision.options for c in options if is_accepted(c))
    needed = {key for candidate in available for key in list(candidate.answers)[:1] if truth.stated[key]}
    return all(map(is_accepted, chosen)) and needed <= {
        key for candidate in chosen for key in candidate.answers
    }


def log_loss(examples: Sequence[Example], weights: Vector) -> float:
    total = 0.0
    for example in examples:
        scores = example.features @ weights
        total += float(np.logaddexp.reduce(scores) - np.logaddexp.reduce(scores[example.right]))
    return total


def fit(examples: Sequence[Example], start: Vector, pull: float) -> Vector:
    """Newton's method. `pull` holds each weight to its start, so one that no site shows stays as it is."""

    def objective(weights: Vector) -> float:
        return log_loss(examples, weights) + pull / 2 * float(np.sum((weights - start) ** 2))

    weights = start
    for _ in range(_STEPS):
        gradient, curvature = pull * (weights - start), pull * np.eye(len(start))
        for example in examples:
            used = np.flatnonzero(example.features.any(axis=0))
            features, scores = example.features[:, used], example.features @ weights
            odds = _shares(scores)
            expected = odds @ features
            gradient[used] += expected - _shares(scores[example.right]) @ features[example.right]
            curvature[np.ix_(used, used)] += (features.T * odds) @ features - np.outer(expected, expected)
        step, before = np.linalg.solve(curvature, gradient), objective(weights)
        while np.abs(step).max() > _SETTLED and objective(weights - step) > before:
            step /= 2
        weights = weights - step
        if np.abs(step).max() <= _SETTLED:
            break
    return weights


def _shares(scores: Vector) -> Vector:
    shares: Vector = np.exp(scores - np.logaddexp.reduce(scores))
    return shares
