"""Deadlines, zones and an event's days, as directories write them."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from confcrawl.errors import InputError
from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.extract.typed_value import typed_deadline
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR
from confcrawl.model.schedule import TIME, ZONE, Origin, Value
from confcrawl.model.zones import (
    ANYWHERE_ON_EARTH,
    END_OF_DAY,
    abbreviations,
    clock_in,
    instant,
    is_region,
    meanings_of,
    offset_name,
)

_STAMP = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(?:[ T]+(\d\d?):(\d\d)(?::(\d\d))?)?")
_OFFSET = re.compile(r"(?:UTC|GMT) ?(?:([+−-]) ?(\d\d?)(?::?([0-5]\d))?)?", re.IGNORECASE)
_UNKNOWN = re.compile(r"|tb[adc]\b.*|to be .*|none|n/?a|unknown|cancell?ed|closed|[-–—?]+", re.IGNORECASE)
_FURTHER_DAY = re.compile(r"\s*(&|and|[-–])\s*\d\d?\b")
_DASH = re.compile(r"(?<=\d) ?(?:[-–—]|to) ?")
_FURTHEST_OFFSET = 14


def is_unknown(text: str) -> bool:
    return bool(_UNKNOWN.fullmatch(text))


@cache
def read_zone(text: str) -> str | None:
    """Return the zone as records name it. GMT+8 is ahead of UTC, but the IANA name Etc/GMT+8 is behind."""
    if match := _OFFSET.fullmatch(text):
        minutes = int(match[2] or 0) * 60 + int(match[3] or 0)
        if minutes > _FURTHEST_OFFSET * 60:
            return None
        return offset_name(minutes if match[1] == "+" else -minutes)
    return text if is_region(text) else {name.lower(): name for name in abbreviations()}.get(text.lower())


def read_stamp(text: str) -> tuple[date, time | None, str | None]:
    """Parse a deadline into its day, time and zone. Raises ValueError."""
    if match := _STAMP.fullmatch(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in match.groups())
        if FIRST_YEAR <= year <= LAST_YEAR:
            clock = END_OF_DAY if (hour, minute) == (24, 0) else time(hour, minute, second)
            return date(year, month, day), clock if match[4] else None, None
    try:
        return typed_deadline(text)
    except InputError as error:
        raise ValueError(error) from None


class Stamp(NamedTuple):
    """A deadline, ready to be written in some zone."""

    clock: datetime
    zone: str
    assumed: tuple[str, ...]  # for a person to read
    is_exact: bool  # imported from a directory, so its seconds are kept

    def text(self, like: str) -> str:
        """Format the deadline with the precision of `like`, and with its convention for seconds."""
        match = _STAMP.search(like.replace("%Y", "2000").replace("%y", "2000"))
        if match and not match[4] and TIME in " ".join(self.assumed):
            return f"{self.clock:%Y-%m-%d}"
        if match and match[4] and not match[6]:
            return f"{self.clock:%Y-%m-%d %H:%M}"
        seconds = match[6] if match and match[6] and match[5] == "59" else "59"
        follows_habit = self.clock.minute == 59 and not self.is_exact
        return f"{self.clock:%Y-%m-%d %H:%M}:{seconds if follows_habit else f'{self.clock:%S}'}"


def stamp(value: Value, zone: str, usual: Value | None) -> Stamp:
    """Convert `value` to the entry's `zone`. A missing time or zone comes from the `usual` deadline."""
    usual_zone, usual_time = (usual.zone or zone, usual.time_of_day) if usual else (zone, None)
    moment = usual and instant(usual.day, usual.time_of_day, usual.zone)
    # the end of a day in AoE, written in another zone
    if moment and (moment.hour, moment.minute) == (11, 59):
        usual_zone, usual_time = ANYWHERE_ON_EARTH, None
    is_known = instant(value.day, END_OF_DAY, value.zone) is not None
    meant = _likeliest_meaning(value, usual_zone) if value.zone else usual_zone
    is_usual_zone = instant(value.day, END_OF_DAY, meant) == instant(value.day, END_OF_DAY, usual_zone)
    clock = value.time_of_day or (usual_time if is_usual_zone else None) or END_OF_DAY
    assumed = [f"the {TIME} {clock:%H:%M}"] * (value.time_of_day is None or TIME in value.assumed)
    assumed += [f"the {ZONE} {meant}"] * (not is_known or ZONE in value.assumed)
    moment = instant(value.day, clock, meant)
    local = clock_in(moment, zone) if moment and meant != zone else None
    # If the entry already has this time, trust its zone. Otherwise use the earliest possible instant.
    is_borne_out = bool(usual and not usual.assumptions and _minute(usual) == _minute(value) is not None)
    if value.earliest and moment and value.earliest < moment and not is_borne_out:
        local, assumed = clock_in(value.earliest, zone), ["the earliest time that the site may mean"]
    is_exact = bool(value.time_of_day and value.standing and value.standing.origin is Origin.IMPORT)
    return Stamp(local or datetime.combine(value.day, clock), zone, tuple(assumed), is_exact)


