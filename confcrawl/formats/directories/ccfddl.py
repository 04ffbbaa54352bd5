"""ccfddl: a file for each series, whose editions have a timeline of rows in one zone."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, ClassVar

from confcrawl.formats.directories import spelling, splices
from confcrawl.formats.directories.dialect import Dialect, Draft, carried, first_deadline, position_by_date
from confcrawl.formats.directories.entry import EntryReader, FileEntry
from confcrawl.formats.directories.nodes import Node
from confcrawl.formats.directories.roles import UNKNOWN, Cell, FileRound, RowRole, role_of
from confcrawl.formats.directories.splices import Splice
from confcrawl.formats.spool import Spool
from confcrawl.model.listing import Remark
from confcrawl.model.ranks import read_rank
from confcrawl.model.schedule import MAIN_TRACK, Field, Round, Value
from confcrawl.model.zones import ANYWHERE_ON_EARTH
from confcrawl.net.urls import as_uri
from confcrawl.text import compact

_SUBJECTS = ("DS", "NW", "SC", "SE", "DB", "CT", "CG", "AI", "HI", "MX")


class Ccfddl(Dialect):
    name = "ccfddl"
    steps: ClassVar = {Field.ABSTRACT: "abstract_deadline", Field.PAPER: "deadline"}
    unknown = "TBD"
    has_start_and_end = False
    example = """
- title: ABC
  description: Conference on Examples
  sub: MX
  rank:
    ccf: N
  dblp: abc
  confs:
    - year: 2027
      id: abc27
      link: https://abc.example.org/
      timeline:
        - abstract_deadline: '2027-01-24 23:59:59'
          deadline: '2027-01-31 23:59:59'
      timezone: AoE
      date: June 23-26, 2027
      place: Naples, Italy
"""

    def recognises(self, keys: Collection[str]) -> bool:
        return "confs" in keys

    def entries(self, root: Node) -> Iterator[tuple[Node, Node, Node]]:
        for series in root.items or ():
            confs = series.get("confs")
            yield from ((node, confs or series, series) for node in series.each("confs") or [series])

    def read(self, node: Node, siblings: Node, series: Node, remarks: list[Remark]) -> FileEntry:
        reader, title = EntryReader(self.name, node, siblings, remarks), series.words("title")
        rows = node.each("timeline")
        for row in rows:
            role = role_of(row.words("comment"), title)
            early = row.get("abstract_deadline") or row.get("abstract deadline")
            # A lone row is the paper deadline whatever its comment says, unless that just names the abstract.
            names_abstract = role.step == Field.ABSTRACT and len(row.words("comment").split()) < 4
            if _stands_alone(row, rows, role, title) and not names_abstract:
                role = RowRole(Field.PAPER, MAIN_TRACK, role.round_name)
            step = Field.PAPER if early or not role.step else role.step
            cells = reader.cell(early, row, Field.ABSTRACT), reader.cell(row.get("deadline"), row, step)
            for cell in filter(None, cells):
                cell.role, cell.label = role._replace(step=cell.role.step), row.words("comment")
        _settle_by_neighbours(reader.cells)
        reader.days()
        rank = series.get("rank") or Node()
        grades = {body: rank.words(body.lower()) for body in ("CCF", "CORE", "THCPL")}
        ranks = {body: grade for body, grade in grades.items() if read_rank(grade)}
        return reader.finish(
            title,
            [series.words("sub"), *(f"{body}-{ranks[body]}" for body in ("CCF", "CORE") if body in ranks)],
            series.words("description"),
            node.words("place"),
            series=f"{series.words('sub')} {compact(title)}",
            extras=carried(series, ("sub", "rank", "dblp")) | carried(node, ["id"]),
            ranks=ranks,
        )

    def compose(self, draft: Draft, rounds: Sequence[Round]) -> dict[str, Any]:
        zone = _zone_name(first_deadline(rounds), draft.like.words("timezone"))
        meant = spelling.read_zone(zone) or ANYWHERE_ON_EARTH
        like = next((row.words("deadline") for row in draft.like.each("timeline")), "")
        timeline = [
            self._row(
                {s: draft.stamp(v, meant).text(like) for s, v in each.deadlines.items() if s in self.steps},
                each.name if rounds[1:] else "",
            )
            for each in rounds
        ]
        return {
            "year": draft.edition.year,
            "id": draft.id,
            "link": as_uri(draft.edition.url),
            "timeline": timeline or [{"deadline": self.unknown}],
            "timezone": zone,
            "date": re.sub("[–—]", "-", draft.days(self.unknown, self.model_entry.words("date"))),
            "place": draft.place(self.unknown),
        }

    def _row(self, stamps: Mapping[Field, str], name: str) -> dict[str, str]:
        row = {key: stamps[step] for step, key in self.steps.items() if step in stamps}
        comment = f"round {name}" if name.isdecimal() else f"{name} round"
        return row | {"deadline": row.get("deadline", self.unknown)} | ({"comment": comment} if name else {})

    def arrange(self, entries: Iterable[tuple[Draft, dict[str, Any]]]) -> Iterable[dict[str, Any]]:
        """Group editions by series, sorted by title. A series' header prefers an edition from this format."""
        by_series: Spool[tuple[str, tuple[bool, int], dict[str, Any], dict[str, Any]]] = Spool()
        for position, (draft, entry) in enumerate(entries):
            series, rank = draft.edition.series, (draft.earlier is None, position)
            by_series.add((series, rank, _head(draft), entry), key=(series, rank))
        by_title: Spool[dict[str, Any]] = Spool()
        for _, members in groupby(by_series, itemgetter(0)):
            _, ranks, heads, confs = zip(*members, strict=True)
            whole = heads[0] | {"confs": sorted(confs, key=itemgetter("year"))}
            by_title.add(whole, key=(whole["title"].casefold(), ranks[0]))
        return by_title

    def add_step(
        self, text: str, entry: FileEntry, cycle: FileRound, name: str, new: str, zone: str
    ) -> Splice:
        if name is Field.ABSTRACT or Field.ABSTRACT not in cycle.cells:
            return super().add_step(text, entry, cycle, name, new, zone)
        return self.add_round(text, entry, {Field(name): new}, "", zone)[
            0
        ]  # the abstract has a row of its own

    def add_round(
        self, text: str, entry: FileEntry, new: Mapping[Field, str], name: str, zone: str
    ) -> list[Splice]:
        row, timeline = self._row(new, name), entry.node.get("timeline")
        if not timeline or timeline.items is None:
            like = self.model_entry.get("timeline")
            return [splices.add_pair(text, entry.node, "timeline", [row], like, "link")]
        position = position_by_date(timeline.items, "deadline", row["deadline"])
        return [splices.add_item(text, timeline, position, row)]


