"""Storing one visit: its pages, its outcome, and what the write policy makes of its reading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from confcrawl.model.description import Description
from confcrawl.model.edition import Outcome, PageFailure
from confcrawl.model.evidence_paths import EvidencePaths
from confcrawl.model.memory import SiteMemory
from confcrawl.model.schedule import Evidence, Fact, Findings, Origin, Schedule, Standing, Value
from confcrawl.model.systems import SiteLinks, SystemReading
from confcrawl.net.urls import page_key
from confcrawl.store.crawls import evidence_paths, memories, runs, snapshots, systems
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.own_table.mapping import Table
from confcrawl.store.own_table.mirror import CellWrite, Mirror, RowError, link_of
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.policy.continuity import Continuity
from confcrawl.store.policy.decide import decide, is_a_stranger
from confcrawl.store.policy.plans import Plan, Write, WriteContext
from confcrawl.store.reading import schedules
from confcrawl.store.writing import descriptions, held, values
from confcrawl.store.writing.values import Change, Row, Slot

_SQL = load_queries(__file__)
_LONG_FAILING = timedelta(days=7)  # after so long, a failing page counts as gone


@dataclass(frozen=True)
class Visit:
    run: int
    edition_id: str
    began: datetime | None  # by the database's clock; None if the site was not contacted
    outcome: Outcome
    detail: str
    pages: Sequence[snapshots.Snapshot]
    failures: Sequence[PageFailure]
    sure: Schedule
    findings: Findings
    from_snapshots: bool = False
    retry_after: float = 0.0
    memory: SiteMemory | None = None
    walk: EvidencePaths | None = None
    description: Description | None = None
    url: str = ""  # the edition's, as it was when the visit was planned
    site_links: SiteLinks = field(default_factory=SiteLinks)
    systems: Sequence[SystemReading] = ()


@dataclass(frozen=True)
class WriteRules:
    most_rewrites: int  # of existing dates, in the whole run
    same_place: Callable[[str, str], bool]
    table: Table | None = None


class StoredVisit(NamedTuple):
    visit: Visit  # with its final outcome
    schedule: Schedule  # the edition's schedule after the write
    cells: Sequence[CellWrite] = ()  # written to the directory's table


def store_visit(connection: Connection, visit: Visit, rules: WriteRules, now: datetime) -> StoredVisit:
    snapshots.keep(connection)
    edition = values.lock_edition(connection, visit.edition_id)
    try:
        with connection.transaction():
            visit, cells = _write(connection, visit, edition, rules, now)
    except RowError as error:
        visit, cells = replace(visit, outcome=Outcome.NOT_WRITTEN, detail=str(error)), []
    dates = sum(1 for _ in visit.sure.values())
    retry_at = now + timedelta(seconds=visit.retry_after) if visit.retry_after else None
    ending = runs.VisitEnd(visit.outcome, visit.detail, len(visit.pages), dates, now, retry_at)
    runs.finish_visit(connection, visit.run, visit.edition_id, ending)
    return StoredVisit(visit, schedules.load(connection, visit.edition_id), cells)


def _write(
    connection: Connection, visit: Visit, edition: Mapping[str, Any], rules: WriteRules, now: datetime
) -> tuple[Visit, list[CellWrite]]:
    if _is_overtaken(connection, visit, edition):
        return replace(visit, outcome=Outcome.OVERTAKEN, detail="another run has read it since"), []
    if visit.url and visit.url != edition["url"] and not visit.from_snapshots:
        return replace(visit, outcome=Outcome.OVERTAKEN, detail="its URL was changed meanwhile"), []
    new_pages = snapshots.missing(connection, visit.pages)
    if not all(page.layout for page in new_pages):
        memories.forget(connection, visit.edition_id)
        return replace(visit, outcome=Outcome.OVERTAKEN, detail="its stored pages were pruned meanwhile"), []
    snapshots.add(connection, new_pages)
    if not (rules.table and (link := link_of(connection, rules.table, visit.edition_id))):
        return _Upsert(connection, visit, edition, now).apply(rules), []
    if not (mirror := Mirror.lock(connection, rules.table, link, now)):
        detail = f"its row in {rules.table} was deleted, or given another name, year or URL"
        return replace(visit, outcome=Outcome.OVERTAKEN, detail=detail), []
    mirror.take_in()
    return _Upsert(connection, visit, edition, now).apply(rules), mirror.write_back()


def _is_overtaken(connection: Connection, visit: Visit, edition: Mapping[str, Any]) -> bool:
    """Whether a later visit is already stored. Of overlapping runs, the last to read the site wins."""
    if visit.from_snapshots:
        return {page.digest for page in visit.pages} != snapshots.latest_digests(connection, visit.edition_id)
    return bool(visit.began and edition["read_from"] and edition["read_from"] > visit.began)


class _Upsert:
    def __init__(
        self, connection: Connection, visit: Visit, edition: Mapping[str, Any], now: datetime
    ) -> None:
        self._connection, self._visit, self._edition, self._now = connection, visit, edition, now
        self._rows = values.rows(connection, visit.edition_id)
        self._stored = schedules.from_rows(self._rows.values())
        self._digests = {page.url: page.digest for page in visit.pages}
        failing = {failure.url for failure in visit.failures if not failure.gone}
        if failing:
            failing -= snapshots.failing_since(connection, visit.edition_id, now - _LONG_FAILING)
        self._unread = set(map(page_key, failing))
        proofs = {page_key(value.evidence.page) for value in self._stored.values()}
        self._is_whole = visit.outcome is not Outcome.PARTIAL and self._unread.isdisjoint(proofs)
        self._is_a_repeat = self._is_whole and not visit.from_snapshots

    def apply(self, rules: WriteRules) -> Visit:
        connection, visit, stored = self._connection, self._visit, self._stored
        key = {"edition": visit.edition_id, "now": self._now, "began": visit.began}
        plans: list[Plan] = []
        was_read = not visit.outcome.failed and (bool(visit.pages) or visit.outcome is not Outcome.PARTIAL)
        if was_read:
            context = self._write_context(rules)
            plans = decide(stored, visit.sure, visit.findings, context)
            visit = self._with_missed_pages(visit, plans)
            if plans and is_a_stranger(stored, plans, visit.findings, context):
                detail = "the site no longer looks like this edition's"
                visit = replace(
                    visit, outcome=Outcome.NO_DATES, detail=detail, description=None, sure=Schedule()
                )
                plans = []
        # Keep the old description if the site has lost its call or has a new owner.
        is_its_own = visit.outcome is Outcome.NO_DATES and visit.findings.names_itself
        if visit.description and (visit.outcome in (Outcome.READ, Outcome.MOVED) or is_its_own):
            descriptions.save(connection, visit.edition_id, visit.description)
        if not visit.from_snapshots:  # reading stored pages again says nothing about the site as it is now
            snapshots.record_visit(connection, visit.run, visit.edition_id, visit.pages, visit.failures)
            if visit.memory:
                memories.save(connection, visit.edition_id, visit.memory)
            # A visit with no dates, or with a failed evidence page, says nothing about where the dates are.
            if visit.walk and visit.outcome in (Outcome.READ, Outcome.MOVED):
                evidence_paths.save(connection, visit.edition_id, visit.walk)
            connection.execute(_SQL["unconfirm"], key)
            if was_read:
                connection.execute(_SQL["mark_read"], key)
                systems.save(connection, visit.edition_id, visit.site_links, visit.systems)
        if any(plan.rewrites for plan in plans) and self._exceeds_rewrite_limit(plans, rules):
            plans = [plan.held_back() for plan in plans]
        if visit.outcome in (Outcome.READ, Outcome.MOVED, Outcome.PARTIAL) or plans:
            self._carry_out(plans)
        return visit

    def _write_context(self, rules: WriteRules) -> WriteContext:
        connection, visit = self._connection, self._visit
        earlier = snapshots.digests_by_url(connection, visit.edition_id)
        at_hand = {page.url: page.layout for page in visit.pages}
        continuity = Continuity(
            lambda url: at_hand.get(url) or snapshots.find(connection, self._digests.get(url)),
            {url for url, digest in self._digests.items() if earlier.get(url) == digest},
            self._evidence_on_the_same_snapshots(),
            lambda url: snapshots.find(connection, earlier.get(url)),
        )
        return WriteContext(
            self._now.date(),
            self._edition["year"],
            first_reading=self._edition["read_at"] is None,
            unread_pages=self._unread,
            seen_before=continuity.seen_before,
            still_shown=continuity.still_shown,
            refused=held.refused(connection, visit.edition_id),
            waiting=held.waiting(connection, visit.edition_id, self._now, self._is_a_repeat),
            same_place=rules.same_place,
            also_listed=[
                (hold["field"], values.from_row(hold["new"]))
                for hold in held.from_imports(connection, [visit.edition_id])
                if hold["answer"] and hold["status"] == held.HoldStatus.OPEN
            ],
        )

    def _evidence_on_the_same_snapshots(self) -> set[Evidence]:
        tonight = {values.snapshot_text(digest) for digest in self._digests.values()}
        return {values.from_row(row).evidence for row in self._rows.values() if row["snapshot"] in tonight}

    def _with_missed_pages(self, visit: Visit, plans: Sequence[Plan]) -> Visit:
        settled = [write.old for plan in plans for write in plan.writes if not write.held]
        proofs = {page_key(value.evidence.page) for value in self._stored.values() if value not in settled}
        missed = [failure for failure in visit.failures if page_key(failure.url) in proofs]
        if not missed:
            return visit
        return replace(visit, outcome=Outcome.PARTIAL, detail=f"{missed[0].url}: {missed[0].reason}")

    def _exceeds_rewrite_limit(self, plans: Sequence[Plan], rules: WriteRules) -> bool:
        tally = runs.tally_before_rewriting(self._connection, self._visit.run)
        rewrites = tally.rewrites + sum(plan.rewrites for plan in plans)
        return tally.held_back > 0 or rewrites > rules.most_rewrites

    def _carry_out(self, plans: Sequence[Plan]) -> None:
        connection, visit = self._connection, self._visit
        edition_id, now = visit.edition_id, self._now
        confirmed: list[tuple[Slot, Row | None]] = []
        changes, holds = [], []
        for plan in plans:
            round_id = plan.round_id
            if plan.track and (round_id or not all(write.held for write in plan.writes)):
                round_id = values.round_id(connection, edition_id, plan.track, plan.round_name, round_id)
            for write in plan.writes:
                slot = Slot(round_id, write.field)
                row = self._row(write, self._rows.get(slot))
                if write.held:
                    holds.append(held.Hold(slot, plan.round_name, row, write.kind, write.held))
                elif write.kind is ChangeKind.CONFIRMED:
                    confirmed.append((slot, row))
                else:
                    new = row if isinstance(write.new, Value | Fact) else None
                    note = write.new.quote if isinstance(write.new, Evidence) else ""
                    changes.append(Change(slot, write.kind, self._rows.get(slot), new, note=note))
        values.put(connection, edition_id, confirmed, now)
        values.apply(connection, edition_id, changes, Origin.CRAWL, now, visit.run)
        for change in () if self._is_whole else changes:
            held.lapse(connection, edition_id, change.slot, now)
        held.renew(connection, edition_id, holds, visit.run, now, self._is_whole, self._is_a_repeat)

    def _row(self, write: Write, stored: Row | None) -> Row:
        read_at = self._edition["read_at"] if self._visit.from_snapshots else None
        standing = Standing(Origin.CRAWL, read_at or self._now)
        if stored and write.kind is ChangeKind.CONFIRMED and self._visit.from_snapshots:
            confirmed_at = datetime.fromisoformat(stored["confirmed_at"])
            standing = Standing(Origin.CRAWL, confirmed_at, stored["confirmed"])
        elif (
            stored
            and isinstance(write.new, Value)
            and write.new.evidence.page in self._visit.findings.stale_pages
        ):
            standing = Standing(Origin.CRAWL, datetime.fromisoformat(stored["confirmed_at"]), confirmed=False)
        if stored and write.new is write.old:  # the value is unchanged, and is only marked as confirmed
            origin = stored["origin"] if stored["locked"] else Origin.CRAWL
            return stored | {
                "origin": origin,
                "confirmed": standing.confirmed,
                "confirmed_at": standing.confirmed_at.isoformat(),
            }
        if isinstance(write.new, Value | Fact):
            return values.to_row(write.new, standing, self._digests.get(write.new.evidence.page))
        evidence = write.new or Evidence("", "", 0.0)
        return values.withdrawal(evidence, stored, self._now, self._digests.get(evidence.page))
