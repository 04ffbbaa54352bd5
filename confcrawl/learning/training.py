"""Fitting the three models in turn, and judging them on sites that were left out of the fit."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from confcrawl.extract.linear_model import WORD, Weights
from confcrawl.learning.examples import (
    Sample,
    confidence_examples,
    decision_examples,
    row_examples,
    schedule_examples,
)
from confcrawl.learning.fitting import Lesson, Problem
from confcrawl.learning.recombining import Recombiner
from confcrawl.learning.truth import LabelledSite
from confcrawl.model.schedule import Field

FOLDS = 5
VARIANTS = 2  # made-up sites for each real one

_VARIANT_WEIGHT = 0.3
# How firmly a weight is held to its start: 1 over the variance of its prior.
_PULL, _WORD_PULL, _DOUBT_PULL, _FIXED = 3.0, 6.0, 10.0, 1e6


@dataclass(frozen=True)
class Training:
    weights: dict[str, float]  # fitted on every site
    held_out: list[dict[str, float]]  # for each site, weights that its series had no part in


def assign_folds(series: Sequence[str]) -> list[int]:
    """Editions of one series share a design, so they are never on both sides."""
    order = {name: n for n, name in enumerate(sorted(set(series)))}
    return [order[name] % FOLDS for name in series]


def train(sites: Sequence[LabelledSite], start: Weights, variants: int = VARIANTS) -> Training:
    folds = assign_folds([site.series for site in sites])
    fitter = _Fitter(sites, folds, start, variants)
    by_fold = [fitter.without({fold}) for fold in range(FOLDS)]
    # The confidence is fitted on the mistakes that those weights make on the sites that they have not seen.
    mistakes = Problem(
        Lesson(site.series, list(confidence_examples(site.read(by_fold[fold]).working.picks, site.truth)))
        for site, fold in zip(sites, folds, strict=True)
    )
    by_fold = [mistakes.fit(each, _pull, fitter.series_in({fold})) for fold, each in enumerate(by_fold)]
    return Training(mistakes.fit(fitter.without(set()), _pull), [by_fold[fold] for fold in folds])


def _pull(name: str) -> float:
    # The features were written with the labelled sites in view, so even out of fold these have too few
    # mistakes. Left free, the confidence would rise above the share, and be too high on unseen sites.
    if name.startswith("confidence."):
        return _FIXED if name == "confidence.share" else _DOUBT_PULL
    return _WORD_PULL if WORD in name else _PULL


class _Weighted(NamedTuple):
    series: str
    sample: Sample
    weight: float = 1.0


class _Fitter:
    """Fits the first two models, without any folds that it is asked to leave out."""

    def __init__(
        self, sites: Sequence[LabelledSite], folds: Sequence[int], start: Weights, variants: int
    ) -> None:
        self._folds = {site.series: fold for site, fold in zip(sites, folds, strict=True)}
        self._samples: list[_Weighted] = []
        self._other_decisions: list[Lesson] = []
        for site in sites:
            found = site.read(start)
            rows = [each.row for each in found.working.estimates]
            verdicts = [*found.working.verdicts.values(), *found.working.paper_times()]
            is_to_come = Field.PAPER in found.findings.to_be_announced
            sample = Sample(rows, found.working.calendar.start, is_to_come, site.truth)
            self._samples.append(_Weighted(site.series, sample))
            examples = [e for verdict in verdicts for e in decision_examples(verdict.decision, site.truth)]
            self._other_decisions.append(Lesson(site.series, examples))
        self._samples += list(self._made_up(variants))
        first = Problem(
            Lesson(series, list(row_examples(s, start)), weight) for series, s, weight in self._samples
        )
        self._first = cache(lambda left_out: first.fit(start, _pull, self.series_in(left_out)))

    def _made_up(self, variants: int) -> Iterator[_Weighted]:
        for fold in range(FOLDS):
            real = [each for each in self._samples if self._folds[each.series] == fold]
            recombiner = Recombiner([each.sample for each in real], Random(fold))
            for series, sample, _ in real:
                yield from (
                    _Weighted(series, s, _VARIANT_WEIGHT) for s in recombiner.variants(sample, variants)
                )

    def series_in(self, folds: Collection[int]) -> set[str]:
        return {series for series, fold in self._folds.items() if fold in folds}

    def without(self, left_out: set[int]) -> dict[str, float]:
        """The second model learns from estimates by a first one that has not seen the site either."""
        lessons = [lesson for lesson in self._other_decisions if self._folds[lesson.series] not in left_out]
        for series, sample, weight in self._samples:
            if (fold := self._folds[series]) not in left_out:
                unseen = self._first(frozenset({fold, *left_out}))
                lessons.append(Lesson(series, list(schedule_examples(sample, unseen)), weight))
        return Problem(lessons).fit(self._first(frozenset(left_out)), _pull)
