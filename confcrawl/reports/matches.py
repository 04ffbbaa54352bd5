"""What a search has found, as records and as text."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from confcrawl.formats.records.editions import edition_record
from confcrawl.formats.records.types import MatchRecord
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import schedules, search
from confcrawl.store.reading.filters import Filters
from confcrawl.store.reading.search_words import Snippet
from confcrawl.text import printable


class Matches(NamedTuple):
    ids: list[str]  # the best first
    snippets: dict[str, Snippet]
    total: int


def find_matches(connection: Connection, filters: Filters, part: slice, now: datetime) -> Matches:
    """Search, and return that slice of the results."""
    query, among = search.Query.parse(filters.text), replace(filters, text="").chosen(connection, now)
    best, total = search.ranked(connection, query, now.date(), *among, part.stop)
    return Matches(best[part], search.snippets(connection, query, best[part]), total)


def match_records(connection: Connection, matches: Matches, now: datetime) -> list[MatchRecord]:
    """Edition records, each with a passage of its call that has the words."""
    records: list[MatchRecord] = []
    for edition, schedule in schedules.in_order(connection, matches.ids):
        found = matches.snippets.get(edition.id)
        text, page = (found.text, found.page) if found else (None, None)
        records.append({**edition_record(edition, schedule, now), "snippet": text, "snippet_page": page})
    return records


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
