"""The interface of a directory's format, with defaults that suit most formats."""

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
    """The data from which a new entry is composed."""

    edition: Edition
    schedule: Schedule
    like: Node  # an entry to imitate
    earlier: Listing | None  # this format's listing of the edition, or of the one before it
    assumed: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.earlier.acronym if self.earlier else self.edition.acronym

    @property
    def extras(self) -> dict[str, Any]:
        return dict(self.earlier.extras) if self.earlier else {}

    @property
    def id(self) -> str:
        """The earlier entry's id with the year updated, or else one made from the title."""
        old, year = self.extras.get("id"), str(self.edition.year)
        if self.earlier and isinstance(old, str):
            was = str(self.earlier.year)
            new = re.sub(rf"(?<!\d)({was}|{was[2:]})(?!\d)", lambda match: year[-len(match[0]) :], old)
            return new if new != old or was == year else old + year[2:]
        return (re.sub(r"[^a-z0-9]", "", compact(self.title)) or "conf") + year[2:]

    @property
    def full_name(self) -> str:
        """The earlier entry's full name, unless it has a number or a year that would now be wrong."""
        own = self.schedule.facts.get(NAME)
        old = self.earlier.schedule.facts.get(NAME) if self.earlier else None
        is_same_year = self.earlier and self.earlier.year == self.edition.year
        if old and (is_same_year or not re.search(r"\d", old.text)):
            return old.text
        if own:
            return own.text
        return re.sub(r"\b\d+(st|nd|rd|th) | ?\b20\d\d\b", "", old.text) if old else self.title

    def place(self, unknown: str) -> str:
        return place.text if (place := self.schedule.facts.get(PLACE)) else unknown

    def days(self, unknown: str, usual: str) -> str:
        start, end = map(self.start_and_end().get, EVENT_DAYS)
        if not start:
            return unknown
        like = self.like.words("date")
        model = like if re.search(r"\d\W+\w*\W*\d", like) else usual
        return spelling.days_text(start, end, model, self.edition.year)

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
    further_steps: ClassVar[Sequence[str]] = ()  # those for which `sync` may add a row
    unknown: ClassVar[str] = "TBA"
    has_rounds: ClassVar[bool] = True
    has_start_and_end: ClassVar[bool] = True
    needs_days: ClassVar[bool] = False
    needs_place: ClassVar[bool] = False
    is_newest_first: ClassVar[bool] = False
    rolls_over: ClassVar[bool] = False  # it keeps one entry per series, overwritten each year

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
        """Return the top-level items of a whole file."""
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
        self, text: str, entry: FileEntry, cycle: FileRound, name: str, new: str, zone: str
    ) -> Splice:
        beside = next(iter(cycle.cells.values()))
        after = next(key for key, node in (beside.holder.pairs or {}).items() if node is beside.node)
        like = beside.node if beside.value else None
        return splices.add_pair(text, beside.holder, self.steps[Field(name)], new, like, after)

    def add_round(
        self, text: str, entry: FileEntry, new: Mapping[Field, str], name: str, zone: str
    ) -> list[Splice]:
        """Add a round's deadlines. In a format without rounds, the entry must have no deadline yet."""
        return [splices.add_pair(text, entry.node, self.steps[step], new[step], None, "link") for step in new]

    def zone_for_more(self, entry: FileEntry, value: Value) -> str | None:
        return entry.zone

    def place_keys(self, place: str) -> dict[str, str]:
        return {PLACE: place}


def zone_name(value: Value | None, like: str, default: str) -> str:
    """Name a zone for formats that take offsets and IANA names. `like` is kept if it means the same."""
    if not value or not (offset := spelling.as_offset(value)):
        return like if spelling.read_zone(like) else default
    if spelling.read_zone(like) in (value.zone, offset):
        return like
    if value.zone and is_region(value.zone):
        return value.zone
    return default if offset == ANYWHERE_ON_EARTH else offset if ":" not in offset else "UTC"


def iana_name(value: Value | None, like: str) -> str:
    """Name a zone for formats that take only IANA names. An empty name means AoE."""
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
    """Return the index just after the last item whose date is not later than `new`."""
    earlier = (n for n, item in enumerate(items, 1) if "0" < item.words(key)[:16] <= new[:16])
    return max(earlier, default=0)


def rounds_for(dialect: Dialect, schedule: Schedule, today: date) -> Sequence[Round]:
    """Return the rounds to write: all, or only the current one if the format has no rounds."""
    rounds = [each for each in schedule.rounds if not each.deadlines.keys().isdisjoint(dialect.steps)]
    current = Schedule(tuple(rounds)).current_round(today)
    return rounds if dialect.has_rounds or not current else [current]
