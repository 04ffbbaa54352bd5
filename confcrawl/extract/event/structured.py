"""The schema.org events that a page describes in JSON-LD."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from confcrawl.model.layout import Layout

_DEEPEST = 4


@dataclass(frozen=True)
class StructuredEvent:
    name: str
    start: date
    end: date | None
    place: str  # the words of its location
    online: bool


def structured_events(page: Layout) -> Iterator[StructuredEvent]:
    for source in page.json_ld:
        try:
            data = json.loads(source)
        except (ValueError, RecursionError):
            continue
        for event in _events(data, _DEEPEST):
            if start := _day(event.get("startDate")):
                online = "OnlineEvent" in str(event.get("eventAttendanceMode"))
                place = ", ".join(_words(event.get("location"), _DEEPEST))
                name = " ".join(_words([event.get("name"), event.get("alternateName")], 2))
                yield StructuredEvent(name, start, _day(event.get("endDate")), place, online)


def _events(data: Any, depth: int) -> Iterator[dict[str, Any]]:
    """Yield the top-level events. Their subEvent and superEvent are other events, and are skipped."""
    if isinstance(data, list) and depth:
        for entry in data:
            yield from _events(entry, depth - 1)
    elif isinstance(data, dict) and depth:
        if "Event" in str(data.get("@type")):
            yield data
        yield from _events([data.get("@graph"), data.get("mainEntity")], depth - 1)


def _day(value: Any) -> date | None:
    try:
        day = date.fromisoformat(str(value)[:10])
    except ValueError:
        return None
    return day if 1950 <= day.year <= 2100 else None


def _words(value: Any, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        # JSON escapes can produce control characters, which the layout script removes from other text.
        yield "".join(c if c.isprintable() else " " for c in value[:200])
    elif isinstance(value, list) and depth:
        for entry in value[:5]:
            yield from _words(entry, depth - 1)
    elif isinstance(value, dict) and depth:
        keys = ("name", "address", "addressLocality", "addressRegion", "addressCountry")
        yield from _words([value.get(key) for key in keys], depth)
