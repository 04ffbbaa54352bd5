"""The net effect of several changes to one edition."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from confcrawl.formats.records.changes import change_record, sides
from confcrawl.model.steps import DUE_STEPS
from confcrawl.store.policy.comparison import ChangeKind


def net_changes(entries: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    """Combine one edition's changes: several moves are one change, and a move and its reversal are none."""
    by_slot: dict[object, list[Mapping[str, Any]]] = {}
    for entry in entries:
        by_slot.setdefault((entry["round_id"], entry["field"]), []).append(entry)
    for moves in by_slot.values():
        record = change_record({**moves[-1], "old": moves[0]["old"]}) | {"steps": len(moves)}
        old, new = sides(record)
        # 23:59 and 23:59:59 are one time.
        if (old and old.replace("23:59:59", "23:59")) != (new and new.replace("23:59:59", "23:59")):
            is_plain = len(moves) == 1 and record["kind"] not in (ChangeKind.SET, ChangeKind.UNDONE)
            yield record | {"kind": record["kind"] if is_plain else _net_kind(record, moves)}


def _net_kind(record: Mapping[str, Any], moves: Iterable[Mapping[str, Any]]) -> ChangeKind:
    if not record["old"] or not record["new"]:
        return ChangeKind.WITHDRAWN if record["old"] else ChangeKind.ANNOUNCED
    if any(move["kind"] in (ChangeKind.CORRECTED, ChangeKind.SET, ChangeKind.UNDONE) for move in moves):
        return ChangeKind.CORRECTED
    is_extended = record["field"] in DUE_STEPS and record["new"] > record["old"]
    return ChangeKind.EXTENDED if is_extended else ChangeKind.MOVED
