"""What a search has found, as records and as text."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from confcrawl.formats.record import edition_record
from confcrawl.formats.terminal import printable
from confcrawl.store import schedules, search
from confcrawl.store.queries import Connection


def match_records(connection: Connection, text: str, ids: list[str], now: datetime) -> list[dict[str, Any]]:
    """Edition records in that order, each with a passage of its call that has the words."""
    passages = search.snippets(connection, search.Query.parse(text), ids)
    return [
        edition_record(edition, schedule, now)
        | {"snippet": found.text if found else None, "snippet_page": found.page if found else None}
        for edition, schedule in schedules.in_order(connection, ids)
        for found in [passages.get(edition.id)]
    ]


def match_for_people(record: Mapping[str, Any]) -> str:
    facts = [
        record["paper"] and f"paper {record['paper']} {record['timezone'] or ''}".strip(),
        record["start"] and f"event {record['start']}",
        record["place"],
    ]
    details = ["; ".join(filter(None, facts)), record["snippet"] and f'"{record["snippet"]}"']
    lines = [
        f"{record['id']}  {record['name'] or record['acronym']}",
        *(f"    {line}" for line in (*details, record["snippet_page"] or record["url"]) if line),
    ]
    return "".join(f"{printable(line)}\n" for line in lines)
