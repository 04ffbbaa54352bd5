"""Hugging Face's ai-deadlines: a file for each series, whose editions list typed rows, each with its zone."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from confcrawl.formats.directories import spelling, splices
from confcrawl.formats.directories.dialect import Dialect, Draft, carried, position_by_date, zone_name
from confcrawl.formats.directories.entry import EntryReader, FileEntry
from confcrawl.formats.directories.nodes import Node
from confcrawl.formats.directories.roles import UNKNOWN, Cell, FileRound, RowRole, role_of
from confcrawl.formats.directories.splices import Splice
from confcrawl.model.listing import Remark
from confcrawl.model.ranks import UNNAMED, read_ranks
from confcrawl.model.schedule import (
    COMMITMENT,
    DEADLINES,
    MAIN_TRACK,
    REBUTTAL,
    REBUTTAL_START,
    SUPPLEMENTARY,
    Field,
    Round,
    Value,
)
from confcrawl.model.zones import ANYWHERE_ON_EARTH
from confcrawl.text import compact, exact_terms

_LABELS: dict[str, str] = {
    Field.ABSTRACT: "Abstract submission deadline",
    Field.PAPER: "Paper submission deadline",
    Field.NOTIFICATION: "Author notification",
    Field.CAMERA_READY: "Camera-ready deadline",
}
# The further steps that the directory has a type for, with that type and a label.
_FURTHER = {
    SUPPLEMENTARY: ("supplementary", "Supplementary material deadline"),
    REBUTTAL_START: ("rebuttal_start", "Rebuttal period start"),
    REBUTTAL: ("rebuttal_end", "Rebuttal period end"),
    COMMITMENT: ("commitment_deadline", "Commitment deadline"),
}
_TYPES = {
    "submission": Field.PAPER,
    "first_notification": Field.NOTIFICATION,
    **dict.fromkeys(("rebuttal_end", "author_response", "rebuttal_and_revision"), REBUTTAL),
}
_OLD_KEYS = {
    "abstract_deadline": Field.ABSTRACT,
    "deadline": Field.PAPER,
    "final_decision_date": Field.NOTIFICATION,
}
_SIDE_STEPS = ("early_rejection", "reviewing", "revision", "supplementary", "other")


class HuggingFace(Dialect):
    name = "huggingface"
    steps: ClassVar = {step: step.value for step in DEADLINES}
    further_steps = tuple(_FURTHER)
    example = """
- title: ABC
  year: 2027
  id: abc27
  full_name: Conference on Examples
  link: https://abc.example.org/
  deadlines:
    - type: paper
      label: Paper submission deadline
      date: '2027-01-31 23:59:59'
      timezone: AoE
  city: Naples
  country: Italy
  date: June 23-26, 2027
  start: '2027-06-23'
  end: '2027-06-26'
  tags:
  - machine-learning
