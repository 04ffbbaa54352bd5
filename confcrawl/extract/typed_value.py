"""A day, a time or a zone, as a person types it on the command line or in a table."""

import re
from contextlib import suppress
from datetime import date, time

from confcrawl.errors import InputError
from confcrawl.extract.dates.clock_time import read_time
from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR
from confcrawl.model.schedule import (
    CANCELLED,
    FACTS,
    STATUS,
    STATUSES,
    SUBMISSION_URL,
    URL,
    Evidence,
    Fact,
    Value,
)
from confcrawl.model.zones import abbreviations, is_region
from confcrawl.net.urls import usable_url
from confcrawl.text import printable

_LONGEST = 100
_LONGEST_TEXT = 300
_NOTHING = ("", "none", "null", "tba", "tbd")


def typed_value(field: str, text: str, note: str = "") -> Value | Fact | None:
    """A person's own value for any field, with the note as its evidence. None stands for its removal."""
    text, note = typed_text(text), typed_text(note)
    if text.lower() in _NOTHING:
        return None
    evidence = Evidence(note or "Set by hand", "", 1.0)
    if field in (URL, SUBMISSION_URL):
        return Fact(usable_url(text), evidence)
    if field == STATUS:
        status = text.lower().replace("canceled", CANCELLED)
        if status not in STATUSES:
            raise InputError(f"{text[:_LONGEST]!r} is no status. Give {', '.join(STATUSES)} or none.")
        return Fact(status, evidence)
    if field in FACTS:
        return Fact(text, evidence)
    day, time_of_day, zone = typed_deadline(text)
    return Value(day, evidence, time_of_day, zone)


def typed_text(text: str) -> str:
    if len(tidy := " ".join(printable(text).split())) > _LONGEST_TEXT:
        raise InputError(f"A value or a note may have at most {_LONGEST_TEXT} characters.")
    return tidy


def typed_deadline(text: str) -> tuple[date, time | None, str | None]:
    """Such as "2026-12-04", "4 Dec 2026" or "2026-12-04 23:59 AoE"."""
    with suppress(ValueError):  # the usual case needs no word lists
        if len(text) == 10 and FIRST_YEAR <= date.fromisoformat(text).year <= LAST_YEAR:
            return date.fromisoformat(text), None, None
    words = re.sub(r"(?<=\d)T(?=\d)", " ", text[:_LONGEST])
    cluster = cluster_of_text(words)
    marks = read_dates(cluster, vocabulary.load(), None) if cluster else []
    if cluster and len(marks) == 1 and not marks[0].last and (printed := marks[0].first) and printed.year:
        if marks[0].other_order:
            raise InputError(f"{text!r} could be either of two days. Write it as YYYY-MM-DD.")
        day = printed.in_year(printed.year)
        if day and FIRST_YEAR <= day.year <= LAST_YEAR and not cluster.text[: marks[0].start].strip():
            return day, *_time_and_zone(cluster.text[marks[0].end :].strip(" ,."))
    raise InputError(f'{text[:_LONGEST]!r} is not a day. Write it as 2026-12-04, or "2026-12-04 23:59 AoE".')


def _time_and_zone(rest: str) -> tuple[time | None, str | None]:
    """Anything left over is refused: to drop a mistyped zone would silently move the deadline."""
    rest = re.sub(r"(?<=\d)Z$", " UTC", re.sub(r"(?<=\d:\d\d) ?(?=[+-]\d)", " UTC", rest))
    match = re.fullmatch(r"(?:at )?(\d[\d:.]* ?(?:[ap]\.?m\.?)?|noon|midnight)? ?(.*)", rest, re.IGNORECASE)
    clock, name = (match[1], match[2].strip("()")) if match else (None, rest)
    return typed_time(clock) if clock else None, typed_zone(name) if name else None


def typed_time(text: str) -> time:
    if (time_of_day := read_time(text, vocabulary.load()).time_of_day) is None:
        raise InputError(f"{text.strip()[:_LONGEST]!r} is not a time such as 23:59.")
    return time_of_day


def typed_zone(text: str) -> str:
    if is_region(text):
        return text
    spelt = {known.lower(): known for known in abbreviations()}
    if zone := spelt.get(text.lower()) or read_time(text.upper(), vocabulary.load()).zone:
        return zone
    raise InputError(f"{text[:_LONGEST]!r} is not a zone such as AoE, UTC+2, PT or Europe/Berlin.")
