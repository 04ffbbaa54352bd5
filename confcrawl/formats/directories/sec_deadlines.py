"""sec-deadlines: one entry for each series, with a list of deadlines, in AoE unless it says otherwise."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from confcrawl.formats.directories import spelling, splices
from confcrawl.formats.directories.dialect import Dialect, Draft, carried, first_deadline, iana_name
from confcrawl.formats.directories.entry import EntryReader, FileEntry
from confcrawl.formats.directories.nodes import Node
from confcrawl.formats.directories.splices import Splice
from confcrawl.model.listing import Remark
from confcrawl.model.schedule import Field, Round
from confcrawl.model.zones import ANYWHERE_ON_EARTH
from confcrawl.net.urls import is_web_address, site_of
from confcrawl.text import compact


class SecDeadlines(Dialect):
    name = "sec-deadlines"
    steps: ClassVar = {Field.PAPER: "deadline"}
    has_start_and_end = False
    rolls_over = True
    example = """
- name: ABC
  description: Conference on Examples
  year: 2027
  link: https://abc.example.org/
  dblp: https://dblp.example.org/abc
  deadline: ["2027-01-31 23:59"]
  timezone: UTC
  date: June 23-26
  place: Naples, Italy
  tags: [SEC]
"""

    def recognises(self, keys: Collection[str]) -> bool:
        return "name" in keys and "deadline" in keys

    def read(self, node: Node, siblings: Node, series: Node, remarks: list[Remark]) -> FileEntry:
        reader = EntryReader(self.name, node, siblings, remarks, default_zone=ANYWHERE_ON_EARTH)
        year, link = node.words("year"), node.words("link")
        for deadline in node.each("deadline"):
            text = " ".join(deadline.text.split())
            text = _expanded(text, int(year)) if year[:9].isdecimal() else text
            reader.cell(deadline, node, Field.PAPER, text)
        reader.days()
        return reader.finish(
            node.words("name"),
            [tag.text for tag in node.each("tags")],
            node.words("description"),
            node.words("place"),
            # Two entries of one name are two series.
            series=f"{compact(node.words('name'))} {site_of(link) if is_web_address(link) else link}",
            extras=carried(node, ("dblp", "tags")),
        )

    def spell(self, written: spelling.Stamp, like: str, year: int) -> str:
        text = written.text(like if like[:1] in "%12" and like else "2027-01-31 23:59")
        templates = {year: "%y", year - 1: "%Y"} if like.startswith("%") else {}
        return templates.get(written.clock.year, text[:4]) + text[4:]

    def compose(self, draft: Draft, rounds: Sequence[Round]) -> dict[str, Any]:
        is_rolling_over = draft.like is not self.model_entry  # and so keeps its own zone
        zone = draft.like.words("timezone") if is_rolling_over else iana_name(first_deadline(rounds), "")
        like = next((deadline.text for deadline in draft.like.each("deadline")), "")
        papers = filter(None, (each.deadlines.get(Field.PAPER) for each in rounds))
        stamps = [draft.stamp(paper, spelling.read_zone(zone) or ANYWHERE_ON_EARTH) for paper in papers]
        return {
            "name": draft.title,
            "description": draft.full_name,
            "year": draft.edition.year,
            "link": draft.edition.url,
            "deadline": [self.spell(each, like, draft.edition.year or 0) for each in stamps]
            or [self.unknown],
            **({"timezone": zone} if zone else {}),
            "date": draft.days(self.unknown, self.model_entry.words("date")),
            "place": draft.place(self.unknown),
            "tags": list(draft.edition.tags),
            **draft.extras,
        }

    def add_round(
        self, text: str, entry: FileEntry, new: Mapping[Field, str], name: str, zone: str
    ) -> list[Splice]:
        listed, due = entry.node.get("deadline"), new[Field.PAPER]
        if listed is None:
            return [splices.add_pair(text, entry.node, "deadline", [due], self.model.get("deadline"), "link")]
        if listed.items is None:
            return [splices.replace_list(text, listed, [*filter(None, [listed.text]), due])]
        year = entry.listing.year
        earlier = [
            n for n, item in enumerate(listed.items, 1) if _expanded(item.text, year) < _expanded(due, year)
        ]
        return [splices.add_item(text, listed, max(earlier, default=0), due)]


def _expanded(text: str, year: int) -> str:
    """%y is the edition's year, and %Y the one before."""
    return text.replace("%y", str(year)).replace("%Y", str(year - 1))
