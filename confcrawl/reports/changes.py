"""Changes and held values as text for a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from confcrawl.formats.records.changes import in_words, quotation, sides, subject, with_proof
from confcrawl.model.schedule import Field
from confcrawl.reports.terminal import table_lines
from confcrawl.reports.wording import telling_id
from confcrawl.store.writing.held import HoldStatus


def changes_table(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    rows = ((telling_id(r), subject(r), r["kind"], *sides(r), quotation(r), r["page"]) for r in records)
    return table_lines(("id", "field", "kind", "old", "new", "quote", "page"), rows)


def hold_for_people(record: Mapping[str, Any]) -> list[str]:
    if record["found_on"]:
        headline = f"[{record['id']}] {record['acronym']} {record['year']}: a new edition at {record['new']}"
        details = (f"Held because {record['reason']}.", record["name"], dates_in_words(record["dates"]))
        return with_proof(headline, {**record, "page": f"Found from {record['found_on']}"}, *details)
    old, new = (side or "nothing" for side in sides(record))
    headline = f"[{record['id']}] {record['acronym']} {record['year']}: {subject(record)} {old} -> {new}"
    has_confidence = record["confidence"] and record["page"]
    sure = f" (confidence {min(record['confidence'], 0.99):.2f})" if has_confidence else ""
    return with_proof(headline, record, f"Held because {record['reason']}{sure}.")


def settlement(hold: Mapping[str, Any], verdict: HoldStatus) -> str:
    """Describe the result of accepting or rejecting a held reading."""
    ends = [hold, *filter(None, [hold.get("end")])]
    old, new = (" to ".join(dict.fromkeys(in_words(end[side]) for end in ends)) for side in ("old", "new"))
    result = f"is {new}" if verdict is HoldStatus.ACCEPTED else f"stays {old}"
    if verdict is HoldStatus.ACCEPTED and any(end["old"] and end["old"]["locked"] for end in ends):
        result += f", in place of the locked {old}"
    name = "event" if ends[1:] else subject({**hold, "round": None})
    return f"[{hold['id']}] {verdict}: {telling_id(hold, 'edition_id')} {name} {result}."


def dates_in_words(dates: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {dates[name]}" for name in Field if name in dates)
