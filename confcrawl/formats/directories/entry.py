"""One edition in a directory's file: what it says, and where each thing is written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from itertools import pairwise
from typing import Any

from confcrawl.formats.directories.nodes import Node
from confcrawl.formats.directories.roles import UNKNOWN, Cell, FileRound, sort_into_cycles
from confcrawl.formats.directories.spelling import is_unknown, read_days, read_stamp, read_zone
from confcrawl.model.listing import Listing, Remark, listed_in, listing_of
from confcrawl.model.schedule import (
    DEADLINES,
    EVENT_DAYS,
    FURTHER_STEPS,
    MAIN_TRACK,
    NAME,
    PLACE,
    TIME,
    ZONE,
    Fact,
    Field,
    OtherDate,
    Round,
    Schedule,
    Value,
)
from confcrawl.net.urls import is_web_address
from confcrawl.text import printable

_LONGEST_TEXT = 300


@dataclass(eq=False)
class FileEntry:
    node: Node
    siblings: Node  # the list that it is in
    listing: Listing
    cycles: list[FileRound]  # one for each of the listing's rounds
    blanks: list[FileRound]  # rounds that are all TBD
    other_cells: list[Cell]
    zone: str | None  # the entry's own, if it has one


@dataclass
class EntryReader:
    """Collects an entry's parts. An unreadable part is skipped with a remark."""

    format_name: str
    node: Node
    siblings: Node
    remarks: list[Remark]
    default_zone: str | None = None
    default_time: time | None = None
    cells: list[Cell] = field(default_factory=list)
    _event: dict[Field, Value] = field(default_factory=dict)
    _unreadable: list[str] = field(default_factory=list)

    def zone(self, *holders: Node) -> tuple[str | None, bool]:
        """Return the zone of the first holder that states one, and whether it is only the default."""
        holder = next((holder for holder in (*holders, self.node) if holder.words("timezone")), None)
        if holder is None:
            return self.default_zone, self.default_zone is not None
        if (zone := read_zone(holder.words("timezone"))) is None:
            self._remark(holder.get("timezone"), "is no zone that is known, so its deadlines have none")
        return zone, False

    def cell(self, node: Node | None, holder: Node, step: str, text: str | None = None) -> Cell | None:
        if node is None:
            return None
        zone, is_assumed = self.zone(holder)
        cell = Cell(node, holder, zone, None)
        cell.role = cell.role._replace(step=step)
        text = " ".join(node.text.split()) if text is None else text
        try:
            if node.items or node.pairs:
                raise ValueError
            if not is_unknown(text) and text not in ("~", "null"):
                day, clock, own_zone = read_stamp(text)
                assumed = (TIME,) * bool(self.default_time and clock is None)
                assumed += (ZONE,) * (is_assumed and not own_zone)
                clock = clock or self.default_time
                cell.value = Value(day, listed_in(self.format_name), clock, own_zone or zone, None, assumed)
        except ValueError:
            self._remark(node, "is not a date, and is left out")
            self._unreadable.append(step)
            return None
        self.cells.append(cell)
        return cell

    def days(self) -> None:
        """Read the event's days from `start` and `end`, or else from the text under `date`."""
        for name in EVENT_DAYS:
            if not is_unknown(text := self.node.words(name)):
                try:
                    self._event[name] = Value(read_stamp(text)[0], listed_in(self.format_name))
                except ValueError:
                    self._remark(self.node.get(name), "is not a date, and is left out")
                    self._unreadable.append(name)
        year = self.node.words("year")
        if not self._event and year.isdecimal() and len(year) == 4:
            period: Sequence[date] = read_days(self.node.words("date"), int(year)) or ()
            if not period and re.search(r"\b\d\d?\b", self.node.words("date")):  # not just a month, or TBA
                self._remark(self.node.get("date"), "does not give the event's days clearly, and is left out")
            for name, day in zip(EVENT_DAYS, period, strict=False):
                self._event[name] = Value(day, listed_in(self.format_name))

    def finish(self, acronym: str, tags: Iterable[str], name: str, place: str, **more: Any) -> FileEntry:
        """Build the entry. Raises ValueError if it lacks a valid acronym, year or link."""
        given = {"acronym": acronym, "year": self.node.words("year"), "url": self.node.words("link")}
        listing = listing_of(self.node.line, given | {"tags": printable(",".join(tags))})
        cycles, others = sort_into_cycles(self.cells)
        dated = sorted((cycle for cycle in cycles if cycle.values), key=lambda cycle: Round(cycle.values).due)
        self._check_round_order(dated)
        facts = {
            key: Fact(printable(text)[:_LONGEST_TEXT], listed_in(self.format_name))
            for key, text in ((PLACE, place), (NAME, name))
            if not is_unknown(text)
        }
        rounds = tuple(Round(cycle.values, cycle.name) for cycle in dated)
        schedule = Schedule(rounds, self._event, _others(others), facts)
        for cell in others:
            is_further = cell.role.track == MAIN_TRACK and cell.role.step in FURTHER_STEPS
            if is_further and cell.value and (index := schedule.round_before(cell.value.day)) is not None:
                dated[index].further.setdefault(cell.role.step, cell)
        pages = tuple(filter(is_web_address, [self.node.words("cfp_link")]))
        listing = replace(
            listing, schedule=schedule, entry_pages=pages, unreadable=tuple(self._unreadable), **more
        )
        blanks = [cycle for cycle in cycles if not cycle.values]
        return FileEntry(self.node, self.siblings, listing, dated, blanks, others, self.zone()[0])

    def _check_round_order(self, by_date: Sequence[FileRound]) -> None:
        for earlier, later in pairwise(cycle for cycle in by_date if cycle.name.isdecimal()):
            if int(earlier.name) > int(later.name):
                cell = next(cell for cell in earlier.cells.values() if cell.value)
                problem = (
                    f"is of round {earlier.name}, yet before round {later.name}; its year is probably wrong"
                )
                self._remark(cell.node, problem)

    def _remark(self, node: Node | None, problem: str) -> None:
        if node and (remark := Remark(node.line, f"{node.text[:60]!r} {problem}")) not in self.remarks:
            self.remarks.append(remark)


def _others(cells: Sequence[Cell]) -> tuple[OtherDate, ...]:
    """Convert the cells outside any round. A surplus main-track deadline is named by its label."""
    found = []
    for cell in cells:
        step, track, round_name = cell.role
        if track == UNKNOWN or (track == MAIN_TRACK and step in DEADLINES):
            track, round_name = UNKNOWN, printable(cell.label)[:_LONGEST_TEXT]
        if cell.value:
            found.append(OtherDate(track, round_name, step or Field.PAPER, cell.value))
    return tuple(found)
