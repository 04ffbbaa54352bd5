"""Scores as `evaluate` and `train` print them."""

from statistics import mean
from typing import Any

from confcrawl.learning.scores import Scores
from confcrawl.reports.terminal import table
from confcrawl.text import count


def score_records(scores: Scores) -> list[dict[str, Any]]:
    return [
        {
            "field": row,
            "stated": t.stated,
            "answered": t.answered,
            "precision": t.precision,
            "recall": t.recall,
            "ceiling": t.ceiling,
        }
        for row, t in scores.tallies.items()
    ]


def scores_for_people(scores: Scores, with_misses: bool) -> str:
    records = score_records(scores)
    rows = (
        [f"{value:.3f}" if isinstance(value, float) else value for value in record.values()]
        for record in records
    )
    bands = (
        (
            f"from {band:.2f}",
            len(dates),
            f"{mean(sure for sure, _ in dates):.3f}",
            f"{mean(ok for _, ok in dates):.3f}",
        )
        for band, dates in sorted(scores.bands.items())
    )
    stale = sum(miss.superseded for miss in scores.misses)
    parts = [
        table(list(records[0]), rows),
        table(("confidence", "dates", "expected right", "were right"), bands),
        f"{count(scores.sites, 'site')}; {count(stale, 'superseded date')} given as current; "
        f"{count(scores.unsure_sites, 'site')} with a date for review.\n",
    ]
    if with_misses and scores.misses:
        misses = (
            (
                m.edition,
                m.key,
                ", ".join(m.given) + " (superseded)" * bool(m.superseded) or None,
                ", ".join(m.wanted) or None,
            )
            for m in scores.misses
        )
        parts.insert(0, table(("edition", "field", "given", "wanted"), misses))
    return "\n".join(parts)
