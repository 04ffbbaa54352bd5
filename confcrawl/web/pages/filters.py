"""What a reader has asked to see. All of it is kept in the URL."""

from dataclasses import dataclass, replace
from typing import Any, Self

from confcrawl.store.reading.filters import Filters


@dataclass(frozen=True)
class ReaderFilters:
    text: str = ""
    tags: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    conferences: tuple[str, ...] = ()
    is_of_all: bool = False  # False shows only editions with an open deadline

    @property
    def is_narrowed(self) -> bool:
        return bool(self.text or self.tags or self.topics or self.conferences)

    @property
    def is_upcoming(self) -> bool:
        """Whether it leaves out what is past."""
        return not (self.is_of_all or self.text or self.conferences)

    @property
    def summary(self) -> str:
        return ", ".join(filter(None, (*self.conferences, *self.topics, *self.tags, self.text)))

    def filters(self, upcoming: bool = False) -> Filters:
        return Filters(self.conferences, self.tags, upcoming, self.topics, self.text)

    def has(self, kind: str, name: str) -> bool:
        """`kind` is "tags", "topics" or "conferences", here and below."""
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

    def parameters(self) -> list[tuple[str, str]]:
        texts = filter(None, [self.text])
        lists = {"q": texts, "topic": self.topics, "tag": self.tags, "conference": self.conferences}
        return [(key, each) for key, own in lists.items() for each in own]
