"""Converting cells to and from their "meaning": the text that the record would have, or "" for none."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Any

from confcrawl.clock import iso_instant
from confcrawl.errors import InputError
from confcrawl.model.schedule import NAME, PLACE, Field, Schedule, Value
from confcrawl.store.own_table import mapping
from confcrawl.store.own_table.mapping import PAPER_INSTANT, PAPER_TIME, ZONE, Column

# Prefixes the meaning of a cell with free text, such as "mid-March". Normalised text never contains it.
UNREADABLE = "\x1f"

_TIME_AFTER_A_DAY = re.compile(r"\s*\d{4}-\d\d-\d\d([ T]\d.*)")
_NOTHING = re.compile(r"|[-–—?]+|t\.?b\.?[acd]\.?|n/?a|none|null|unknown|0000-00-00", re.IGNORECASE)


def meaning(key: str, cell: Any) -> str:
    if isinstance(cell, datetime):
        if key != PAPER_INSTANT:
            return str(cell.date())
        return iso_instant(cell if cell.tzinfo else cell.replace(tzinfo=UTC))
    if isinstance(cell, date | time):
        return cell.isoformat()
    text = " ".join(str(cell or "").split())
    if _NOTHING.fullmatch(text):
        return ""
    # Imported late: it loads the extractor, which few tables need.
    from confcrawl.extract.typed_value import typed_deadline, typed_time, typed_zone

    try:
        if key in tuple(Field):
            return typed_deadline(text)[0].isoformat()
        if key == PAPER_TIME:
            return typed_time(text).isoformat()
        return typed_zone(text) if key == ZONE else text
    except InputError:
        return UNREADABLE + text


def wanted(schedule: Schedule, today: date) -> dict[str, str]:
    """The meaning that each cell should have."""
    shown = schedule.headline(today)
    paper = shown.get(Field.PAPER)
    exact = paper.instant if paper else None
    return {
        **{name.value: shown[name].text if name in shown else "" for name in Field},
        **{name: schedule.facts[name].text if name in schedule.facts else "" for name in (PLACE, NAME)},
        mapping.STATUS: schedule.status or "",
        mapping.DISPUTED: ",".join(schedule.disputed(today)),
        ZONE: paper.zone or "" if paper else "",
        PAPER_TIME: paper.time_of_day.isoformat() if paper and paper.time_of_day else "",
        PAPER_INSTANT: iso_instant(exact) if exact else "",
    }


def content(key: str, new: str, column: Column, old: Any) -> Any:
    """Convert a meaning to the column's type. A date keeps the time of day that the cell had."""
    if not new:
        return None if column.nullable else ""
    if column.type == mapping.TEXT:
        habit = _TIME_AFTER_A_DAY.fullmatch(old or "") if key in tuple(Field) else None
        return new.removesuffix(":00") if key == PAPER_TIME else new + (habit[1] if habit else "")
    if key == PAPER_TIME:
        return time.fromisoformat(new)
    if key == PAPER_INSTANT:
        return datetime.fromisoformat(new).replace(tzinfo=UTC if column.type == mapping.INSTANT else None)
    day = date.fromisoformat(new)
    return day if column.type == mapping.DATE else datetime.combine(day, old.time() if old else time())


def timing_in(cell: Any) -> tuple[time | None, str | None]:
    """Return the time and zone in a text cell. A timestamp's time is only a convention, and is ignored."""
    if not isinstance(cell, str):
        return None, None
    from confcrawl.extract.typed_value import typed_deadline

    return typed_deadline(" ".join(cell.split()))[1:]


def with_timing(value: Value, meanings: Mapping[str, str]) -> Value:
    """Apply the time and zone cells to the paper deadline, where they are present and readable."""
    clock, zone = (meanings.get(key, UNREADABLE) for key in (PAPER_TIME, ZONE))
    time_of_day = (
        value.time_of_day if clock.startswith(UNREADABLE) else time.fromisoformat(clock) if clock else None
    )
    return Value(
        value.day, value.evidence, time_of_day, value.zone if zone.startswith(UNREADABLE) else zone or None
    )
