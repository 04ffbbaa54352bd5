"""The write policy's inputs, and the plans that it returns."""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from confcrawl.model.schedule import MAIN_TRACK, Evidence, Field, Value
from confcrawl.net.urls import page_key
from confcrawl.store.policy.comparison import AnyValue, ChangeKind
from confcrawl.store.policy.reasons import Reason


class Rejection(NamedTuple):
    """A reading that was rejected or undone."""

    track: str
    round_id: int | None
    field: str
    value: AnyValue
    is_withdrawal: bool = False  # what was rejected is the withdrawal of `value`


class OpenHold(NamedTuple):
    """A reading that an earlier visit has left in review."""

    reason: str
    kind: ChangeKind
    is_overdue: bool = False  # the site has repeated it for long enough to be written without review


@dataclass(frozen=True)
class WriteContext:
    today: date
    year: int
    first_reading: bool = False
    unread_pages: Collection[str] = ()  # page keys of those that failed tonight, but may be back tomorrow
    seen_before: Callable[[Evidence], bool] = lambda _: False  # whether these words were there last time
    still_shown: Callable[[Evidence], bool] = lambda _: False  # whether they are there tonight
    refused: Collection[Rejection] = ()
    waiting: Mapping[tuple[str, str], OpenHold] = field(default_factory=dict)  # by field and answer
    same_place: Callable[[str, str], bool] = operator.eq
    # (field, value) pairs that an import has put up for review
    also_listed: Collection[tuple[str, AnyValue]] = ()

    def missed(self, stored: AnyValue | None) -> bool:
        """Whether the value's page failed. The value then stays, as only that page may have an extension."""
        return stored is not None and page_key(stored.evidence.page) in self.unread_pages

    def missed_a_note(self, stored: AnyValue | None) -> bool:
        """Whether the page that gave the value's time or zone failed."""
        notes = stored.notes if isinstance(stored, Value) else []
        return any(page_key(note.page) in self.unread_pages for note in notes)

    def is_overdue(self, name: str, answer: str) -> bool:
        return (name, answer) in self.waiting and self.waiting[name, answer].is_overdue


@dataclass(frozen=True)
class Write:
    field: str
    old: AnyValue | None
    new: AnyValue | Evidence | None  # for a withdrawal: only its evidence, if any
    kind: ChangeKind
    held: Reason | None = None

    @property
    def is_change(self) -> bool:
        return self.kind is not ChangeKind.CONFIRMED and not self.held


@dataclass(frozen=True)
class Plan:
    """The writes to one round or, with no track, to the edition itself."""

    writes: Sequence[Write]
    track: str = ""
    round_name: str = ""
    round_id: int | None = None  # for a round of the main track that is already stored

    @property
    def rewrites(self) -> int:
        """How many of the directory's existing dates it alters."""
        altered = [w for w in self.writes if w.is_change and w.old and w.field in tuple(Field)]
        return len(altered) if self.track in ("", MAIN_TRACK) else 0

    def held_back(self) -> "Plan":
        writes = [
            replace(write, held=Reason.TOO_MANY) if write.is_change and write.field in tuple(Field) else write
            for write in self.writes
        ]
        return replace(self, writes=writes) if self.rewrites else self
