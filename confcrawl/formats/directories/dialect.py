"""What a directory's format must provide, and what most of them do alike."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, ClassVar

from confcrawl.formats.directories import spelling, splices
from confcrawl.formats.directories.entry import FileEntry
from confcrawl.formats.directories.nodes import Node, parse
from confcrawl.formats.directories.roles import Cell, FileRound
from confcrawl.formats.directories.splices import Splice
from confcrawl.model.edition import Edition
from confcrawl.model.listing import Listing, Remark
from confcrawl.model.schedule import EVENT_DAYS, NAME, PLACE, Field, Round, Schedule, Value
from confcrawl.model.zones import ANYWHERE_ON_EARTH, is_region
from confcrawl.text import compact


@dataclass
class Draft:
    """A new entry in the making."""

    edition: Edition
    schedule: Schedule
    like: Node  # an entry to imitate
    earlier: Listing | None  # in this format: the edition's own, or the one before it
    assumed: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.earlier.acronym if self.earlier else self.edition.acronym

    @property
    def extras(self) -> dict[str, Any]:
        return dict(self.earlier.extras) if self.earlier else {}

    @property
    def id(self) -> str:
        """The earlier one with its year moved on."""
        old, year = self.extras.get("id"), str(self.edition.year)
        if self.earlier and isinstance(old, str):
            was = str(self.earlier.year)
            new = re.sub(rf"(?<!\d)({was}|{was[2:]})(?!\d)", lambda match: year[-len(match[0]) :], old)
            return new if new != old or was == year else old + year[2:]
        return (re.sub(r"[^a-z0-9]", "", compact(self.title)) or "conf") + year[2:]

    @property
    def full_name(self) -> str:
        """The earlier one's, unless that is numbered."""
        own = self.schedule.facts.get(NAME)
        old = self.earlier and self.earlier.schedule.facts.get(NAME)
        if (
            old
            and self.earlier
            and (self.earlier.year == self.edition.year or not re.search(r"\d", old.text))
        ):
            return old.text
        return (
            own.text
            if own
            else re.sub(r"\b\d+(st|nd|rd|th) | ?\b20\d\d\b", "", old.text)
            if old
            else self.title
        )

    def place(self, unknown: str) -> str:
        return place.text if (place := self.schedule.facts.get(PLACE)) else unknown

    def days(self, unknown: str, usual: str) -> str:
        start, end = map(self.start_and_end().get, EVENT_DAYS)
        like = self.like.words("date")
        return (
            spelling.days_text(
                start, end, like if re.search(r"\d\W+\w*\W*\d", like) else usual, self.edition.year
            )
            if start
            else unknown
        )

    def start_and_end(self) -> dict[str, date]:
        return {name.value: value.day for name, value in self.schedule.event.items()}

    def stamp(self, value: Value, zone: str) -> spelling.Stamp:
        written = spelling.stamp(value, zone, None)
        self.assumed += [each for each in written.assumed if each not in self.assumed]
        return written


