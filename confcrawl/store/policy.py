"""The write policy: what tonight's reading does to the stored schedule. Pure: no SQL, no clock."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from confcrawl.schedule import Field, Round, Schedule, Value, impossible_pairs
from confcrawl.urls import page_key

# A passed round that is further than this from any on the site has dropped off; it was not extended.
_SAME_ROUND_DAYS = 45


class Kind(StrEnum):
    CONFIRMED = "confirmed"  # the only one that is not written to the history
    BASELINE = "baseline"  # an edition's first reading, which is no news
    ANNOUNCED = "announced"
    EXTENDED = "extended"
    MOVED = "moved"
    CORRECTED = "corrected"  # the pages are the same, and the extractor now reads them otherwise
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Circumstances:
    today: date
    first_reading: bool = False
    pages_unchanged: bool = False
    unread_pages: Collection[str] = ()  # page keys of those that failed tonight, but may be back tomorrow


@dataclass(frozen=True)
class Write:
    field: Field
    value: Value | None
    kind: Kind


@dataclass(frozen=True)
class Plan:
    """The writes to one round (with no id, if it is new), or to the event's days (round None)."""

    round: Round | None
    writes: Sequence[Write]


def decide(stored: Schedule, read: Schedule, now: Circumstances) -> list[Plan]:
    plans = [Plan(None, _merge(stored.event, read.event, now))]
    for old, new in _match_rounds(stored.rounds, read.rounds, now.today):
        writes = _merge(old.deadlines if old else {}, new.deadlines, now)
        name = new.name or (old.name if old else "")
        plans.append(Plan(Round(new.deadlines, name, old.id if old else None), writes))
    return [plan for plan in plans if plan.writes]


def _merge(stored: Mapping[Field, Value], read: Mapping[Field, Value], now: Circumstances) -> list[Write]:
    """Taken whole, so that the result never has an abstract after its paper."""
    # Without its evidence page a value stands: that page may hold an extension that the others lack.
    standing = {name for name, value in stored.items() if page_key(value.evidence.page) in now.unread_pages}
    accepted = {name: value for name, value in read.items() if name not in standing}
    withdrawn = set()
    for pair in impossible_pairs({**stored, **accepted}):
        if standing.intersection(pair):
            accepted = {name: value for name, value in accepted.items() if name not in pair}
    for pair in impossible_pairs({**stored, **accepted}):
        withdrawn.update(name for name in pair if name not in accepted)
    writes = [Write(name, value, _kind(name, stored.get(name), value, now)) for name, value in accepted.items()]
    return writes + [Write(name, None, Kind.WITHDRAWN) for name in Field if name in withdrawn - standing]


def _kind(name: Field, old: Value | None, new: Value, now: Circumstances) -> Kind:
    if old and old.day == new.day:
        return Kind.CONFIRMED
    if now.first_reading:
        return Kind.BASELINE
    if now.pages_unchanged:
        return Kind.CORRECTED
    if old is None:
        return Kind.ANNOUNCED
    is_due_date = name in (Field.ABSTRACT, Field.PAPER, Field.CAMERA_READY)
    return Kind.EXTENDED if is_due_date and new.day > old.day else Kind.MOVED


def _match_rounds(
    stored: Sequence[Round], read: Sequence[Round], today: date
) -> Iterator[tuple[Round | None, Round]]:
    """By name, then by nearest dates; never by position."""
    ranked = sorted(
        (not (old.name and old.name == new.name), _days_apart(old, new), i, j)
        for i, old in enumerate(stored)
        for j, new in enumerate(read)
    )
    matches: dict[int, int] = {}
    for names_differ, days, i, j in ranked:
        both_named = bool(stored[i].name and read[j].name)
        possible = not names_differ or days == 0 or (
            not both_named and (days <= _SAME_ROUND_DAYS or stored[i].due >= today)
        )
        if possible and j not in matches and i not in matches.values():
            matches[j] = i
    for j, new in enumerate(read):
        yield (stored[matches[j]] if j in matches else None), new


def _days_apart(old: Round, new: Round) -> int:
    """By the first deadline that both have. A camera-ready date often serves several rounds."""
    for name in (Field.PAPER, Field.ABSTRACT, Field.NOTIFICATION, Field.CAMERA_READY):
        if name in old.deadlines and name in new.deadlines:
            return abs((old.deadlines[name].day - new.deadlines[name].day).days)
    fit_together = not impossible_pairs({**old.deadlines, **new.deadlines})
    return _SAME_ROUND_DAYS if fit_together else abs((old.due - new.due).days)
