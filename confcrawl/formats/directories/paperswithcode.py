"""paperswithcode's ai-deadlines: a flat list of editions, each with one round."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from confcrawl.formats.directories import spelling
from confcrawl.formats.directories.dialect import Dialect, Draft, carried, first_deadline, zone_name
from confcrawl.formats.directories.entry import EntryReader, FileEntry
from confcrawl.formats.directories.nodes import Node
from confcrawl.model.listing import Remark
from confcrawl.model.schedule import Field, Round
from confcrawl.model.zones import ANYWHERE_ON_EARTH
from confcrawl.text import compact


class PapersWithCode(Dialect):
    name = "paperswithcode"
    steps: ClassVar = {Field.PAPER: "deadline", Field.ABSTRACT: "abstract_deadline"}
    has_rounds = False
    is_newest_first = True
    example = """
- title: ABC
  year: 2027
  id: abc27
  full_name: Conference on Examples
  link: https://abc.example.org/
  deadline: '2027-01-31 23:59:59'
  abstract_deadline: '2027-01-24 23:59:59'
  timezone: UTC-12
  place: Naples, Italy
  date: June 23-26, 2027
  start: 2027-06-23
  end: 2027-06-26
  sub: ML
"""

    def recognises(self, keys: Collection[str]) -> bool:
        return "title" in keys and "deadline" in keys

    def read(self, node: Node, siblings: Node, series: Node, remarks: list[Remark]) -> FileEntry:
        reader = EntryReader(self.name, node, siblings, remarks)
        for step, key in self.steps.items():
            reader.cell(node.get(key), node, step)
        reader.days()
        return reader.finish(
            node.words("title"),
            [tag.text for tag in node.each("sub")],
            node.words("full_name"),
            node.words("place"),
            series=compact(node.words("title")),
            extras=carried(node, ("id", "sub", "hindex")),
        )

    def compose(self, draft: Draft, rounds: Sequence[Round]) -> dict[str, Any]:
        zone = zone_name(first_deadline(rounds), draft.like.words("timezone"), "UTC-12")
        deadlines = rounds[0].deadlines if rounds else {}
        meant, like = spelling.read_zone(zone) or ANYWHERE_ON_EARTH, draft.like.words("deadline")
        stamps = {
            key: draft.stamp(deadlines[step], meant).text(like)
            for step, key in self.steps.items()
            if step in deadlines
        }
        return {
            "title": draft.title,
            "year": draft.edition.year,
            "id": draft.id,
            **({"full_name": draft.full_name} if draft.full_name != draft.title else {}),
            "link": draft.edition.url,
            "deadline": self.unknown,
            **stamps,
            "timezone": zone,
            "place": draft.place(self.unknown),
            "date": draft.days(self.unknown, self.model.words("date")),
            **draft.start_and_end(),
            **{"sub": list(draft.edition.tags)} | draft.extras | {"id": draft.id},
        }
