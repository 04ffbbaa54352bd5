"""Storing one visit: its pages, its outcome, and what the write policy makes of its reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.edition import Outcome, PageFailure
from confcrawl.layout import Layout
from confcrawl.schedule import MAIN_TRACK, Schedule
from confcrawl.store import runs, schedules, snapshots
from confcrawl.store.policy import Circumstances, Kind, Plan, Write, decide
from confcrawl.store.queries import Connection, load_queries, one
from confcrawl.urls import page_key

_SQL = load_queries("schedules")


@dataclass(frozen=True)
class Visit:
    run: int
    edition_id: str
    outcome: Outcome
    detail: str
    pages: Sequence[Layout]
    failures: Sequence[PageFailure]
    reading: Schedule
    from_snapshots: bool


def store_visit(connection: Connection, visit: Visit, now: datetime) -> tuple[Visit, Schedule]:
    """Returns the visit with its final outcome, and the edition's schedule as it now stands."""
    edition = {"edition": visit.edition_id}
    connection.execute(_SQL["lock_edition"], edition)
    stored = schedules.load(connection, visit.edition_id)
    last_read = one(connection.execute(_SQL["last_read"], edition))
    earlier_digests = snapshots.latest_digests(connection, visit.edition_id)
    digests = snapshots.save(connection, visit.run, visit.edition_id, visit.pages, visit.failures)

    unread = {page_key(failure.url): failure for failure in visit.failures if not failure.gone}
    missed = [unread[key] for value in stored.values() if (key := page_key(value.evidence.page)) in unread]
    if missed and not visit.outcome.failed:
        visit = replace(visit, outcome=Outcome.PARTIAL, detail=f"{missed[0].url}: {missed[0].reason}")

    circumstances = Circumstances(
        now.date(), last_read is None, set(digests.values()) == earlier_digests, unread
    )
    # Reading stored pages again confirms nothing about the site as it is now.
    read_at = last_read if visit.from_snapshots and last_read else now
    for plan in decide(stored, visit.reading, circumstances):
        round_id = _round_id(connection, visit.edition_id, plan) if plan.track else None
        context = edition | {"round": round_id, "run": visit.run, "now": now, "read_at": read_at}
        for write in plan.writes:
            _apply(connection, write, context, digests)
    dates = sum(1 for _ in visit.reading.values())
    runs.finish_visit(connection, visit.run, visit.edition_id, visit.outcome, visit.detail, dates, now)
    return visit, schedules.load(connection, visit.edition_id)


def _round_id(connection: Connection, edition_id: str, plan: Plan) -> int:
    round_ = {"edition": edition_id, "track": plan.track, "name": plan.round_name, "round": plan.round_id}
    if plan.round_id is not None:
        connection.execute(_SQL["name_round"], round_)
        return plan.round_id
    if plan.track != MAIN_TRACK and (known := connection.execute(_SQL["find_round"], round_).fetchone()):
        return int(known["id"])
    return int(one(connection.execute(_SQL["add_round"], round_)))


def _apply(
    connection: Connection, write: Write, context: dict[str, Any], digests: Mapping[str, bytes]
) -> None:
    slot = context | {"field": write.field}
    old = connection.execute(_SQL["current"], slot).fetchone()
    new = None
    if write.value:
        evidence = write.value.evidence
        value = dict.fromkeys(("day", "time_of_day", "zone", "text")) | vars(write.value) | vars(evidence)
        value["snapshot"] = digests.get(evidence.page)
        new = one(connection.execute(_SQL["write"], slot | value))
    else:
        connection.execute(_SQL["remove"], slot)
    if write.kind is not Kind.CONFIRMED:
        history = {"kind": write.kind, "old": old and Jsonb(old["stored_value"]), "new": new and Jsonb(new)}
        connection.execute(_SQL["log_change"], slot | history)
