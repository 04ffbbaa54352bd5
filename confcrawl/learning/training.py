"""Fitting the three models in turn, and judging them on sites that were left out of the fit."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from confcrawl.extract.linear_model import WORD, Weights
from confcrawl.learning.examples import (
    confidence_examples,
    decision_examples,
    row_examples,
    schedule_examples,
)
from confcrawl.learning.fitting import Lesson, Problem
from confcrawl.learning.recombining import Recombiner, Sample
from confcrawl.learning.truth import LabelledSite
from confcrawl.model.schedule import Field

FOLDS = 5

VARIANTS, VARIANT_WEIGHT = 2, 0.3
PULL = {"word": 6.0, "first": 3.0, "second": 3.0, "confidence": 10.0}


@dataclass(frozen=True)
class Training:
    weights: dict[str, float]  # fitted on every site
    held_out: list[dict[str, float]]  # for each site, weights that its series had no part in


def assign_folds(series: Sequence[str]) -> list[int]:
    """Editions of one series share a design, so they are never on both sides."""
    order = {name: n for n, name in enumerate(sorted(set(series)))}
    return [order[name] % FOLDS for name in series]


def train(sites: Sequence[LabelledSite], start: Weights) -> Training:
    folds = assign_folds([site.series for site in sites])
    fitter = _Fitter(sites, folds, start)
    by_fold = [fitter.without({fold}) for fold in range(FOLDS)]
    # The confidence is fitted on the mistakes that those weights make on the sites that they have not seen.
    mistakes = Problem(
        Lesson(site.series, list(confidence_examples(site.read(by_fold[fold]).working.picks, site.truth)))
        for site, fold in zip(sites, folds, strict=True)
    )
    by_fold = [
        mistakes.fit(each, _pull("confidence"), fitter.series_in({n})) for n, each in enumerate(by_fold)
    ]
    held_out = [by_fold[fold] for fold in folds]
    return Training(mistakes.fit(fitter.without(set()), _pull("confidence")), held_out)


def _pull(model: str) -> Callable[[str], float]:
    return lambda name: 1e6 if name == "confidence.share" else PULL["word" if WORD in name else model]


class _Fitter:
    def __init__(self, sites: Sequence[LabelledSite], folds: Sequence[int], start: Weights) -> None:
        self._start = start
        self._folds = {site.series: fold for site, fold in zip(sites, folds, strict=True)}
        self._samples: list[tuple[str, Sample, float]] = []
        self._others: list[Lesson] = []
        for site in sites:
            found = site.read(start)
            working, is_open = found.working, Field.PAPER in found.findings.to_be_announced
            self._samples.append(
                (
                    site.series,
                    Sample(
                        [each.row for each in working.estimates], working.calendar.start, is_open, site.truth
                    ),
                    1.0,
                )
            )
            decisions = (verdict.decision for verdict in working.verdicts.values())
            self._others.append(
                Lesson(site.series, [e for d in decisions for e in decision_examples(d, site.truth)])
            )
        for fold in range(FOLDS):
            real = [(series, sample) for series, sample, _ in self._samples if self._folds[series] == fold]
            recombiner = Recombiner([sample for _, sample in real], Random(fold))
            self._samples += [
                (series, made, VARIANT_WEIGHT)
                for series, sample in real
                for made in recombiner.variants(sample, VARIANTS)
            ]
        rows = Problem(
            Lesson(series, list(row_examples(sample.rows, sample.truth, start)), weight)
            for series, sample, weight in self._samples
        )
        self._first = cache(lambda left_out: rows.fit(start, _pull("first"), self.series_in(left_out)))

    def series_in(self, folds: Collection[int]) -> set[str]:
        return {series for series, fold in self._folds.items() if fold in folds}

    def without(self, left_out: set[int]) -> dict[str, float]:
        """The second model learns from estimates by a first one that has not seen the site either."""
        lessons = [lesson for lesson in self._others if self._folds[lesson.series] not in left_out]
        for series, sample, weight in self._samples:
            if (fold := self._folds[series]) not in left_out:
                unseen = self._first(frozenset({fold, *left_out}))
                lessons.append(Lesson(series, list(schedule_examples(sample, unseen)), weight))
        return Problem(lessons).fit(self._first(frozenset(left_out)), _pull("second"))
