"""A candidate for a deadline: one date of one statement, taken as one step."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.pairing.statements import Statement
from confcrawl.extract.subject.context import Context


@dataclass(eq=False)
class Reading:
    step: str  # a Field among DEADLINES, or another class of label such as "rebuttal"
    day: date
    page: str
    statement: Statement
    mark: DateMark
    context: Context
    features: Features
    lists: set[tuple[str, int]]  # those that give this step this day, by page and number

    @property
    def answers(self) -> Mapping[str, str]:
        return {self.step: self.day.isoformat()}

    @property
    def quote(self) -> str:
        return self.statement.quote(self.mark)

    def note(self, **features: float) -> None:
        self.features |= named("deadline", **features)

    def has(self, feature: str) -> bool:
        return f"deadline.{feature}" in self.features
