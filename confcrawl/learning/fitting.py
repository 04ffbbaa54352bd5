"""Fitting weights so that the right choices become the likely ones (conditional maximum likelihood)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from confcrawl.extract.linear_model import WORD, Features, Weights

Vector: TypeAlias = NDArray[np.float64]

LEAST_SERIES = 4  # a feature with no starting weight must be seen in so many, so that none is one site's

_NEGLIGIBLE = 0.02


class Question(NamedTuple):
    """One of several choices is made, each with a probability by exp(score)."""

    choices: Sequence[Sequence[Features]]  # the parts whose scores add up
    marked: Sequence[bool]


def yes_or_no(features: Features) -> Question:
    return Question([[features], []], [True, False])


class Example(NamedTuple):
    """The label says that every question has a marked answer or, if not `holds`, that one at least has not.

    So a date that is no deadline of the main track teaches without saying which of the two it is not.
    """

    questions: Sequence[Question]
    holds: bool = True
    weight: float = 1.0


class Lesson(NamedTuple):
    series: str
    examples: Sequence[Example]
    weight: float = 1.0  # under 1 for a made-up site


class Problem:
    """Lessons as sparse matrices, so that they can be fitted again and again without some series."""

    def __init__(self, lessons: Iterable[Lesson]) -> None:
        self._columns: dict[str, int] = {}
        self._seen: dict[str, set[str]] = defaultdict(set)  # features, by series
        parts: dict[int, tuple[int, Features]] = {}
        choices: list[list[int]] = []
        marked: list[bool] = []
        starts: list[int] = []
        asked: list[list[int]] = []
        self._examples: list[tuple[str, float, bool]] = []
        for series, examples, weight in lessons:
            for example in examples:
                self._examples.append((series, weight * example.weight, example.holds))
                asked.append(list(range(len(starts), len(starts) + len(example.questions))))
                for question in example.questions:
                    starts.append(len(choices))
                    marked += question.marked
                    for choice in question.choices:
                        choices.append([parts.setdefault(id(p), (len(parts), p))[0] for p in choice])
                        self._seen[series].update(*choice if weight == 1 else ())
        features = [part for _, part in parts.values()]
        columns = [[self._columns.setdefault(name, len(self._columns)) for name in part] for part in features]
        self._features = _matrix(columns, len(self._columns), [v for part in features for v in part.values()])
        self._choices, self._asked = _matrix(choices, len(features)), _matrix(asked, len(starts))
        self._starts, self._marked = np.array(starts, dtype=int), np.array(marked, dtype=bool)

    def fit(
        self, start: Weights, pull: Callable[[str], float], without: Collection[str] = ()
    ) -> dict[str, float]:
        """`pull` holds each weight to its start, so one that no site shows stays as it is."""
        counts = Counter(
            name for series, names in self._seen.items() if series not in without for name in names
        )
        names = [n for n in self._columns if n in start or counts[n] >= LEAST_SERIES]
        if not names:
            return dict(start)
        features = self._features[:, [self._columns[name] for name in names]]
        initial, scale = np.array([(start.get(n, 0.0), pull(n) ** -0.5) for n in names]).T
        weights = np.array([weight * (series not in without) for series, weight, _ in self._examples])
        holds = np.array([holds for *_, holds in self._examples])

        def objective(moves: Vector) -> tuple[float, Vector]:
            loss, slopes = self._loss(self._choices @ (features @ (initial + scale * moves)), weights, holds)
            return loss + float(np.sum(moves**2)) / 2, scale * ((slopes @ self._choices) @ features) + moves

        # Evidence that was meant to count for a choice never comes to count against it.
        zero = -initial / scale
        is_bound = np.array([WORD not in name for name in names])
        bounds = optimize.Bounds(
            np.where(is_bound & (initial > 0), zero, -np.inf),
            np.where(is_bound & (initial < 0), zero, np.inf),
        )
        best = optimize.minimize(
            objective, 0 * initial, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6}
        )
        fitted = zip(names, (initial + scale * best.x).tolist(), strict=True)
        return {**start, **{n: w for n, w in fitted if n in start or abs(w) >= _NEGLIGIBLE}}

    def _loss(self, scores: Vector, weights: Vector, holds: NDArray[np.bool_]) -> tuple[float, Vector]:
        """The negative log-likelihood, and its slope by each choice's score."""
        sizes = np.diff(self._starts, append=len(scores))
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self._starts), sizes)) + 1e-200
        whole, marked = (np.add.reduceat(each, self._starts) for each in (odds, odds * self._marked))
        log_all = np.minimum(self._asked @ np.log(marked / whole), -1e-12)
        not_all = -np.expm1(log_all)
        loss = -np.sum(weights * np.where(holds, log_all, np.log(not_all)))
        by_question = (weights * np.where(holds, -1, (1 - not_all) / not_all)) @ self._asked
        shift = odds * (self._marked / np.repeat(marked, sizes) - 1 / np.repeat(whole, sizes))
        return float(loss), np.repeat(by_question, sizes) * shift


def _matrix(
    rows: Sequence[Sequence[int]], width: int, values: Sequence[float] | None = None
) -> sparse.csr_array:
    columns = np.array([column for row in rows for column in row], dtype=int)
    ends = np.cumsum([0, *map(len, rows)])
    data = np.ones(len(columns)) if values is None else np.array(values)
    return sparse.csr_array((data, columns, ends), shape=(len(rows), width))
