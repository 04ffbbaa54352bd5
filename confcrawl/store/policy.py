"""The write policy: what tonight's reading does to the stored schedule. Pure: no SQL, no clock.

docs/review.md has it as a table.
"""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from confcrawl.base.urls import page_key
from confcrawl.model.schedule import (
    MAIN_TRACK,
    NAME,
    URL,
    Evidence,
    Fact,
    Field,
    Findings,
    Origin,
    Round,
    Schedule,
    Value,
    impossible_pairs,
)
from confcrawl.store.comparison import AnyValue, Kind, are_the_same, is_same_week, kind_of
from confcrawl.store.confirmation import confirmed
from confcrawl.store.reasons import Reason
from confcrawl.store.rounds import match_rounds


class Refusal(NamedTuple):
    """A reading that was rejected or undone."""

    track: str
    round_id: int | None
    field: str
    value: AnyValue
    is_withdrawal: bool = False  # of that value


@dataclass(frozen=True)
class Circumstances:
    today: date
    year: int
    first_reading: bool = False
    unread_pages: Collection[str] = ()  # page keys of those that failed tonight, but may be back tomorrow
    gone_pages: Collection[str] = ()  # of evidence pages that the site no longer has
    seen_before: Callable[[Evidence], bool] = lambda _: False  # whether these words were there last time
    still_shown: Callable[[Evidence], bool] = lambda _: False  # whether they are there tonight
    refused: Collection[Refusal] = ()
    waiting: Mapping[tuple[str, str], Reason] = field(default_factory=dict)  # held, by field and answer
    replaced_before: Collection[tuple[int | None, str, str]] = ()  # round id, field and answer
    same_place: Callable[[str, str], bool] = operator.eq
    also_listed: Collection[tuple[str, AnyValue]] = ()  # by field: what an import has put up for review

    def missed(self, stored: AnyValue | None) -> bool:
        """Without its evidence page a value stands: that page may hold an extension that the others lack."""
        return stored is not None and page_key(stored.evidence.page) in self.unread_pages

    def lost(self, stored: AnyValue) -> bool:
        return page_key(stored.evidence.page) in self.gone_pages


@dataclass(frozen=True)
class Write:
    field: str
    old: AnyValue | None
    new: AnyValue | Evidence | None  # for a withdrawal, just its evidence if it has any
    kind: Kind
    held: Reason | None = None

    @property
    def is_change(self) -> bool:
        return self.kind is not Kind.CONFIRMED and not self.held


@dataclass(frozen=True)
class Plan:
    """The writes to one round or, with no track, to the edition itself."""

    writes: Sequence[Write]
    track: str = ""
    round_name: str = ""
    round_id: int | None = None  # for a round of the main track that is already stored

    @property
    def rewrites(self) -> int:
        """How many of the directory's existing dates it alters."""
        altered = [w for w in self.writes if w.is_change and w.old and w.field in tuple(Field)]
        return len(altered) if self.track in ("", MAIN_TRACK) else 0

    def held_back(self) -> "Plan":
        writes = [
            replace(write, held=Reason.TOO_MANY) if write.is_change and write.field in tuple(Field) else write
            for write in self.writes
        ]
        return replace(self, writes=writes) if self.rewrites else self


def decide(stored: Schedule, sure: Schedule, findings: Findings, now: Circumstances) -> list[Plan]:
    read, judge = findings.with_unsure, _Judge(stored, sure, findings, now)
    plans = [Plan([*judge.dates(stored.event, read.event, None), *judge.facts(stored.facts, sure.facts)])]
    matches = list(match_rounds(stored.rounds, read.rounds, now.today, findings.replaced))
    if not matches and (current := stored.current_round(now.today)):
        matches = [(current, Round({}))]  # the site may have withdrawn it all
    for old, new in matches:
        writes = judge.dates(old.deadlines if old else {}, new.deadlines, old.id if old else None)
        old_steps = _others(stored, MAIN_TRACK, old.name) if old else {}
        if old or any(write.is_change for write in writes):
            writes += judge.minor(MAIN_TRACK, old_steps, _others(sure, MAIN_TRACK, new.name))
        plans.append(Plan(writes, MAIN_TRACK, new.name or (old.name if old else ""), old.id if old else None))
    for track, name in dict.fromkeys((other.track, other.round_name) for other in sure.others):
        if track != MAIN_TRACK:
            plans.append(
                Plan(
                    judge.minor(track, _others(stored, track, name), _others(sure, track, name)), track, name
                )
            )
    return [plan for plan in plans if plan.writes]


