"""Cross-validation: how far to move the weights, and how sure to be, judged on sites left out of the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from confcrawl.base.text import compact
from confcrawl.extract.linear_model import Weights
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.resolve import Resolution, resolve
from confcrawl.learning.fitting import Example, Vector, examples_of, fit, log_loss
from confcrawl.learning.truth import Truth
from confcrawl.lexicon.vocabulary import Vocabulary

FOLDS = 5

_PULLS = (1.0, 2.0, 4.0, 16.0)
_SCALES = tuple(tenths / 10 for tenths in range(5, 13))


@dataclass(frozen=True)
class LabelledSite:
    truth: Truth
    pages: Sequence[PairedPage]
    vocabulary: Vocabulary

    @property
    def series(self) -> str:
        return self.truth.series or compact(self.truth.acronym)

    def read(self, weights: Weights) -> Resolution:
        return resolve(self.pages, self.truth.acronym, self.truth.year, self.vocabulary, weights)


@dataclass(frozen=True)
class Training:
    weights: dict[str, float]  # fitted on every site
    pull: float
    scale: float  # by which all weights were multiplied, to calibrate the confidences
    held_out: list[Resolution]  # each site, as read with weights that its series had no part in


def assign_folds(series: Sequence[str]) -> list[int]:
    """Editions of one series share a design, so they are never on both sides."""
    order = {name: n for n, name in enumerate(sorted(set(series)))}
    return [order[name] % FOLDS for name in series]


def train(sites: Sequence[LabelledSite], start: Weights) -> Training:
    names, initial = list(start), np.array(list(start.values()))
    folds = assign_folds([site.series for site in sites])
    by_fold: list[list[Example]] = [[] for _ in range(FOLDS)]
    for site, fold in zip(sites, folds, strict=True):
        by_fold[fold] += examples_of(site.read(start), site.truth, names)

    def without(left_out: int | None) -> list[Example]:
        return [example for fold in range(FOLDS) if fold != left_out for example in by_fold[fold]]

    def as_weights(vector: Vector) -> dict[str, float]:
        return dict(zip(names, (scale * vector).tolist(), strict=True))

    fitted = {pull: [fit(without(fold), initial, pull) for fold in range(FOLDS)] for pull in _PULLS}
    _, pull, scale = min(
        (sum(log_loss(by_fold[fold], scale * fitted[pull][fold]) for fold in range(FOLDS)), pull, scale)
        for pull in _PULLS
        for scale in _SCALES
    )
    held_out = [site.read(as_weights(fitted[pull][fold])) for site, fold in zip(sites, folds, strict=True)]
    return Training(as_weights(fit(without(None), initial, pull)), pull, scale, held_out)
