"""What a site really states, as its label says, and whether an answer agrees."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from confcrawl.extract.linear_model import Weights
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.resolve import Resolution, resolve
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.schedule import DEADLINES
from confcrawl.text import compact, fold

# A zone's standard, summer and general names are one answer.
_SAME_ZONE = {
    "pst": "pt",
    "pdt": "pt",
    "est": "et",
    "edt": "et",
    "cest": "cet",
    "america/new_york": "et",
    "america/los_angeles": "pt",
    "gmt": "utc",
    "utc-12": "aoe",
}


@dataclass(frozen=True)
class Truth:
    acronym: str
    year: int
    id: str = ""
    series: str = ""
    split: str = ""
    language: str = ""
    rounds: Sequence[Mapping[str, str]] = ()  # each with only the deadlines that are stated
    # By record key. A key that is absent is not labelled; with no values, the site states none.
    stated: Mapping[str, Sequence[str]] = field(default_factory=dict)
    also_ok: Mapping[str, Sequence[str]] = field(default_factory=dict)
    superseded: Sequence[str] = ()

    def accepts(self, key: str, answer: str, stated: Sequence[str] | None = None) -> bool:
        """`stated` are one round's values, in place of all rounds'."""
        rights = (*(self.stated.get(key, ()) if stated is None else stated), *self.also_ok.get(key, ()))
        return any(_same(key, right, answer) for right in rights)

    def redated(self, move: Callable[[date], date]) -> Self:
        """Its deadlines alone, each on another day."""

        def moved(days: Iterable[str]) -> list[str]:
            return [str(move(date.fromisoformat(day))) for day in days if day]

        return replace(
            self,
            rounds=[dict(zip(round_, moved(round_.values()), strict=True)) for round_ in self.rounds],
            stated={key: moved(days) for key, days in self.stated.items() if key in DEADLINES},
            also_ok={key: moved(days) for key, days in self.also_ok.items() if key in DEADLINES},
            superseded=moved(self.superseded),
        )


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


def _same(key: str, right: str, answer: str) -> bool:
    if key == "place":
        return fold(right.partition(",")[0]) in fold(answer)  # the town; countries have many spellings
    if key == "timezone":
        return _SAME_ZONE.get(fold(right), fold(right)) == _SAME_ZONE.get(fold(answer), fold(answer))
    if key == "paper_time":
        return right.zfill(5)[:5].replace("24:00", "23:59") == answer[:5]
    return right == answer
