"""Comparing values by their meaning, and naming the difference."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from confcrawl.schedule import PLACE, Fact, Field, Value
from confcrawl.zones import instant

AnyValue: TypeAlias = Value | Fact

DUE_DATES = (Field.ABSTRACT, Field.PAPER, Field.CAMERA_READY)


class Kind(StrEnum):
    CONFIRMED = "confirmed"  # the only one that is not written to the history
    BASELINE = "baseline"  # an edition's first reading, which is no news
    ANNOUNCED = "announced"
    EXTENDED = "extended"
    MOVED = "moved"
    CORRECTED = "corrected"  # the site says what it said before, and the extractor now reads it otherwise
    WITHDRAWN = "withdrawn"
    SET = "set"
    UNDONE = "undone"


def are_the_same(name: str, one: AnyValue, other: AnyValue, same_place: Callable[[str, str], bool]) -> bool:
    if isinstance(one, Value) and isinstance(other, Value):
        return _shift(one, other) == 0 and not _differ_in_part(one, other)
    return same_place(one.text, other.text) if name == PLACE else one.text == other.text


def kind_of(name: str, old: AnyValue | None, new: AnyValue | None) -> Kind:
    if old is None or new is None:
        return Kind.WITHDRAWN if old else Kind.ANNOUNCED
    is_later = isinstance(old, Value) and isinstance(new, Value) and _shift(old, new) > 0
    return Kind.EXTENDED if is_later and name in DUE_DATES else Kind.MOVED


def _shift(old: Value, new: Value) -> float:
    """In minutes, by meaning: 6 May at 23:59 AoE and 7 May at 11:59 UTC are one deadline."""
    before, after = (instant(value.day, value.time_of_day, value.zone) for value in (old, new))
    return int((after - before if before and after else new.day - old.day).total_seconds() / 60)


def _differ_in_part(old: Value, new: Value) -> bool:
    """Where there are no two instants to compare, a zone or a time that both state must agree."""
    if all(instant(value.day, value.time_of_day, value.zone) for value in (old, new)):
        return False
    parts = ((old.zone, new.zone), (old.time_of_day, new.time_of_day))
    return any(None not in both and both[0] != both[1] for both in parts)
