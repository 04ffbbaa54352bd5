"""Days, times and spans as pages and messages say them. web/static/site.js uses the same words."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any
from urllib.parse import unquote

from confcrawl.formats.records import changes
from confcrawl.model.edition import Edition
from confcrawl.model.names import titled
from confcrawl.model.schedule import FACTS, TIME, ZONE, Value
from confcrawl.store.sources.corrections import HEADING
from confcrawl.store.writing import finds
from confcrawl.text import count

_STEPS = {
    "camera_ready": "Camera-ready",
    "rebuttal_start": "Rebuttal begins",
    "rebuttal": "Rebuttal ends",
    "supplementary": "Supplementary material",
    "artifact": "Artifacts",
    "start": "First day",
    "end": "Last day",
    "name": "Full name",
    "url": "Site",
    "submission_url": "Where to submit",
}
_LONGEST_ADDRESS = 60


def title(edition: Edition) -> str:
    return titled(edition.acronym, edition.year)


def step(field: str) -> str:
    return _STEPS.get(field) or field[:1].upper() + field[1:].replace("_", " ")


def day(value: date | str, weekday: bool = False) -> str:
    when = date.fromisoformat(value) if isinstance(value, str) else value
    return f"{when:%a} " * weekday + f"{when.day} {when:%b %Y}"


def period(first: date | None, last: date | None) -> str:
    if not (first and last and first < last):
        only = first or last
        return day(only) if only else ""
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}–{day(last)}"
    return (
        f"{first.day} {first:%b} – {day(last)}" if first.year == last.year else f"{day(first)} – {day(last)}"
    )


def stated_time(value: Value) -> str:
    """Format the time and zone, and say what is missing or assumed, since that can mean hours."""
    clock = "" if value.time_of_day is None else f"{value.time_of_day:%H:%M}"
    given = f"{clock} {value.zone or ''}".strip()
    if value.earliest:
        return f"{given}, {'zone' if clock and not value.zone else 'exact time'} unclear".lstrip(", ")
    if value.instant and not clock:
        return f"{given}, end of day assumed"
    if missing := [name for name, part in ((TIME, clock), (ZONE, value.zone)) if not part]:
        return f"{given}, no {missing[0]} stated" if given else "no time stated"
    return given + f" ({' and '.join(value.assumed)} assumed)" * bool(value.assumed)


def subject(record: Mapping[str, Any]) -> str:
    """Name the field and round of a change or a held reading."""
    name = "Event" if record.get("old_end") or record.get("new_end") else step(record["field"])
    return name + (f" (round {record['round']})" if (record["round"] or 1) > 1 else "")


def sides(record: Mapping[str, Any]) -> list[str | None]:
    """The old and the new value of a change or a held reading."""
    texts = changes.sides(record)
    if record["field"] in (*FACTS, *HEADING, finds.FIELD):
        return texts
    if record.get("old_end") or record.get("new_end"):
        days = ((record[side], record[f"{side}_end"]) for side in ("old", "new"))
        return [period(*(each and date.fromisoformat(each) for each in both)) or None for both in days]
    return [text and day(text[:10]) + text[10:] for text in texts]


def time_left(span: timedelta) -> str:
    """Always rounded down."""
    hours, minutes = divmod(int(span.total_seconds()) // 60, 60)
    if span <= timedelta(0):
        return "closed"
    if hours >= 48:
        return count(span.days, "day")
    return f"{hours}h {minutes:02}m" if hours else f"{minutes} min"


def days_left(days: int) -> str:
    """Yesterday may not yet have ended in the deadline's own zone."""
    return count(days, "day") if days > 0 else "yesterday" if days else "today"


def ago(moment: datetime, now: datetime) -> str:
    minutes = int((now - moment).total_seconds()) // 60
    if minutes < 1:
        return "just now"
    for size, unit, up_to in ((1, "minute", 60), (60, "hour", 48), (1440, "day", 60), (43_200, "month", 24)):
        if minutes // size < up_to:
            return f"{count(minutes // size, unit)} ago"
    return f"{minutes // 525_600} years ago"


def short_address(url: str) -> str:
    text = unquote(url.partition("://")[2]).removeprefix("www.").rstrip("/")
    text = text if text.isprintable() else url
    return text if len(text) <= _LONGEST_ADDRESS else f"{text[:34]}…{text[-25:]}"


def telling_id(record: Mapping[str, Any], key: str = "id") -> str:
    """An id from a directory's table may be a bare number, which needs the edition's name beside it."""
    edition_id: str = record[key]
    has_words = any(map(str.isalpha, edition_id))
    return edition_id if has_words else f"{edition_id} ({titled(record['acronym'], record['year'])})"