"""

    def recognises(self, keys: Collection[str]) -> bool:
        return "title" in keys and not {"deadlines", "city"}.isdisjoint(keys)

    def read(self, node: Node, siblings: Node, series: Node, remarks: list[Remark]) -> FileEntry:
        reader = EntryReader(self.name, node, siblings, remarks, default_zone=ANYWHERE_ON_EARTH)
        for row in node.each("deadlines"):
            role = _role(row, node.words("title"))
            if cell := reader.cell(row.get("date"), row, role.step):
                cell.role, cell.label = role, row.words("label")
        typed = [cell for cell in reader.cells if cell.role.track == MAIN_TRACK]
        for key, step in _OLD_KEYS.items():
            if not (rows := [cell for cell in typed if cell.role.step == step]):
                reader.cell(node.get(key), node, step)
            else:
                silent = EntryReader(self.name, node, siblings, [], ANYWHERE_ON_EARTH)
                if copy := silent.cell(node.get(key), node, step):
                    _note_copy(copy, rows)
        reader.days()
        parts = [part for part in map(node.words, ("city", "country")) if not spelling.is_unknown(part)]
        return reader.finish(
            node.words("title"),
            [tag.text for tag in node.each("tags")],
            node.words("full_name"),
            ", ".join(parts) or node.words("place"),
            series=compact(node.words("title")),
            extras=carried(node, ("id", "tags", "era_rating", "rankings", "hindex")),
            ranks=_ranks(node),
        )

    def compose(self, draft: Draft, rounds: Sequence[Round]) -> dict[str, Any]:
        model = next(iter(draft.like.each("deadlines")), draft.like)
        rows = []
        for number, round_ in enumerate(rounds, 1):
            for step, value in round_.deadlines.items():
                zone = zone_name(value, model.words("timezone"), ANYWHERE_ON_EARTH)
                stamp = draft.stamp(value, spelling.read_zone(zone) or ANYWHERE_ON_EARTH)
                written = self.spell(stamp, model.words("date"), draft.edition.year or 0)
                rows.append(_row(step, written, zone, str(number) if rounds[1:] else ""))
        return {
            "title": draft.title,
            "year": draft.edition.year,
            "id": draft.id,
            "full_name": draft.full_name,
            "link": draft.edition.url,
            "deadlines": rows,
            **self.place_keys(draft.place(self.unknown)),
            "date": draft.days(self.unknown, self.model.words("date")),
            **draft.start_and_end(),
            **{"tags": list(draft.edition.tags)} | draft.extras | {"id": draft.id},
        }

    def spell(self, written: spelling.Stamp, like: str, year: int) -> str:
        """The directory's validator requires seconds."""
        return written.text(like if like.count(":") == 2 else "")

    def remove(self, text: str, entry: FileEntry, cell: Cell) -> Splice:
        """The directory's validator rejects TBA as a deadline."""
        if cell.holder is entry.node:
            return Splice(cell.node.start, cell.node.end, "null")
        return splices.remove_item(text, entry.node.get("deadlines") or entry.node, cell.holder)

    def zone_for_more(self, entry: FileEntry, value: Value) -> str | None:
        zones = (cell.zone for cycle in entry.cycles for cell in cycle.cells.values())
        return next(filter(None, zones), spelling.as_offset(value, step=60) or entry.zone)

    def add_step(
        self, text: str, entry: FileEntry, cycle: FileRound, name: str, new: str, zone: str
    ) -> Splice:
        if name is Field.ABSTRACT and (paper := cycle.cells.get(Field.PAPER)) and paper.holder is entry.node:
            return splices.add_pair(text, entry.node, "abstract_deadline", new, paper.node, "deadline")
        return self._add_rows(text, entry, {name: new}, cycle.name, zone)[0]

    def add_round(
        self, text: str, entry: FileEntry, new: Mapping[Field, str], name: str, zone: str
    ) -> list[Splice]:
        """Rows are tied to a round only by their labels."""
        number = str(len(entry.cycles) + 1) if entry.cycles else ""
        return self._add_rows(text, entry, new, name or number, zone)

    def _add_rows(
        self, text: str, entry: FileEntry, new: Mapping[Any, str], name: str, zone: str
    ) -> list[Splice]:
        spelt = (row.words("timezone") for row in entry.node.each("deadlines"))
        zone = next((each for each in spelt if spelling.read_zone(each) == zone), zone)
        rows = [_row(step, written, zone, name) for step, written in new.items()]
        listed, like = entry.node.get("deadlines"), self.model.get("deadlines")
        if listed is None:
            return [splices.add_pair(text, entry.node, "deadlines", rows, like, "link")]
        if not listed.items:
            return [splices.fill_list(text, entry.node, "deadlines", rows, like)]
        return [
            splices.add_item(text, listed, position_by_date(listed.items, "date", row["date"]), row)
            for row in rows
        ]

    def place_keys(self, place: str) -> dict[str, str]:
        city, *rest = place.split(", ")
        return {"city": city, "country": rest[-1] if rest else city}


def _ranks(node: Node) -> dict[str, str]:
    ranks: dict[str, str] = {}
    for key, ranking in (("era_rating", "ERA"), ("rankings", UNNAMED)):
        with suppress(ValueError):  # it is free text
            ranks |= read_ranks(node.words(key), ranking)
    return ranks


def _note_copy(copy: Cell, rows: Sequence[Cell]) -> None:
    """Link an old-style key with the row that it repeats. The site shows both, so both must be edited."""
    for row in rows if copy.value else ():
        if not rows[1:] or (copy.value and row.value and abs((row.value.day - copy.value.day).days) <= 1):
            row.copy = copy
            return


def _role(row: Node, title: str) -> RowRole:
    """The type says which step it is, unless the label says something more exact."""
    kind = "_".join(exact_terms(row.words("type")[:50]))
    step, labelled = _TYPES.get(kind, kind), role_of(row.words("label"), title)
    if step not in _LABELS:
        is_abstract = step == "registration" and labelled.step == Field.ABSTRACT
        step = Field.ABSTRACT if is_abstract else step.removesuffix("_deadline") or "other"
        return RowRole(step, MAIN_TRACK, labelled.round_name)
    if labelled.step in _SIDE_STEPS and not (step == Field.CAMERA_READY and labelled.step == "revision"):
        return labelled
    said = exact_terms(row.words("label"))
    if step == Field.ABSTRACT and labelled.step == Field.PAPER and "abstract" in said and "paper" in said:
        step = Field.PAPER  # both are due together
    is_typed = labelled.track == UNKNOWN and kind != "submission" and step != Field.NOTIFICATION
    return RowRole(step, MAIN_TRACK if is_typed else labelled.track, labelled.round_name)


def _row(step: str, written: str, zone: str, round_name: str) -> dict[str, str]:
    which = f" (Round {round_name})" if round_name.isdecimal() else f" ({round_name.title()} round)"
    kind, label = _FURTHER.get(step) or (str(step), _LABELS[step])
    return {
        "type": kind,
        "label": label + which * bool(round_name),
        "date": written,
        "timezone": zone,
    }
