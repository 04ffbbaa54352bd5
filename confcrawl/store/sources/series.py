"""Grouping editions into series. It is recomputed from all entries, so import order cannot matter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations, product
from typing import Any

from confcrawl.model.names import is_one_subject
from confcrawl.net.urls import page_key, site_of
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.identity import subject_of


@dataclass(eq=False)
class _Group:
    editions: list[Mapping[str, Any]]
    entries: list[SourceEntry]
    labels: set[str] = field(default_factory=set)
    joined: "_Group | None" = None

    @property
    def whole(self) -> "_Group":
        group = self
        while group.joined:
            group = group.joined
        return group

    def join(self, other: "_Group") -> None:
        """Merge two groups, unless a person has split them."""
        one, other = self.whole, other.whole
        if one is not other and len(one.labels | other.labels) < 2:
            one.editions += other.editions
            one.entries += other.entries
            one.labels |= other.labels
            other.joined = one


def group_series(
    editions: Iterable[Mapping[str, Any]], entries: Mapping[str, Sequence[SourceEntry]]
) -> dict[str, str]:
    """Map each edition id to its series id. `entries` are by edition id."""
    in_order = sorted(
        editions, key=lambda edition: (edition["year"], page_key(edition["url"]), edition["acronym"])
    )
    groups = [_Group([e], list(entries.get(e["id"], ())), {e["series_label"]} - {None}) for e in in_order]
    by_id = {edition["id"]: group for edition, group in zip(in_order, groups, strict=True)}
    namesakes: dict[str, list[_Group]] = defaultdict(list)
    for edition, group in zip(in_order, groups, strict=True):
        for alias in edition["aliases"]:
            namesakes[alias].append(group)
    for members in _declared(by_id):
        for member in members:
            members[-1].join(member)  # after a split, new editions go with the latest
    for name in sorted(namesakes):
        _join_namesakes(name, list(dict.fromkeys(group.whole for group in namesakes[name])))
    firsts = {
        group: min((edition["year"], edition["id"]) for edition in group.editions)[1]
        for group in groups
        if not group.joined
    }
    return {edition["id"]: firsts[group.whole] for edition, group in zip(in_order, groups, strict=True)}


def _declared(groups: Mapping[str, _Group]) -> Iterable[list[_Group]]:
    """Editions that a person, a directory or `discover` has said to be of one series."""
    declared: dict[object, list[_Group]] = defaultdict(list)
    for group in groups.values():
        for label in group.labels:
            declared[None, label].append(group)
    for group in groups.values():
        for entry in group.entries:
            if entry.given.series:
                declared[entry.format, entry.given.series].append(group)
            if entry.given.follows in groups:
                declared[entry.format, entry.location] = [groups[entry.given.follows], group]
    return declared.values()


def _join_namesakes(name: str, groups: Sequence[_Group]) -> None:
    pairs = list(combinations(groups, 2))
    possible = [pair for pair in pairs if not _differ(name, *pair)]
    if len(possible) < len(pairs):  # there are several series of this name, and the addresses decide
        possible.sort(key=lambda pair: -_likeness_of_urls(*pair))
    for one, other in possible:
        if one.whole is not other.whole and not _differ(name, one.whole, other.whole):
            one.join(other)


def _differ(name: str, one: _Group, other: _Group) -> bool:
    lines = [
        {
            (e.format, e.given.series)
            for e in group.entries
            if e.listed and e.given.series and name in e.given.names
        }
        for group in (one, other)
    ]
    if any(a[0] == b[0] and a != b for a, b in product(*lines)):
        return True  # a directory keeps them as two
    subjects = [
        set(filter(None, (subject_of(entry.given) for entry in group.entries))) for group in (one, other)
    ]
    if all(subjects):
        return not any(is_one_subject(a, b) for a, b in product(*subjects))
    return any(
        a["year"] == b["year"] and not (all(lines) and site_of(a["url"]) == site_of(b["url"]))
        for a, b in product(one.editions, other.editions)
    )


def _likeness_of_urls(one: _Group, other: _Group) -> float:
    return max(
        SequenceMatcher(None, page_key(a["url"]), page_key(b["url"])).ratio()
        for a, b in product(one.editions, other.editions)
    )
