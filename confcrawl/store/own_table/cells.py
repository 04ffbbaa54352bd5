"""What a cell means, and what to put in it. A meaning is text as the record has it, or "" for none."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Any

from confcrawl.clock import iso_instant
from confcrawl.errors import InputError
from confcrawl.model.schedule import NAME, PLACE, Field, Schedule, Value
from confcrawl.store.own_table import mapping
from confcrawl.store.own_table.mapping import PAPER_INSTANT, PAPER_TIME, ZONE, Column

# Begins the meaning of a cell that holds a person's words, such as "mid-March". No tidied text has it.
UNREADABLE = "\x1f"

_TIME_AFTER_A_DAY = re.compile(r"\s*\d{4}-\d\d-\d\d([ T]\d.*)")
_NOTHING = re.compile(r"|[-–—?]+|t\.?b\.?[acd]\.?|n/?a|none|null|unknown|0000-00-00", re.IGNORECASE)


def meaning(key: str, cell: Any) -> str:
    if isinstance(cell, datetime):
        return (
            iso_instant(cell if cell.tzinfo else cell.replace(tzinfo=UTC))
            if key == PAPER_INSTANT
            else str(cell.date())
        )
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
        return (
            typed_time(text).isoformat() if key == PAPER_TIME else typed_zone(text) if key == ZONE else text
        )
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
    """A day keeps the time that it had, since that is the directory's own habit."""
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
    """Of a text cell that has been read as a day. A timestamp's is only a habit, and states nothing."""
    if not isinstance(cell, str):
        return None, None
    from confcrawl.extract.typed_value import typed_deadline

    return typed_deadline(" ".join(cell.split()))[1:]


def with_timing(value: Value, meanings: Mapping[str, str]) -> Value:
    """The paper deadline, with the time and zone of those of their cells that are given."""
    clock, zone = (meanings.get(key, UNREADABLE) for key in (PAPER_TIME, ZONE))
    time_of_day = (
        value.time_of_day if clock.startswith(UNREADABLE) else time.fromisoformat(clock) if clock else None
    )
    return Value(
        value.day, value.evidence, time_of_day, value.zone if zone.startswith(UNREADABLE) else zone or None
    )
