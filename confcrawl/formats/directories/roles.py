"""What each row of a timeline is for, by its label, and which rows make up a round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

from confcrawl.extract.labels.scores import EVENT, find_labels
from confcrawl.extract.pairing.round_names import round_names
from confcrawl.formats.directories.nodes import Node
from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.vocabulary import ANY_TRACK, FULL_PAPERS, PAPERS
from confcrawl.model.schedule import MAIN_TRACK, Field, Value, impossible_pairs
from confcrawl.text import terms

UNKNOWN = "other"  # the track of a row whose role is not known

_REMARK = re.compile(r"[;:,].*")
_BRACKETS = re.compile(r"\([^()]*\)")
_SAME_ROUND = 14  # the most days between two differently labelled deadlines of one round
_SOON = 45  # days from an abstract to its paper


class RowRole(NamedTuple):
    step: str  # empty if the label does not say
    track: str
    round_name: str


@dataclass(eq=False)
class Cell:
    """Where a deadline is written."""

    node: Node
    holder: Node  # the mapping or list that it is in
    zone: str | None
    value: Value | None  # None for TBD
    role: RowRole = field(default=RowRole(Field.PAPER, MAIN_TRACK, ""))
    label: str = ""
    copy: "Cell | None" = None  # where the entry gives the same deadline again


@dataclass(eq=False)
class FileRound:
    """A round, as the cells of a file."""

    cells: dict[Field, Cell]
    name: str = ""
    further: dict[str, Cell] = field(default_factory=dict)  # by step, such as the rebuttal

    @property
    def values(self) -> dict[Field, Value]:
        return {name: value for name in Field if name in self.cells and (value := self.cells[name].value)}


@cache
def role_of(label: str, acronym: str) -> RowRole:
    words, label = vocabulary.load(), label[:200]

    def own_terms(text: str) -> list[str]:
        return [term for term in terms(text) if term not in terms(acronym)]

    texts = label, _BRACKETS.sub("", label), _REMARK.sub("", label)
    names = (round_names(own_terms(text), words) for text in texts)
    name = next((found[0] for found in names if found), "")
    head = _REMARK.sub("", label) if name else label
    step, said = _step(own_terms(_BRACKETS.sub("", head))) or _step(own_terms(head)), own_terms(head)
    tracks = {*words.tracks.found(said)} - {PAPERS}
    is_main = not tracks.isdisjoint((MAIN_TRACK, FULL_PAPERS))
    if not is_main and (other := min(tracks - {ANY_TRACK}, default=None)):
        return RowRole(step, other, name)
    known = words.label_words | words.month_terms | words.round_names | words.last_round
    unlisted = sum(term not in known and not term.isdecimal() for term in said)
    says_track = any(ANY_TRACK in words.tracks.found([term]) for term in said)
    is_plain = not says_track and (is_main or (unlisted == 1 and step not in ("", Field.PAPER)))
    is_clear = name or not unlisted or is_plain or words.round_nouns.found(said)
    return RowRole(step, MAIN_TRACK if is_clear else UNKNOWN, name)


def _step(said: list[str]) -> str:
    words = vocabulary.load()
    for start, end, _ in reversed(words.weak_round_nouns.scan(said)):
        if end - start > 1:  # a "review cycle" is a round, and not its reviewing
            del said[start:end]
    labels = [label for label in find_labels(said, words) if label.kind != EVENT]
    return labels[0].kind if labels else ""


def sort_into_cycles(cells: Sequence[Cell]) -> tuple[list[FileRound], list[Cell]]:
    """Make a round for each paper deadline. Returns the rounds, and the cells that belong to none."""
    main = [cell for cell in cells if cell.role.track == MAIN_TRACK]
    cycles: list[FileRound] = []
    papers = [cell for cell in main if cell.role.step == Field.PAPER]
    for n, cell in enumerate(papers):
        if not any(_is_in_round_of(cell, other, m < n) for m, other in enumerate(papers) if m != n):
            cycles.append(FileRound({Field.PAPER: cell}, cell.role.round_name))
    for step in (Field.ABSTRACT, Field.NOTIFICATION, Field.CAMERA_READY):
        for cell in (cell for cell in main if cell.role.step == step):
            if not cycles:
                cycles.append(FileRound({}, cell.role.round_name))
            if cycle := _cycle_for(cell, step, cycles):
                # Keep the first that fits: early acceptances may have their own camera-ready date.
                if step not in cycle.cells or any(step in pair for pair in impossible_pairs(cycle.values)):
                    cycle.cells[step] = cell
            elif step is Field.ABSTRACT:
                cycles.append(FileRound({step: cell}, cell.role.round_name))
    names = [cycle.name for cycle in cycles]
    for cycle in cycles:
        cycle.name *= names.count(cycle.name) == 1
    placed = {cell for cycle in cycles for cell in cycle.cells.values()}
    return cycles, [cell for cell in cells if cell not in placed]


def _is_in_round_of(cell: Cell, other: Cell, is_other_first: bool) -> bool:
    """Whether `cell` joins `other`'s round, as with papers due together, or a form just before a paper."""
    if not (cell.value and other.value):
        return False
    days = (other.value.day - cell.value.day).days
    are_steps = cell.label != other.label and cell.role.round_name == other.role.round_name
    return is_other_first if days == 0 else are_steps and 0 < days <= _SAME_ROUND


def _cycle_for(cell: Cell, step: Field, cycles: Sequence[FileRound]) -> FileRound | None:
    for cycle in cycles:
        if (paper := cycle.cells.get(Field.PAPER)) and paper.holder is cell.holder:
            return cycle
    namesakes = [cycle for cycle in cycles if cycle.name == cell.role.round_name]
    if len(cycles) == 1 and not (cycles[0].name and cell.role.round_name):
        return cycles[0]
    if len(namesakes) == 1 and (namesakes[0].name or step is not Field.ABSTRACT):
        return namesakes[0]
    day = cell.value.day if cell.value else date.max
    gaps = [((due.day - day).days, cycle) for cycle in cycles if (due := cycle.values.get(Field.PAPER))]
    fitting = [each for each in gaps if (0 <= each[0] <= _SOON if step is Field.ABSTRACT else each[0] < 0)]
    return min(fitting, key=lambda each: abs(each[0]))[1] if fitting else None
