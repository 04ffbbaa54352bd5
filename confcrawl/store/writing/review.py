"""A person's verdicts on held readings."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import filterfalse
from typing import Any

from confcrawl.errors import InputError
from confcrawl.model.schedule import DEADLINES, MAIN_TRACK, Field, Origin, Round, Schedule, Value
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import ChangeKind, kind_of
from confcrawl.store.policy.reasons import FLAGS
from confcrawl.store.policy.rounds import match_rounds
from confcrawl.store.reading import schedules
from confcrawl.store.writing import finds, held, values
from confcrawl.store.writing.held import HoldStatus
from confcrawl.store.writing.values import Change, Slot

_JUST_PAST = timedelta(days=14)


def queue(connection: Connection, status: HoldStatus, today: date) -> list[dict[str, Any]]:
    """List flagged imports, then holds by urgency, then finds. Each gets `round` and `long_over` keys.

    A moved event is listed once, as the hold of its first day, with that of its last day under `end`.
    """
    holds = _with_ends(connection, held.with_status(connection, status))
    stored = {key: schedules.load(connection, key) for key in {hold["edition_id"] for hold in holds}}
    for hold in holds:
        schedule = stored[hold["edition_id"]]
        numbers = {round_.id: number for number, round_ in enumerate(schedule.rounds, 1)}
        hold["round"] = numbers.get(hold["round_id"])
        is_ahead = any(day >= today for day in _days(hold))
        hold["long_over"] = schedule.is_long_over(hold["year"], today) and not is_ahead
    holds.sort(key=lambda h: (h["reason"] not in FLAGS, _urgency(h, today), h["id"]))
    return sorted([*holds, *finds.queue(connection, status)], key=lambda hold: hold["long_over"])


def _with_ends(connection: Connection, holds: list[dict[str, Any]]) -> list[dict[str, Any]]:
    ends = {hold["id"]: hold for hold in holds if hold["field"] == Field.END}
    for hold in holds:
        if hold["field"] == Field.START:
            hold["end"] = ends.pop(held.other_end(connection, hold["id"]), None)
    return [hold for hold in holds if hold["field"] != Field.END or hold["id"] in ends]


def _days(hold: dict[str, Any]) -> list[date]:
    return [date.fromisoformat(row["day"]) for row in (hold["old"], hold["new"]) if row and row["day"]]


def _urgency(hold: dict[str, Any], today: date) -> tuple[int, int]:
    """Dates that are near or only just past, the nearest first; then the place; then dates long past."""
    days = _days(hold)
    if near := [abs((day - today).days) for day in days if day >= today - _JUST_PAST]:
        return 0, min(near)
    return (2, (today - max(days)).days) if days else (1, 0)


def editions_of(connection: Connection, ids: Iterable[int]) -> list[str]:
    return [hold["edition_id"] for each in ids if (hold := held.get(connection, each))]


def settle_any(
    connection: Connection, ids: Iterable[int], verdict: HoldStatus, now: datetime
) -> tuple[list[finds.ReviewedFind], list[dict[str, Any]]]:
    """Settle finds and holds by id. Returns the reviewed finds and the settled holds."""
    is_a_find = {each: bool(finds.get(connection, each)) for each in ids}
    done = finds.settle(connection, filter(is_a_find.get, is_a_find), verdict, now)
    return done, settle(connection, filterfalse(is_a_find.get, is_a_find), verdict, now)


def settle(
    connection: Connection, ids: Iterable[int], verdict: HoldStatus, now: datetime
) -> list[dict[str, Any]]:
    """Settle all the holds or none. Returns those that were settled, as they were before."""
    both_ends = (each for hold_id in ids for each in (hold_id, held.other_end(connection, hold_id)))
    holds = [_get(connection, hold_id) for hold_id in dict.fromkeys(both_ends) if hold_id is not None]
    settled = []
    # A fixed order of editions avoids deadlocks. The paper deadline comes first, as it creates a new round.
    holds.sort(key=lambda hold: (hold["edition_id"], hold["field"] != Field.PAPER, hold["id"]))
    for hold in holds:
        values.lock_edition(connection, hold["edition_id"])
        hold = _get(connection, hold["id"])  # a crawl may have changed it before the lock
        if hold["status"] == verdict:
            continue
        if hold["status"] not in (HoldStatus.OPEN, HoldStatus.REJECTED):
            state = "was accepted already" if hold["status"] == HoldStatus.ACCEPTED else "has lapsed"
            raise InputError(f"Reading {hold['id']} {state}, so nothing was done.")
        held.close(connection, hold["id"], verdict)
        if verdict is HoldStatus.ACCEPTED:
            _write(connection, hold, now)
        values.revise(connection, hold["edition_id"], now)
        settled.append(hold)
    return _with_ends(connection, settled)


def _get(connection: Connection, hold_id: int) -> dict[str, Any]:
    if hold := held.get(connection, hold_id):
        return hold
    raise InputError(f"There is no held reading {hold_id}, so nothing was done.")


def _write(connection: Connection, hold: dict[str, Any], now: datetime) -> None:
    """Write an accepted reading unlocked, so that the crawler follows the site's next change."""
    edition_id = hold["edition_id"]
    rows = values.rows(connection, edition_id)
    slot = Slot(hold["round_id"], hold["field"])
    if hold["field"] in DEADLINES and hold["track"] == MAIN_TRACK and hold["answer"]:
        round_id = _round_for(connection, hold, schedules.from_rows(rows.values()), now.date())
        slot = Slot(round_id, hold["field"])
    old, new = rows.get(slot), hold["new"] if hold["answer"] else None
    if new and new["origin"] == Origin.IMPORT:  # no site has said so
        new |= {"origin": Origin.PERSON}
    if old or new:
        kind = kind_of(hold["field"], *(values.from_row(row) if row else None for row in (old, new)))
        if hold["kind"] == ChangeKind.CORRECTED or (hold["kind"] == ChangeKind.BASELINE and not old):
            kind = ChangeKind(hold["kind"])
        elif old and new and new["origin"] == Origin.PERSON:
            kind = ChangeKind.CORRECTED
        values.apply(connection, edition_id, [Change(slot, kind, old, new)], "review", now)
    held.lapse(connection, edition_id, slot, now)


def _round_for(connection: Connection, hold: dict[str, Any], stored: Schedule, today: date) -> int:
    if hold["round_id"]:
        return int(hold["round_id"])
    value, name = values.from_row(hold["new"]), Field(hold["field"])
    # It matched no stored round when it was read, so it can only join one that lacks this step.
    lacking = [round_ for round_ in stored.rounds if name not in round_.deadlines]
    read = [Round({name: value}, hold["round_name"])] if isinstance(value, Value) else []
    known = next((old.id for old, _ in match_rounds(lacking, read, today) if old), None)
    return known or values.round_id(connection, hold["edition_id"], MAIN_TRACK, hold["round_name"])
