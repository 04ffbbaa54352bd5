"""Time zones as records name them, and the instant at which a deadline falls."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from confcrawl.data_files import KEYWORDS, read_toml

ANYWHERE_ON_EARTH = "AoE"
END_OF_DAY, LAST_MINUTE = time(23, 59, 59), time(23, 59)

_OFFSET = re.compile(r"UTC([+-])(\d+)(?::(\d\d))?")


@cache
def abbreviations() -> dict[str, dict[str, Any]]:
    return read_toml(KEYWORDS / "zones.toml")


def offset_name(minutes: int) -> str:
    if minutes == -12 * 60:
        return ANYWHERE_ON_EARTH
    hours, rest = divmod(abs(minutes), 60)
    return "UTC" + f"{'-' if minutes < 0 else '+'}{hours}{f':{rest:02}' * bool(rest)}" * bool(minutes)


def instant(day: date, time_of_day: time | None, zone: str | None) -> datetime | None:
    """In UTC. None unless both the time and an unambiguous zone are known."""
    if time_of_day is None or zone is None:
        return None
    meanings = (datetime.combine(day, time_of_day, meaning).astimezone(UTC) for meaning in _clocks(zone))
    return min(meanings, default=None)


def meanings_of(zone: str) -> list[str]:
    """Return the zones that a name may mean: CST is one in Chicago and another in Beijing."""
    return list(abbreviations().get(zone, {}).get("may_mean", [zone]))


def clock_in(moment: datetime, zone: str) -> datetime | None:
    """Return the local time in that zone for which `instant` gives this moment."""
    readings = (moment.astimezone(meaning).replace(tzinfo=None) for meaning in _clocks(zone))
    return max(readings, default=None)


@cache
def is_region(name: str) -> bool:
    """An IANA name such as Europe/Berlin, which a person or a directory may give."""
    return "/" in name and name in available_timezones()


def is_zone(name: str) -> bool:
    offset = _OFFSET.fullmatch(name)
    return name in abbreviations() or is_region(name) or bool(offset and int(offset[2]) <= 14)


def _clocks(zone: str) -> list[tzinfo]:
    if match := _OFFSET.fullmatch(zone):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return [timezone(-offset if match[1] == "-" else offset)]
    if is_region(zone):
        return [ZoneInfo(zone)]
    known = abbreviations().get(zone, {})
    meanings: list[tzinfo] = [ZoneInfo(known["region"])] if "region" in known else []
    return meanings + ([timezone(timedelta(hours=known["hours"]))] if "hours" in known else [])