class Dialect:
    name: ClassVar[str]
    example: ClassVar[str]  # an entry as its contributors would write it
    steps: ClassVar[Mapping[Field, str]]  # the deadlines that it can hold, with their keys
    unknown: ClassVar[str] = "TBA"
    has_rounds: ClassVar[bool] = True
    has_start_and_end: ClassVar[bool] = True
    needs_days: ClassVar[bool] = False
    needs_place: ClassVar[bool] = False
    is_newest_first: ClassVar[bool] = False
    rolls_over: ClassVar[bool] = False  # it keeps one entry for a series

    def recognises(self, keys: Collection[str]) -> bool:
        raise NotImplementedError

    def entries(self, root: Node) -> Iterator[tuple[Node, Node, Node]]:
        """Each edition's node, its list, and the node that names its series."""
        return ((node, root, node) for node in root.items or ())

    def read(self, node: Node, siblings: Node, series: Node, remarks: list[Remark]) -> FileEntry:
        """Raises ValueError with why the entry cannot be used."""
        raise NotImplementedError

    def compose(self, draft: Draft, rounds: Sequence[Round]) -> dict[str, Any]:
        raise NotImplementedError

    def arrange(self, entries: Iterable[tuple[Draft, dict[str, Any]]]) -> Iterable[dict[str, Any]]:
        """The items of a whole file."""
        return (entry for _, entry in entries)

    @cached_property
    def model(self) -> Node:
        return (parse(self.example).items or [])[0]

    @cached_property
    def model_entry(self) -> Node:
        return next(self.entries(parse(self.example)))[0]

    def spell(self, written: spelling.Stamp, like: str, year: int) -> str:
        return written.text(like)

    def move(self, text: str, entry: FileEntry, cell: Cell, new: str) -> Splice:
        return splices.replace_scalar(text, cell.node, new)

    def remove(self, text: str, entry: FileEntry, cell: Cell) -> Splice:
        return self.move(text, entry, cell, self.unknown)

    def add_step(
        self, text: str, entry: FileEntry, cycle: FileRound, name: Field, new: str, zone: str
    ) -> Splice:
        beside = next(iter(cycle.cells.values()))
        after = next(key for key, node in (beside.holder.pairs or {}).items() if node is beside.node)
        like = beside.node if beside.value else None
        return splices.add_pair(text, beside.holder, self.steps[name], new, like, after)

    def add_round(
        self, text: str, entry: FileEntry, new: Mapping[Field, str], name: str, zone: str
    ) -> list[Splice]:
        """Only for an entry that has no deadline at all, unless the format has rounds."""
        return [splices.add_pair(text, entry.node, self.steps[step], new[step], None, "link") for step in new]

    def zone_for_more(self, entry: FileEntry, value: Value) -> str | None:
        return entry.zone

    def place_keys(self, place: str) -> dict[str, str]:
        return {PLACE: place}


def zone_name(value: Value | None, like: str, default: str) -> str:
    """For formats that take offsets and IANA names. The model's spelling is kept if it means the same."""
    if not value or not (offset := spelling.as_offset(value)):
        return like if spelling.read_zone(like) else default
    if spelling.read_zone(like) in (value.zone, offset):
        return like
    if value.zone and is_region(value.zone):
        return value.zone
    return default if offset == ANYWHERE_ON_EARTH else offset if ":" not in offset else "UTC"


def iana_name(value: Value | None, like: str) -> str:
    """For formats that take only IANA names, and mean AoE by none."""
    if not value or not (offset := spelling.as_offset(value)):
        return like if spelling.read_zone(like) else ""
    if value.zone and is_region(value.zone):
        return value.zone
    if offset in (ANYWHERE_ON_EARTH, "UTC") or ":" in offset:
        return "" if offset == ANYWHERE_ON_EARTH else "UTC"
    return f"Etc/GMT{-int(offset[3:]):+}"


def first_deadline(rounds: Sequence[Round]) -> Value | None:
    papers = (round_.deadlines.get(Field.PAPER) for round_ in rounds)
    return next((paper for paper in papers if paper and paper.zone), None)


def carried(node: Node, keys: Collection[str]) -> dict[str, Any]:
    return {key: value.data() for key, value in (node.pairs or {}).items() if key in keys}


def position_by_date(items: Sequence[Node], key: str, new: str) -> int:
    """After the last row that is not later."""
    earlier = (
        n for n, item in enumerate(items, 1) if "0" < (item.words(key) if key else item.text)[:16] <= new[:16]
    )
    return max(earlier, default=0)


def rounds_for(dialect: Dialect, schedule: Schedule, today: date) -> Sequence[Round]:
    """A format with room for one round gets the next open one."""
    rounds = [each for each in schedule.rounds if not each.deadlines.keys().isdisjoint(dialect.steps)]
    current = Schedule(tuple(rounds)).current_round(today)
    return rounds if dialect.has_rounds or not current else [current]
