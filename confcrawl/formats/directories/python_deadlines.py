"""python-deadlines: a flat list of events, each with one call, in AoE unless it says otherwise."""

from collections.abc import Collection, Sequence
from datetime import time
from typing import Any, ClassVar

from confcrawl.formats.directories import spelling, splices
from confcrawl.formats.directories.dialect import Dialect, Draft, carried, first_deadline, iana_name
from confcrawl.formats.directories.entry import EntryReader, FileEntry
from confcrawl.formats.directories.nodes import Node
from confcrawl.formats.directories.roles import Cell, RowRole
from confcrawl.formats.directories.splices import Splice
from confcrawl.model.listing import Remark
from confcrawl.model.schedule import Field, Round
from confcrawl.model.zones import ANYWHERE_ON_EARTH
from confcrawl.text import compact

_OTHER_CALLS = {"workshop_deadline": "workshop_proposal", "tutorial_deadline": "tutorial"}
_LASTING = ("alt_name", "sub", "twitter", "mastodon", "bluesky")


class PythonDeadlines(Dialect):
    name = "python-deadlines"
    steps: ClassVar = {Field.PAPER: "cfp"}
    has_rounds = False
    needs_days = True
    needs_place = True  # it looks every place up on a map, even "TBA"
    is_newest_first = True
    example = """
- conference: ExampleCon
  year: 2027
  link: https://abc.example.org/
  cfp_link: https://abc.example.org/cfp
  cfp: '2027-01-31 23:59:00'
  place: Naples, Italy
  start: 2027-06-23
  end: 2027-06-26
  sub: PY
"""

    def recognises(self, keys: Collection[str]) -> bool:
        return "conference" in keys and "cfp" in keys

    def read(self, node: Node, siblings: Node, series: Node, remarks: list[Remark]) -> FileEntry:
        reader = EntryReader(self.name, node, siblings, remarks, ANYWHERE_ON_EARTH, default_time=time(23, 59))
        extended = reader.cell(node.get("cfp_ext"), node, Field.PAPER)
        if not (extended and extended.value):
            reader.cells.clear()
            reader.cell(node.get("cfp"), node, Field.PAPER)
        for key, track in _OTHER_CALLS.items():
            if cell := reader.cell(node.get(key), node, Field.PAPER):
                cell.role = RowRole(Field.PAPER, track, "")
        reader.days()
        return reader.finish(
            node.words("conference"),
            [tag.text for tag in node.each("sub")],
            "",
            node.words("place"),
            aliases=tuple(filter(str.isprintable, filter(None, [node.words("alt_name")[:200]]))),
            series=compact(node.words("conference")),
            extras=carried(node, _LASTING),
        )

    def compose(self, draft: Draft, rounds: Sequence[Round]) -> dict[str, Any]:
        zone = iana_name(first_deadline(rounds), draft.like.words("timezone"))
        paper = rounds[0].deadlines.get(Field.PAPER) if rounds else None
        written = paper and draft.stamp(paper, spelling.read_zone(zone) or ANYWHERE_ON_EARTH)
        return {
            "conference": draft.title,
            "year": draft.edition.year,
            "link": draft.edition.url,
            **dict(zip(["cfp_link"], draft.edition.entry_pages, strict=False)),
            "cfp": written.text(self.model.words("cfp")) if written else self.unknown,
            **({"timezone": zone} if zone else {}),
            "place": draft.place(self.unknown),
            **draft.start_and_end(),
            **{"sub": ",".join(draft.edition.tags) or "PY"} | draft.extras,
        }

    def move(self, text: str, entry: FileEntry, cell: Cell, new: str) -> Splice:
        """Write an extension under `cfp_ext`, and keep the original deadline."""
        if cell.value and not entry.node.get("cfp_ext") and new[:10] > cell.value.text:
            return splices.add_pair(text, entry.node, "cfp_ext", new, cell.node, "cfp")
        return super().move(text, entry, cell, new)