def _head(draft: Draft) -> dict[str, Any]:
    subject = next((tag for tag in draft.edition.tags if tag in _SUBJECTS), "MX")
    head = {"title": draft.title, "description": draft.full_name, "sub": subject, "rank": {"ccf": "N"}}
    return head | {"dblp": "NO DBLP"} | {key: value for key, value in draft.extras.items() if key != "id"}


def _stands_alone(row: Node, rows: Sequence[Node], role: RowRole, title: str) -> bool:
    """Whether it is the only row, apart from plain rows for further rounds."""
    others = (other.words("comment") for other in rows if other is not row)
    are_rounds = (not text or (len(text.split()) == 2 and role_of(text, title).round_name) for text in others)
    return len(rows) == 1 or (role.track == UNKNOWN and role.step == Field.PAPER and all(are_rounds))


def _settle_by_neighbours(cells: Sequence[Cell]) -> None:
    """Read "registration" just before a paper as its abstract, and "final paper" just after an abstract as
    the paper."""
    main = [cell for cell in cells if cell.role.track == MAIN_TRACK]
    for cell, following in pairwise(main):
        days = (following.value.day - cell.value.day).days if cell.value and following.value else -1
        if cell.role.step == Field.ABSTRACT and following.role.step == Field.CAMERA_READY and 0 <= days <= 45:
            following.role = following.role._replace(step=Field.PAPER)
        if cell.role.step == "registration" and following.role.step == Field.PAPER and 0 <= days <= 21:
            cell.role = cell.role._replace(step=Field.ABSTRACT)


def _zone_name(value: Value | None, like: str) -> str:
    """Return AoE or a whole-hour offset up to 12. The schema allows PT too, but its converters drop it."""
    is_usable = like != "PT" and spelling.read_zone(like)
    if not value or not (offset := spelling.as_offset(value)):
        return like if is_usable else ANYWHERE_ON_EARTH
    if is_usable and spelling.read_zone(like) in (value.zone, offset):
        return like
    return offset if re.fullmatch(r"AoE|UTC([+-](\d|1[012]))?", offset) else "UTC"
