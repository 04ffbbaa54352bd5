"""A person's own values: setting, removing, locking and unlocking them."""

from dataclasses import dataclass, replace
from datetime import datetime

from confcrawl.errors import InputError
from confcrawl.model.schedule import (
    DEADLINES,
    FURTHER_STEPS,
    MAIN_TRACK,
    TIME,
    URL,
    ZONE,
    Fact,
    Origin,
    Round,
    Schedule,
    Standing,
    Value,
    impossible_pairs,
    open_day,
)
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.reading import schedules
from confcrawl.store.writing import held, values
from confcrawl.store.writing.relinking import drop_other_site, link_row
from confcrawl.store.writing.values import Change, Row, Slot

NEW_ROUND = "new"


@dataclass(frozen=True)
class EditTarget:
    edition_id: str
    field: str
    round: str = ""  # its number or name, or NEW_ROUND; by default the one that the record shows
    round_id: int | None = None  # overrides `round`, since an edit can renumber the rounds


@dataclass(frozen=True)
class ValueEdit:
    old: Row | None
    new: Row | None
    round_id: int | None
    dropped: int = 0  # values that had been read from another site
    forgiven: int = 0  # rejected readings that the crawler may now write again


def set_value(
    connection: Connection, target: EditTarget, value: Value | Fact, now: datetime, is_whole: bool = False
) -> ValueEdit:
    """Set and lock a value. An omitted time or zone is kept; with `is_whole`, only if it was assumed."""
    slot, old = _find(connection, target, now, may_add=True)
    if target.field == URL:
        old = old or link_row(values.lock_edition(connection, target.edition_id)["url"], now)
    if old and isinstance(before := values.from_row(old), Value) and isinstance(value, Value):
        given = {TIME: value.time_of_day, ZONE: value.zone}
        kept = [part for part in (before.assumed if is_whole else given) if given[part] is None]
        value = replace(
            value,
            time_of_day=before.time_of_day if TIME in kept else value.time_of_day,
            zone=before.zone if ZONE in kept else value.zone,
            assumed=tuple(part for part in before.assumed if part in kept),
        )
    new = values.to_row(value, Standing(Origin.PERSON, now, locked=True))
    compared = ("day", "time_of_day", "zone", "words", "locked", "quote")
    if not old or any(old[key] != new[key] for key in compared):
        change = Change(slot, ChangeKind.SET, old, new)
        values.apply(connection, target.edition_id, [change], Origin.PERSON, now)
    held.lapse(connection, target.edition_id, slot, now)
    is_another_link = target.field == URL and values.answer_of(old) != value.text
    dropped = drop_other_site(connection, target.edition_id, now) if is_another_link else 0
    return ValueEdit(old, new, slot.round_id, dropped)


def remove_value(connection: Connection, target: EditTarget, now: datetime, note: str = "") -> ValueEdit:
    slot, old = _find(connection, target, now)
    remove(connection, target.edition_id, slot, old, now, note)
    return ValueEdit(old, None, slot.round_id)


def remove(
    connection: Connection, edition_id: str, slot: Slot, old: Row | None, now: datetime, note: str = ""
) -> None:
    """Remove a value, and reject it so that no crawl writes it again."""
    if old:
        change = Change(slot, ChangeKind.SET, old, None, note=note)
        values.apply(connection, edition_id, [change], Origin.PERSON, now)
        hold = held.Hold(slot, "", old, ChangeKind.ANNOUNCED, Reason.REMOVED)
        held.refuse(connection, edition_id, hold, None, now)
        held.lapse(connection, edition_id, slot, now)


def set_lock(connection: Connection, target: EditTarget, is_locked: bool, now: datetime) -> ValueEdit:
    """Lock or unlock a value, keeping its evidence. Unlocking also forgets the slot's rejections."""
    slot, old = _find(connection, target, now)
    new = old and old | {"locked": is_locked}
    values.put(connection, target.edition_id, [(slot, new)], now)
    forgiven = 0 if is_locked else held.forget_refusals(connection, target.edition_id, slot)
    return ValueEdit(old, new, slot.round_id, forgiven=forgiven)


def impossible_orders(connection: Connection, edition_id: str) -> list[str]:
    """Warn of dates out of order. They are allowed, since a person moves a schedule one date at a time."""
    stored = schedules.load(connection, edition_id)
    return [
        f"Note: {edition_id} has its {earlier} ({days[earlier].day}) "
        f"not before its {later} ({days[later].day})."
        for days in (*(round_.deadlines for round_ in stored.rounds), stored.event)
        for earlier, later in impossible_pairs(days)
    ]


def _find(
    connection: Connection, target: EditTarget, now: datetime, may_add: bool = False
) -> tuple[Slot, Row | None]:
    values.lock_edition(connection, target.edition_id)
    rows = values.rows(connection, target.edition_id)
    round_id = target.round_id
    if target.field in (*DEADLINES, *FURTHER_STEPS) and round_id is None:
        round_ = _round(schedules.from_rows(rows.values()), target, now)
        round_id = round_.id if round_ else None
        if round_ is None and may_add and target.field in FURTHER_STEPS:
            raise InputError(f"The {target.field} belongs to a round. Set that round's paper deadline first.")
        if round_ is None and may_add:
            round_id = values.round_id(connection, target.edition_id, MAIN_TRACK, "")
    elif target.round:
        raise InputError(f"The {target.field} belongs to the whole edition, so --round does not apply.")
    slot = Slot(round_id, target.field)
    return slot, rows.get(slot)


def _round(stored: Schedule, target: EditTarget, now: datetime) -> Round | None:
    if not target.round:
        return stored.current_round(open_day(now))
    by_name = {round_.name: round_ for round_ in stored.rounds}
    by_name |= {str(number): round_ for number, round_ in enumerate(stored.rounds, 1)}
    wanted = target.round.strip().lower()
    if wanted in by_name or wanted in (NEW_ROUND, str(len(stored.rounds) + 1)):
        return by_name.get(wanted)
    listed = "".join(f"{n} (due {round_.due}), " for n, round_ in enumerate(stored.rounds, 1))
    raise InputError(f"{target.edition_id} has no round {target.round!r}. Give {listed}or {NEW_ROUND}.")
