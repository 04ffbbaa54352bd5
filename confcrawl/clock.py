"""The one place that reads the time, so that CONFCRAWL_NOW can replace it."""

import os
import re
from datetime import UTC, date, datetime, timedelta

from confcrawl.errors import InputError

_SPAN = re.compile(r"(\d{1,4}) ?([hdw])(?:ours?|ays?|eeks?)?")
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}


def now() -> datetime:
    fixed = os.environ.get("CONFCRAWL_NOW", "").strip()
    if not fixed:
        return datetime.now(UTC)
    try:
        instant = datetime.fromisoformat(fixed)
    except ValueError:
        raise InputError(
            f"CONFCRAWL_NOW is {fixed!r}; it must be an ISO instant such as 2027-01-31T02:00:00Z."
        ) from None
    return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)


def iso_instant(instant: datetime) -> str:
    return f"{instant.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def parse_when(text: str, option: str) -> datetime:
    """A day or an instant, in UTC unless it says otherwise, or a time ago such as "36h" or "2 weeks"."""
    try:
        if _SPAN.fullmatch(span := text.strip().lower().replace("yesterday", "1d").removesuffix(" ago")):
            return now() - parse_span(span, option)
        instant = datetime.fromisoformat(text.strip())
        return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise InputError(
            f"{option} is {text!r}; give a day (2027-01-31), an instant (2027-01-31T02:00Z), "
            "or a time ago (36h, 7d, 2w)."
        ) from None


def parse_span(text: str, option: str) -> timedelta:
    """A bare number is of days."""
    if match := _SPAN.fullmatch(text.strip().lower() + "d" * text.strip().isdecimal()):
        return int(match[1]) * _UNITS[match[2]]
    raise InputError(f"{option} is {text!r}; give hours, days or weeks, such as 12h, 7d or 2w.")


def parse_window(
    since: str | None, until: str | None, dashes: str = ""
) -> tuple[datetime | None, datetime | None]:
    """A day given as the end is included. `dashes` go before the options' names."""
    start = None if since is None else parse_when(since, f"{dashes}since")
    end = None if until is None else parse_when(until, f"{dashes}until")
    if end and until and re.fullmatch(r"\d{4}-?\d\d-?\d\d", until.strip()):
        end += timedelta(days=1, microseconds=-1) if end.date() < date.max else timedelta()
    if start and end and end < start:
        raise InputError(f"{dashes}until is before {dashes}since.")
    return start, end
