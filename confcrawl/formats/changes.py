"""Changes and held readings, as records and as text. See docs/records.md."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from confcrawl.base.clock import iso_instant
from confcrawl.base.text import printable
from confcrawl.formats.quotations import marked
from confcrawl.formats.terminal import table_lines
from confcrawl.model.schedule import MAIN_TRACK, STATUS, URL, Field
from confcrawl.store.held import Status

_WHICH = ("id", "acronym", "year", "field", "round", "old", "new")
_DETAILS = ("track", "old_time", "old_timezone", "new_time", "new_timezone", "confidence")
CHANGE_COLUMNS = (*_WHICH, "kind", "run", "seen_at", "quote", "page", *_DETAILS, "source", "change", "url")
HOLD_COLUMNS = (
    "id",
    "edition",
    *_WHICH[1:],
    "reason",
    "run",
    "seen_at",
    "quote",
    "page",
    *_DETAILS,
    "old_quote",
    "name",
    "found_on",
    "old_end",
    "new_end",
)


def change_record(entry: Mapping[str, Any]) -> dict[str, Any]:
    record = _shared(entry) | {
        "id": entry["edition_id"],
        "round": entry["round_number"],
        "kind": entry["kind"],
    }
    record["quote"] = record["quote"] or entry["note"] or None
    record |= {"source": entry["origin"], "change": entry["id"], "url": entry["url"]}
    return {key: record[key] for key in (*CHANGE_COLUMNS, "struck")}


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
    """Times and zones are shown where they have changed too."""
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


def changes_table(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    rows = ((r["id"], subject(r), r["kind"], *sides(r), quotation(r), r["page"]) for r in records)
    return table_lines(("id", "field", "kind", "old", "new", "quote", "page"), rows)


def status_news(record: Mapping[str, Any]) -> str:
    """Empty for any other change."""
    return "" if record["field"] != STATUS else record["new"] or f"no longer {record['old']}"


def change_for_people(record: Mapping[str, Any]) -> list[str]:
    old, new = sides(record)
    move = f"{old} -> {new or 'nothing'}" if old else new
    news = status_news(record) or f"{subject(record)} {record['kind']}, {move}"
    return _with_proof(f"{record['acronym']} {record['year']}: {news}", record)


def hold_for_people(record: Mapping[str, Any]) -> list[str]:
    if record["found_on"]:
        headline = f"[{record['id']}] {record['acronym']} {record['year']}: a new edition at {record['new']}"
        details = (f"Held because {record['reason']}.", record["name"], dates_in_words(record["dates"]))
        return _with_proof(headline, {**record, "page": f"Found from {record['found_on']}"}, *details)
    old, new = (side or "nothing" for side in sides(record))
    headline = f"[{record['id']}] {record['acronym']} {record['year']}: {subject(record)} {old} -> {new}"
    sure = (
        f" (confidence {min(record['confidence'], 0.99):.2f})"
        if record["confidence"] and record["page"]
        else ""
    )
    return _with_proof(headline, record, f"Held because {record['reason']}{sure}.")


def settlement(hold: Mapping[str, Any], verdict: Status) -> str:
    """What a verdict on a held reading has come to."""
    ends = [hold, *filter(None, [hold.get("end")])]
    old, new = (" to ".join(dict.fromkeys(in_words(end[side]) for end in ends)) for side in ("old", "new"))
    result = f"is {new}" if verdict is Status.ACCEPTED else f"stays {old}"
    if verdict is Status.ACCEPTED and any(end["old"] and end["old"]["locked"] for end in ends):
        result += f", in place of the locked {old}"
    name = "event" if ends[1:] else subject({**hold, "round": None})
    return f"[{hold['id']}] {verdict}: {hold['edition_id']} {name} {result}."


def dates_in_words(dates: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {dates[name]}" for name in Field if name in dates)


def _with_proof(headline: str, record: Mapping[str, Any], *remarks: str) -> list[str]:
    details = [*remarks, quotation(record), record["page"]]
    return [printable(headline), *(f"    {printable(detail)}" for detail in details if detail)]
