"""What a site really states, as its label says, and whether an answer agrees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from confcrawl.base.text import fold

# A zone's standard, summer and general names are one answer.
_SAME_ZONE = {
    "pst": "pt",
    "pdt": "pt",
    "est": "et",
    "edt": "et",
    "cest": "cet",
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

    def accepts(self, key: str, answer: str) -> bool:
        return any(
            _same(key, right, answer) for right in (*self.stated.get(key, ()), *self.also_ok.get(key, ()))
        )


def _same(key: str, right: str, answer: str) -> bool:
    if key == "place":
        return fold(right.partition(",")[0]) in fold(answer)  # the town; countries have many spellings
    if key == "timezone":
        return _SAME_ZONE.get(fold(right), fold(right)) == _SAME_ZONE.get(fold(answer), fold(answer))
    return right == answer
