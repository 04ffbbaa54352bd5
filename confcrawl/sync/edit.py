"""An edit that `sync` would make, and what it knows of the edition."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.formats.directories.nodes import Node
from confcrawl.formats.directories.splices import Splice
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import Evidence, Origin, Schedule
from confcrawl.store.policy.comparison import AnyValue
from confcrawl.store.sources.offers import Offer
from confcrawl.store.writing.values import Slot

_COMMENT = re.compile(r"(?:^|\s)#(.*)")
_COMMENT_KEYS = ("comment", "note", "label")


@dataclass
class FileEdit:
    edition: Edition
    line: int  # of its entry
    subject: str  # such as "paper (round 2)"
    old: str  # as the file has it
    new: str
    splices: list[Splice]
    offers: list[Offer] = field(default_factory=list)  # what the entry will then say
    proofs: list[Evidence] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)  # for whoever merges it
    is_new_entry: bool = False
    is_new_round: bool = False


@dataclass(frozen=True)
class StoredEdition:
    edition: Edition
    schedule: Schedule
    decided: Mapping[Slot, Mapping[str, Any]]  # the last change to each slot
    today: date
    with_past: bool

    @property
    def is_live(self) -> bool:
        return self.with_past or not self.schedule.is_long_over(self.edition.year or 0, self.today)

    def is_a_persons(self, slot: Slot) -> bool:
        """Whether a person set the slot's value or accepted it in review."""
        change = self.decided.get(slot)
        return bool(change and change["origin"] in (Origin.PERSON, "review"))

    def may_write(self, slot: Slot, value: AnyValue) -> bool:
        """Never write a value that is only imported. If two directories disagree, the site decides."""
        standing = value.standing
        if not standing or standing.origin is Origin.IMPORT:
            return False
        return self.is_live or standing.origin is Origin.PERSON or self.is_a_persons(slot)


def assumptions(assumed: Sequence[str]) -> list[str]:
    return [f"Assumed, since it is not stated: {', '.join(assumed)}."] if assumed else []


def comments_of(text: str, entry: Node) -> Iterator[str]:
    holders = [entry, *entry.each("timeline"), *entry.each("deadlines")]
    yield from filter(None, (holder.words(key) for holder in holders for key in _COMMENT_KEYS))
    lines = text[entry.start : entry.end] + text[entry.end :].partition("\n")[0]
    yield from (match[1].strip() for match in _COMMENT.finditer(lines))


def names_a_day(comment: str) -> bool:
    cluster = cluster_of_text(comment[:1000])
    return cluster is not None and any(mark.first for mark in read_dates(cluster, vocabulary.load(), None))
