"""Comparing values by their meaning, and naming the difference."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypeAlias

from confcrawl.model.schedule import DUE_DATES, PLACE, STATUS, SUBMISSION_URL, URL, Fact, Field, Value
from confcrawl.model.zones import ANYWHERE_ON_EARTH, END_OF_DAY, instant, offset_name
from confcrawl.net.urls import page_key

AnyValue: TypeAlias = Value | Fact

_MINUTE = timedelta(minutes=1)  # 23:59, 23:59:59 and midnight are one time
_WESTERN_ZONES = [offset_name(hours * 60) for hours in range(-11, 1)]


class ChangeKind(StrEnum):
    CONFIRMED = "confirmed"  # the only one that is not written to the history
    BASELINE = "baseline"  # an edition's first reading, which is not reported as news
    ANNOUNCED = "announced"
    EXTENDED = "extended"
    MOVED = "moved"
    CORRECTED = "corrected"  # the site did not change: confcrawl or a source had it wrong
    CANCELLED = "cancelled"
    POSTPONED = "postponed"
    WITHDRAWN = "withdrawn"
    SET = "set"
    UNDONE = "undone"


def are_the_same(name: str, one: AnyValue, other: AnyValue, same_place: Callable[[str, str], bool]) -> bool:
    if isinstance(one, Value) and isinstance(other, Value):
        return same_moment(one, other)
    if name in (URL, SUBMISSION_URL):
        return page_key(one.text) == page_key(other.text)
    return same_place(one.text, other.text) if name == PLACE else one.text == other.text


def kind_of(name: str, old: AnyValue | None, new: AnyValue | None) -> ChangeKind:
    """Classify a change, assuming that the site itself made it."""
    if name == STATUS and new:
        return ChangeKind(new.text)
    if old is None or new is None:
        return ChangeKind.WITHDRAWN if old else ChangeKind.ANNOUNCED
    is_later = isinstance(old, Value) and isinstance(new, Value) and _shift(old, new) > 0
    return ChangeKind.EXTENDED if is_later and name in DUE_DATES else ChangeKind.MOVED


def _shift(old: Value, new: Value) -> float:
    before, after = (instant(value.day, value.time_of_day, value.zone) for value in (old, new))
    return (after - before if before and after else new.day - old.day).total_seconds()


def same_moment(one: Value, other: Value) -> bool:
    """6 May at 23:59 AoE, 7 May at 11:59 UTC and plain 6 May are one deadline."""
    instants = [instant(value.day, value.time_of_day, value.zone) for value in (one, other)]
    if instants[0] and instants[1]:
        return abs(instants[0] - instants[1]) <= _MINUTE
    if one.day != other.day:
        return _is_end_of(one, other) or _is_end_of(other, one)
    if one.time_of_day and other.time_of_day:
        clocks = [datetime.combine(value.day, value.time_of_day or END_OF_DAY) for value in (one, other)]
        if abs(clocks[0] - clocks[1]) > _MINUTE:
            return False
    # PDT and UTC-7 are the same zone, and an ambiguous zone matches any other.
    ends = {instant(value.day, END_OF_DAY, value.zone) for value in (one, other)}
    return len(ends - {None}) < 2


def _is_end_of(timed: Value, loose: Value) -> bool:
    """Whether `timed` is the end of the day that `loose` names, written in another zone."""
    moment = instant(timed.day, timed.time_of_day, timed.zone)
    if not moment or loose.time_of_day not in (None, END_OF_DAY, END_OF_DAY.replace(second=0)):
        return False
    if loose.zone:
        zones = [loose.zone]
    else:  # 07:59 is probably the end of a day in another zone, but 08:00 is probably meant literally
        is_odd = moment.minute == END_OF_DAY.minute and timed.day > loose.day
        zones = [ANYWHERE_ON_EARTH, *(_WESTERN_ZONES if is_odd else ())]
        zones += [timed.zone or ""]
    ends = (instant(loose.day, END_OF_DAY, zone) for zone in zones)
    return any(end and abs(end - moment) <= _MINUTE for end in ends)


def is_same_week(one: Mapping[Field, Value], other: Mapping[Field, Value]) -> bool:
    """Whether one period contains the other, as the whole week contains the main conference."""
    if not all(Field.START in days and Field.END in days for days in (one, other)):
        return False
    (a, b), (c, d) = ((days[Field.START].day, days[Field.END].day) for days in (one, other))
    return a <= c <= d <= b or c <= a <= b <= d
