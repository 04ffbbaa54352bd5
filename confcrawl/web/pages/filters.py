"""What a reader has asked to see. All of it is kept in the URL."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from confcrawl.model.steps import chosen_steps
from confcrawl.store.reading.filters import Filters

_MOST_NAMED = 5
# Each kind of filter that has a list of values, and its parameter.
PARAMETERS = {
    "series": "series",
    "conferences": "conference",
    "topics": "topic",
    "tags": "tag",
    "ranks": "rank",
    "where": "where",
}


@dataclass(frozen=True)
class ReaderFilters:
    text: str = ""
    tags: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    conferences: tuple[str, ...] = ()
    ranks: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    series: tuple[str, ...] = ()  # the starred ones, each by the id of one of its editions
    is_of_all: bool = False  # False shows only editions with an open deadline

    @property
    def is_narrowed(self) -> bool:
        return bool(self.parameters())

    @property
    def is_upcoming(self) -> bool:
        """Whether it leaves out what is past."""
        return not (self.is_of_all or self.text or self.conferences or self.series)

    @property
    def summary(self) -> str:
        series = [re.sub(r"-\d{4}(-\d+)?$", "", key).upper() for key in self.series]
        named = series if len(series) <= _MOST_NAMED else [f"{len(series)} conferences"]
        parts = *named, *self.conferences, *self.topics, *self.tags, *self.ranks, *self.where, self.text
        return ", ".join(filter(None, parts))

    def filters(
        self, upcoming: bool = False, steps: Iterable[str] = (), is_subscription: bool = False
    ) -> Filters:
        return Filters(
            self.conferences,
            self.tags,
            upcoming,
            self.topics,
            self.text,
            self.ranks,
            self.where,
            self.series,
            chosen_steps(steps),
            is_subscription,
        )

    def has(self, kind: str, name: str) -> bool:
        """`kind` is a key of PARAMETERS, here and below."""
        return name.casefold() in map(str.casefold, getattr(self, kind))

    def without(self, kind: str, name: str) -> Self:
        return self._with(kind, [each for each in getattr(self, kind) if each.casefold() != name.casefold()])

    def toggled(self, kind: str, name: str) -> Self:
        if self.has(kind, name):
            return self.without(kind, name)
        return self._with(kind, [*getattr(self, kind), name])

    def _with(self, kind: str, names: list[str]) -> Self:
        changes: dict[str, Any] = {kind: tuple(names)}
        return replace(self, **changes)

    def of_all(self, is_of_all: bool) -> Self:
        return replace(self, is_of_all=is_of_all)

    def without_text(self) -> Self:
        return replace(self, text="")

    def unstarred(self) -> Self:
        return replace(self, series=())

    def parameters(self) -> list[tuple[str, str]]:
        listed = [(key, each) for kind, key in PARAMETERS.items() for each in getattr(self, kind)]
        return [("q", self.text)] * bool(self.text) + listed