def is_a_stranger(stored: Schedule, plans: Sequence[Plan], findings: Findings, now: Circumstances) -> bool:
    """Long after an event, its lapsed domain may belong to anyone."""
    confirms = any(write.kind is Kind.CONFIRMED for plan in plans for write in plan.writes)
    is_over = any(stored.values()) and stored.is_long_over(now.year, now.today)
    return is_over and not findings.names_itself and not confirms


def _others(schedule: Schedule, track: str, round_name: str) -> dict[str, Value]:
    return {o.step: o.value for o in schedule.others if (o.track, o.round_name) == (track, round_name)}


class _Judge:
    def __init__(self, stored: Schedule, sure: Schedule, findings: Findings, now: Circumstances) -> None:
        self._sure, self._findings, self._now = set(sure.values()), findings, now
        self._is_partial = any(now.missed(value) or now.lost(value) for value in stored.values())

    def dates(
        self, stored: Mapping[Field, Value], read: Mapping[Field, Value], round_id: int | None
    ) -> list[Write]:
        """One round's deadlines, or the event's days, taken whole."""
        if _is_imported_week(stored, read):
            return []
        writes = {}
        for name in Field:
            old, new = stored.get(name), read.get(name)
            write = (
                self._compare(MAIN_TRACK, round_id, name, old, new)
                if new
                else self._withdrawal(round_id, name, old)
            )
            if write and new and write.is_change:
                write = replace(write, held=self._objection(write, new, round_id))
            if write:
                writes[name] = write
        return self._in_order(stored, read, writes)

    def facts(self, stored: Mapping[str, Fact], read: Mapping[str, Fact]) -> list[Write]:
        writes = self.minor(MAIN_TRACK, stored, read)
        held = [replace(write, held=_objection_to_fact(write)) for write in writes]
        return [write for write in held if not (write.held and write.field == NAME)]

    def minor(self, track: str, stored: Mapping[str, AnyValue], read: Mapping[str, AnyValue]) -> list[Write]:
        """Other tracks and steps are not worth a person's time, so they are never held."""
        writes = (self._compare(track, None, name, stored.get(name), value) for name, value in read.items())
        return list(filter(None, writes))

    def _compare(
        self, track: str, round_id: int | None, name: str, old: AnyValue | None, new: AnyValue
    ) -> Write | None:
        now = self._now
        if now.missed(old):
            return None
        if old and are_the_same(name, old, new, now.same_place):
            return Write(name, old, confirmed(old, new), Kind.CONFIRMED)
        if self._is_refused(Refusal(track, round_id, name, new)):
            return None
        # With a page missing, what the other pages have said all along is no news: it had lost to that page.
        is_at_issue = (old and now.lost(old)) or (name, new.text) in now.waiting
        if self._is_partial and not is_at_issue and now.seen_before(new.evidence):
            return None
        return Write(name, old, new, self._kind(name, old, new))

    def _withdrawal(self, round_id: int | None, name: Field, old: Value | None) -> Write | None:
        evidence = self._findings.to_be_announced.get(name)
        # A site that has not yet announced what a person already knows has withdrawn nothing.
        if not old or not evidence or self._now.missed(old) or _is_protected(old):
            return None
        if self._is_refused(Refusal(MAIN_TRACK, round_id, name, old, is_withdrawal=True)):
            return None
        return Write(name, old, evidence, Kind.WITHDRAWN, Reason.WITHDRAWN)

    def _is_refused(self, reading: Refusal) -> bool:
        """A round that is not stored has no id, and may be any."""
        return any(
            (other.track, other.field, other.is_withdrawal)
            == (reading.track, reading.field, reading.is_withdrawal)
            and (None in (other.round_id, reading.round_id) or other.round_id == reading.round_id)
            and are_the_same(reading.field, other.value, reading.value, self._now.same_place)
            for other in self._now.refused
        )

    def _objection(self, write: Write, new: Value, round_id: int | None) -> Reason | None:
        old, now = write.old, self._now
        if new not in self._sure:
            return Reason.UNSURE
        waiting = now.waiting.get((write.field, new.text))
        if waiting is Reason.TOO_MANY:
            return Reason.TOO_MANY  # or each night would write the next batch
        if not isinstance(old, Value):
            return None
        if old.standing and old.standing.locked:
            return Reason.LOCKED
        if (round_id, write.field, new.text) in now.replaced_before and new.day != old.day:
            return Reason.RETURNED
        if (write.field, old.day) in self._findings.replaced:
            return None
        origin = old.standing.origin if old.standing else Origin.CRAWL
        if origin is Origin.IMPORT:  # between two sources, the site decides
            seconded = (
                are_the_same(name, listed, new, now.same_place)
                for name, listed in now.also_listed
                if name == write.field
            )
            return None if any(seconded) else Reason.IMPORTED
        is_older = now.seen_before(new.evidence) or (
            new.day < old.day and new.evidence.page != old.evidence.page
        )
        falls_back = (
            now.lost(old) or waiting is Reason.PROOF_GONE or (is_older and not now.still_shown(old.evidence))
        )
        return Reason.PROOF_GONE if origin is Origin.CRAWL and falls_back else None

    def _in_order(
        self, stored: Mapping[Field, Value], read: Mapping[Field, Value], writes: dict[Field, Write]
    ) -> list[Write]:
        """Never an abstract after its paper. A date that the site has dropped gives way; no other does."""
        while True:
            changed = {name: write.new for name, write in writes.items() if write.is_change}
            result = {
                name: value for name, value in {**stored, **changed}.items() if isinstance(value, Value)
            }
            clash = next((pair for pair in impossible_pairs(result) if changed.keys() & pair), None)
            if clash is None:
                return list(writes.values())
            new, other = clash if clash[0] in changed else clash[::-1]
            if (
                other in read
                or other in writes
                or _is_protected(stored[other])
                or self._now.missed(stored[other])
            ):
                writes[new] = replace(writes[new], held=Reason.ORDER)
                # Nothing need give way to a date that is not written after all.
                writes = {name: write for name, write in writes.items() if write.new is not None}
            else:
                writes[other] = Write(other, stored[other], None, Kind.WITHDRAWN)

    def _kind(self, name: str, old: AnyValue | None, new: AnyValue) -> Kind:
        now = self._now
        if old is None and now.first_reading:
            return Kind.BASELINE
        if now.seen_before(new.evidence) and (old is None or now.still_shown(old.evidence)):
            return Kind.CORRECTED
        return kind_of(name, old, new)


def _is_protected(value: AnyValue | None) -> bool:
    """Locked, or imported and not yet borne out by the site."""
    return bool(
        value and value.standing and (value.standing.locked or value.standing.origin is Origin.IMPORT)
    )


def _is_imported_week(stored: Mapping[Field, Value], read: Mapping[Field, Value]) -> bool:
    """A directory may list the main conference's days and the site the whole week's, or the reverse."""
    if not all(value.standing and value.standing.origin is Origin.IMPORT for value in stored.values()):
        return False
    if not is_same_week(stored, read):
        return False
    periods = {(days[Field.START].day, days[Field.END].day) for days in (stored, read)}
    return len(periods) == 2 and all(first < last for first, last in periods)  # a single day is no week


def _objection_to_fact(write: Write) -> Reason | None:
    if not write.is_change:
        return None
    if write.field == URL:
        return Reason.NEW_LINK
    if not (write.old and write.old.standing and _is_protected(write.old)):
        return None
    return Reason.LOCKED if write.old.standing.locked else Reason.IMPORTED
