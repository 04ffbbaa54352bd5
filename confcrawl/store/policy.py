"""The write policy: what tonight's reading does to the stored schedule. Pure: no SQL, no clock."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from confcrawl.schedule import MAIN_TRACK, Fact, Field, Round, Schedule, Value, impossible_pairs
from confcrawl.urls import page_key
from confcrawl.zones import instant

# A passed round that is further than this from any on the site has dropped off; it was not extended.
_SAME_ROUND_DAYS = 45
_DUE_DATES = (Field.ABSTRACT, Field.PAPER, Field.CAMERA_READY)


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

    def missed(self, stored: Value | Fact | None) -> bool:
        """Without its evidence page a value stands: that page may hold an extension that the others lack."""
        return stored is not None and page_key(stored.evidence.page) in self.unread_pages


@dataclass(frozen=True)
class Write:
    field: str
    value: Value | Fact | None
    kind: Kind


@dataclass(frozen=True)
class Plan:
    """The writes to one round or, with no track, to the edition itself."""

    writes: Sequence[Write]
    track: str = ""
    round_name: str = ""
    round_id: int | None = None  # for a round of the main track that is already stored


def decide(stored: Schedule, read: Schedule, now: Circumstances) -> list[Plan]:
    plans = [Plan([*_merge(stored.event, read.event, now), *_replace(stored.facts, read.facts, now)])]
    for old, new in _match_rounds(stored.rounds, read.rounds, now.today):
        writes = _merge(old.deadlines if old else {}, new.deadlines, now)
        old_steps = _others(stored, MAIN_TRACK, old.name) if old else {}
        writes += _replace(old_steps, _others(read, MAIN_TRACK, new.name), now)
        plans.append(Plan(writes, MAIN_TRACK, new.name or (old.name if old else ""), old.id if old else None))
    for where in dict.fromkeys((other.track, other.round_name) for other in read.others):
        if where[0] != MAIN_TRACK:
            plans.append(Plan(_replace(_others(stored, *where), _others(read, *where), now), *where))
    return [plan for plan in plans if plan.writes]


def _others(schedule: Schedule, track: str, round_name: str) -> dict[str, Value]:
    return {o.step: o.value for o in schedule.others if (o.track, o.round_name) == (track, round_name)}


def _replace(
    stored: Mapping[str, Value | Fact], read: Mapping[str, Value | Fact], now: Circumstances
) -> list[Write]:
    return [
        Write(name, value, _kind(name, stored.get(name), value, now))
        for name, value in read.items()
        if not now.missed(stored.get(name))
    ]


def _merge(stored: Mapping[Field, Value], read: Mapping[Field, Value], now: Circumstances) -> list[Write]:
    """Taken whole, so that the result never has an abstract after its paper."""
    standing = {name for name, value in stored.items() if now.missed(value)}
    accepted = {name: value for name, value in read.items() if name not in standing}
    for pair in impossible_pairs({**stored, **accepted}):
        if standing.intersection(pair):
            accepted = {name: value for name, value in accepted.items() if name not in pair}
    clashing = {name for pair in impossible_pairs({**stored, **accepted}) for name in pair}
    writes = [
        Write(name, value, _kind(name, stored.get(name), value, now)) for name, value in accepted.items()
    ]
    return writes + [
        Write(name, None, Kind.WITHDRAWN) for name in Field if name in clashing - {*accepted, *standing}
    ]


def _kind(name: str, old: Value | Fact | None, new: Value | Fact, now: Circumstances) -> Kind:
    shift = _shift(old, new) if isinstance(old, Value) and isinstance(new, Value) else None
    if shift == 0 or (isinstance(old, Fact) and isinstance(new, Fact) and old.text == new.text):
        return Kind.CONFIRMED
    if now.first_reading:
        return Kind.BASELINE
    if now.pages_unchanged:
        return Kind.CORRECTED
    if old is None:
        return Kind.ANNOUNCED
    return Kind.EXTENDED if name in _DUE_DATES and (shift or 0) > 0 else Kind.MOVED


def _shift(old: Value, new: Value) -> int:
    """In minutes, by meaning: 6 May at 23:59 AoE and 7 May at 11:59 UTC are one deadline."""
    before, after = (instant(value.day, value.time_of_day, value.zone) for value in (old, new))
    return int((after - before if before and after else new.day - old.day).total_seconds() / 60)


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
        is_near = days == 0 or (not both_named and (days <= _SAME_ROUND_DAYS or stored[i].due >= today))
        if (is_near or not names_differ) and j not in matches and i not in matches.values():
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
