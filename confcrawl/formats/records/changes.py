"""Changes and held values as records, and the words for their parts. See docs/reference/records.md."""

from collections.abc import Mapping
from typing import Any

from confcrawl.clock import iso_instant
from confcrawl.formats.quotations import marked
from confcrawl.formats.records.types import ChangeRecord
from confcrawl.model.schedule import MAIN_TRACK, STATUS, URL
from confcrawl.text import printable

NEW_CALL = "new call"  # a kind that only Atom feeds have
CHANGE_COLUMNS = tuple(key for key in ChangeRecord.__annotations__ if key != "struck")
HOLD_COLUMNS = (
    *("id", "edition", "acronym", "year", "field", "round", "old", "new", "reason", "run", "seen_at"),
    *("quote", "page", "track", "old_time", "old_timezone", "new_time", "new_timezone", "confidence"),
    *("old_quote", "name", "found_on", "old_end", "new_end"),
)


def change_record(entry: Mapping[str, Any]) -> dict[str, Any]:
    record = _shared(entry) | {"id": entry["edition_id"], "round": entry["round_number"]}
    record["quote"] = record["quote"] or entry["note"] or None
    record |= {"kind": entry["kind"], "source": entry["origin"], "change": entry["id"], "url": entry["url"]}
    return {key: record[key] for key in ChangeRecord.__annotations__}


def hold_record(entry: Mapping[str, Any]) -> dict[str, Any]:
    record = _shared(entry) | {key: entry[key] for key in ("id", "round", "reason")}
    record |= {"edition": entry["edition_id"], "old_quote": entry["old"] and entry["old"]["quote"]}
    record |= {"old": entry["url"]} if entry["field"] == URL else {}
    if end := entry.get("end"):
        record |= {f"{side}_end": _shared(end)[side] for side in ("old", "new")}
    find = entry.get("find", {})
    shown = {key: record.get(key, find.get(key) or None) for key in (*HOLD_COLUMNS, "struck")}
    return shown | {"dates": find.get("dates")}


def _shared(entry: Mapping[str, Any]) -> dict[str, Any]:
    record = {key: entry[key] for key in ("acronym", "year", "field", "track")}
    record |= {key: (entry["new"] or {}).get(key) or None for key in ("quote", "page", "confidence")}
    record["struck"] = (entry["new"] or {}).get("struck", [])
    for side in ("old", "new"):
        row = entry[side] or {}
        record[side] = row.get("day") or row.get("words")
        record |= {f"{side}_time": _clock(row), f"{side}_timezone": row.get("zone")}
    return record | {"run": entry["run_id"], "seen_at": iso_instant(entry["seen_at"])}


def _clock(row: Mapping[str, Any]) -> str | None:
    text: str | None = row.get("time_of_day")
    return text and text[:5] + text[5:].removesuffix(":00")


def in_words(row: Mapping[str, Any] | None) -> str:
    """A stored value, with its time and zone."""
    parts = [row["day"] or row["words"], _clock(row), row["zone"]] if row else []
    return " ".join(filter(None, parts)) or "nothing"


def subject(record: Mapping[str, Any]) -> str:
    """Such as "paper", "paper (round 2)" or "poster notification"."""
    track = "" if record["track"] == MAIN_TRACK else f"{record['track']} "
    field = "event" if _is_of_the_event(record) else record["field"]
    return f"{track}{field}" + (f" (round {record['round']})" if (record["round"] or 1) > 1 else "")


def _is_of_the_event(record: Mapping[str, Any]) -> bool:
    return bool(record.get("old_end") or record.get("new_end"))


def sides(record: Mapping[str, Any]) -> list[str | None]:
    """Return the old and new values as text, with times and zones if those changed too."""
    if _is_of_the_event(record):
        return [
            " to ".join(filter(None, (record[side], record[f"{side}_end"]))) or None
            for side in ("old", "new")
        ]
    timing = ("_time", "_timezone")
    has_changed = (
        record["old"] and record["new"] and any(record[f"old{k}"] != record[f"new{k}"] for k in timing)
    )
    keys = ("", *timing) if has_changed else ("",)
    return [" ".join(filter(None, (record[side + key] for key in keys))) or None for side in ("old", "new")]


def quotation(record: Mapping[str, Any]) -> str:
    return f'"{marked(record["quote"], record["struck"])}"' if record["quote"] else ""


def status_news(record: Mapping[str, Any]) -> str:
    """Describe a change of status. Returns "" for any other change."""
    return "" if record["field"] != STATUS else record["new"] or f"no longer {record['old']}"


def change_for_people(record: Mapping[str, Any]) -> list[str]:
    old, new = sides(record)
    move = f"{old} -> {new or 'nothing'}" if old else new
    news = status_news(record) or f"{subject(record)} {record['kind']}, {move}"
    if record["kind"] == NEW_CALL:
        news = f"{NEW_CALL}, {subject(record)} deadline {new}"
    return with_proof(f"{record['acronym']} {record['year']}: {news}", record)


def with_proof(headline: str, record: Mapping[str, Any], *remarks: str) -> list[str]:
    details = [*remarks, quotation(record), record["page"]]
    return [printable(headline), *(f"    {printable(detail)}" for detail in details if detail)]