def _minute(value: Value) -> time | None:
    return value.time_of_day and value.time_of_day.replace(second=0)


def _likeliest_meaning(value: Value, usual_zone: str) -> str:
    """Resolve a name such as CST: to the entry's zone if it fits, else to the one whose day ends first."""
    ends = {
        end: each for each in meanings_of(value.zone or "") if (end := instant(value.day, END_OF_DAY, each))
    }
    usual = instant(value.day, END_OF_DAY, usual_zone)
    return ends[usual if usual in ends else min(ends)] if ends else usual_zone


def as_offset(value: Value, step: int = 1) -> str | None:
    """Return the zone's offset on that day, as UTC+2 for CEST, if it is a multiple of `step` minutes."""
    clock = value.time_of_day or END_OF_DAY
    if moment := instant(value.day, clock, value.zone):
        minutes = (datetime.combine(value.day, clock) - moment.replace(tzinfo=None)) // timedelta(minutes=1)
        return None if minutes % step else offset_name(minutes)
    return None


@cache
def read_days(text: str, year: int) -> tuple[date, date] | None:
    """Parse days such as "May 30 - June 2, 2027". Returns None for a bare month or unclear text."""
    cluster = cluster_of_text(re.sub(r"(?<=[a-z]), ", " ", text[:200]))
    marks = read_dates(cluster, vocabulary.load(), year) if cluster else []
    if not cluster or not marks or any(mark.other_order or mark.either for mark in marks):
        return None
    first, last = marks[0].first, marks[0].last or marks[0].first
    if marks[1:]:  # as in "September 18 - September 18"
        is_a_period = len(marks) == 2 and _DASH.fullmatch(cluster.text, marks[0].end, marks[1].start)
        last = marks[1].first if is_a_period and not (marks[0].last or marks[1].last) else None
    if not (first and last) or _FURTHER_DAY.match(cluster.text, marks[-1].end):
        return None
    with suppress(ValueError):
        end = date(last.year or first.year or year, last.month, last.day)
        return date(first.year or end.year - (first.month > last.month), first.month, first.day), end
    return None


def days_text(start: date, end: date | None, like: str, year: int | None) -> str:
    """Format days in the style of `like`: its dash, month names, repeated month, and year or none.

    A year other than the edition's is always written.
    """
    end = end if end and end >= start else None
    months = re.findall(r"[A-Z][a-z]{2,}", like)
    is_short = any(month in calendar.month_abbr and month != "May" for month in months)
    names = calendar.month_abbr if is_short else calendar.month_name
    dash = match[0] if (match := _DASH.search(like)) else "-"
    text = f"{names[start.month]} {start.day}"
    if end and end != start:
        repeats = end.month != start.month or (months[1:] and months[0] == months[1])
        text += f", {start.year}" * (end.year != start.year)
        text += " - " if repeats and dash == "-" and not months[1:] else dash
        text += f"{names[end.month]} {end.day}" if repeats else str(end.day)
    return text + f", {(end or start).year}" * bool(re.search(r"\d{4}", like) or (end or start).year != year)
