"""A day, a time or a zone, as a person types it on the command line."""

import re
from datetime import date, time

from confcrawl import vocabulary
from confcrawl.errors import InputError
from confcrawl.extract.clock_time import read_time
from confcrawl.extract.clusters import cluster_of_text
from confcrawl.extract.date_reader import read_dates
from confcrawl.formats.table import FIRST_YEAR, LAST_YEAR
from confcrawl.zones import abbreviations, is_region

_LONGEST = 100


def typed_deadline(text: str) -> tuple[date, time | None, str | None]:
    """Such as "2026-12-04", "4 Dec 2026" or "2026-12-04 23:59 AoE"."""
    words = re.sub(r"(?<=\d)T(?=\d)", " ", text[:_LONGEST])
    cluster = cluster_of_text(words)
    marks = read_dates(cluster, vocabulary.load(), None) if cluster else []
    if cluster and len(marks) == 1 and not marks[0].last and (printed := marks[0].first) and printed.year:
        if marks[0].other_order:
            raise InputError(f"{text!r} could be either of two days. Write it as YYYY-MM-DD.")
        day = printed.in_year(printed.year)
        if day and FIRST_YEAR <= day.year <= LAST_YEAR and not cluster.text[: marks[0].start].strip():
            return day, *_time_and_zone(cluster.text[marks[0].end :].strip(" ,."), text)
    raise InputError(f'{text[:_LONGEST]!r} is not a day. Write it as 2026-12-04, or "2026-12-04 23:59 AoE".')


def _time_and_zone(rest: str, whole: str) -> tuple[time | None, str | None]:
    """Anything left over is refused: to drop a mistyped zone would silently move the deadline."""
    rest = re.sub(r"(?<=\d)Z$", " UTC", re.sub(r"(?<=\d:\d\d) ?(?=[+-]\d)", " UTC", rest))
    match = re.fullmatch(r"(?:at )?(\d[\d:.]* ?(?:[ap]\.?m\.?)?|noon|midnight)? ?(.*)", rest, re.IGNORECASE)
    clock, name = (match[1], match[2].strip("()")) if match else (None, rest)
    time_of_day = read_time(clock, vocabulary.load()).time_of_day if clock else None
    spelt = {known.lower(): known for known in abbreviations()}
    zone = (
        name
        if is_region(name)
        else spelt.get(name.lower()) or read_time(name.upper(), vocabulary.load()).zone
    )
    if (clock and time_of_day is None) or (name and zone is None):
        raise InputError(f"In {whole!r}, {rest!r} is not a time and a zone such as 23:59 AoE or 17:00 UTC+2.")
    return time_of_day, zone
