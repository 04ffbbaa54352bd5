"""Precision and recall of readings against their labels. Every date of every round counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from confcrawl.extract.resolve import Resolution
from confcrawl.learning.truth import Truth
from confcrawl.model.schedule import DEADLINES, EVENT_DAYS, Field

ALL_DATES, SEVERAL_ROUNDS = "all dates", "several rounds"
ROWS = (*(name.value for name in Field), ALL_DATES, SEVERAL_ROUNDS, "timezone", "paper_time", "place")
CONFIDENCE_BANDS = (0.0, 0.5, 0.7, 0.9, 0.98)


@dataclass
class Counts:
    stated: int = 0
    answered: int = 0
    right: int = 0
    found: int = 0  # right, and stated: an answer may be a fair reading of what is not
    candidates: int | None = None  # stated, and among the candidates; only dates have any

    def add(self, stated: int, answered: int, right: int, candidates: int | None = None) -> None:
        self.stated += stated
        self.answered += answered
        self.right += right
        self.found += min(right, stated)
        if candidates is not None:
            self.candidates = (self.candidates or 0) + min(candidates, stated)

    @property
    def precision(self) -> float | None:
        return self.right / self.answered if self.answered else None

    @property
    def recall(self) -> float | None:
        return self.found / self.stated if self.stated else None

    @property
    def ceiling(self) -> float | None:
        """The recall that the best of all weights would reach."""
        return self.candidates / self.stated if self.stated and self.candidates is not None else None


@dataclass(frozen=True)
class Miss:
    edition: str
    key: str
    given: Sequence[str]
    wanted: Sequence[str]
    superseded: int  # how many of those given


@dataclass
class Scores:
    sites: int = 0
    unsure_sites: int = 0  # those with a date that would be held for review
    tallies: dict[str, Counts] = field(default_factory=lambda: {row: Counts() for row in ROWS})
    misses: list[Miss] = field(default_factory=list)
    # For each band of confidence, by its lower end: each date's confidence, and whether it was right.
    bands: dict[float, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, truth: Truth, found: Resolution, record: Mapping[str, Any]) -> None:
        """`record` has what was sure enough of what was `found`."""
        self.sites += 1
        for key, stated in truth.stated.items():
            wanted, holders = sorted({*stated}), record["rounds"] if key in DEADLINES else [record]
            given = sorted({holder[key] for holder in holders if holder[key]})
            wrong = [answer for answer in given if not truth.accepts(key, answer)]
            right, is_date = len(given) - len(wrong), key in tuple(Field)
            candidates = sum(truth.accepts(key, day) for day in _candidates(found, key)) if is_date else None
            for row in (key, ALL_DATES) if is_date else (key,):
                self.tallies[row].add(len(wanted), len(given), right, candidates)
            if wrong or right < len(wanted):
                self.misses.append(
                    Miss(record["id"], key, given, wanted, len({*wrong} & {*truth.superseded}))
                )
        self._add_rounds(truth, record["rounds"])

        holders = [*(round_.deadlines for round_ in found.schedule.rounds), found.schedule.event]
        read = [(name, value) for holder in holders for name, value in holder.items()]
        kept = [day for round_ in record["rounds"] for day in round_.values()] + [
            record[n] for n in EVENT_DAYS
        ]
        self.unsure_sites += len(read) > sum(map(bool, kept))
        for name, value in read:
            if name in truth.stated:
                band = max(band for band in CONFIDENCE_BANDS if band <= value.evidence.confidence)
                self.bands[band].append((value.evidence.confidence, truth.accepts(name, value.text)))

    def _add_rounds(self, truth: Truth, rounds: Sequence[Mapping[str, str]]) -> None:
        wanted, given = _with_papers(truth.rounds), _with_papers(rounds)
        all_right = len(given) == len(wanted) > 1 and all(
            got[name] in (want.get(name), *truth.also_ok.get(name, ()))
            for want, got in zip(wanted, given, strict=True)
            for name in DEADLINES
        )
        self.tallies[SEVERAL_ROUNDS].add(len(wanted) > 1, len(given) > 1, all_right)


def _candidates(found: Resolution, key: str) -> set[str]:
    if key in DEADLINES:
        return {str(each.candidate.day) for each in found.working.estimates}
    return {mention.answers[key] for mention in found.working.mentions if key in mention.answers}


def _with_papers(rounds: Sequence[Mapping[str, str]]) -> list[Mapping[str, str]]:
    return sorted((round_ for round_ in rounds if round_.get("paper")), key=lambda round_: round_["paper"])
