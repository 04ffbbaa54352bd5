"""Precision and recall of edition records against their labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from confcrawl.learning.truth import Truth
from confcrawl.model.schedule import DEADLINES, Field

ALL_DATES, SEVERAL_ROUNDS = "all dates", "several rounds"
ROWS = (*(name.value for name in Field), ALL_DATES, SEVERAL_ROUNDS, "timezone", "place")
CONFIDENCE_BANDS = (0.0, 0.7, 0.9, 0.98)


@dataclass
class Tally:
    stated: int = 0
    answered: int = 0
    right: int = 0
    found: int = 0  # right, and stated: an answer may be a fair reading of what is not

    def add(self, stated: bool, answered: bool, right: bool) -> None:
        self.stated += stated
        self.answered += answered
        self.right += right
        self.found += right and stated

    @property
    def precision(self) -> float | None:
        return self.right / self.answered if self.answered else None

    @property
    def recall(self) -> float | None:
        return self.found / self.stated if self.stated else None


@dataclass(frozen=True)
class Miss:
    edition: str
    key: str
    given: str | None
    wanted: Sequence[str]
    superseded: bool


@dataclass
class Scores:
    sites: int = 0
    tallies: dict[str, Tally] = field(default_factory=lambda: {row: Tally() for row in ROWS})
    misses: list[Miss] = field(default_factory=list)
    # For each band of confidence, by its lower end: each date's confidence, and whether it was right.
    bands: dict[float, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, truth: Truth, record: Mapping[str, Any]) -> None:
        self.sites += 1
        for key, wanted in truth.stated.items():
            given = record[key]
            right = given is not None and truth.accepts(key, given)
            is_date = key in tuple(Field)
            for row in (key, ALL_DATES) if is_date else (key,):
                self.tallies[row].add(bool(wanted), given is not None, right)
            if is_date and given:
                confidence = record["evidence"][key]["confidence"]
                self.bands[max(band for band in CONFIDENCE_BANDS if band <= confidence)].append(
                    (confidence, right)
                )
            if not right and (wanted or given):
                self.misses.append(Miss(record["id"], key, given, wanted, given in truth.superseded))
        wanted_rounds, given_rounds = (_with_papers(rounds) for rounds in (truth.rounds, record["rounds"]))
        all_right = len(given_rounds) == len(wanted_rounds) > 1 and all(
            given[name] in (wanted.get(name), *truth.also_ok.get(name, ()))
            for wanted, given in zip(wanted_rounds, given_rounds, strict=True)
            for name in DEADLINES
        )
        self.tallies[SEVERAL_ROUNDS].add(len(wanted_rounds) > 1, len(given_rounds) > 1, all_right)


def _with_papers(rounds: Sequence[Mapping[str, str]]) -> list[Mapping[str, str]]:
    return sorted((round_ for round_ in rounds if round_.get("paper")), key=lambda round_: round_["paper"])
