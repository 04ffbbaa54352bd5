"""Writing what the sources list into an edition's values, without undoing a crawl or a person."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from operator import eq
from typing import Any

from confcrawl.model.schedule import (
    FURTHER_STEPS,
    MAIN_TRACK,
    Field,
    Origin,
    OtherDate,
    Round,
    Standing,
    Value,
    impossible_pairs,
)
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import AnyValue, ChangeKind, are_the_same, kind_of
from confcrawl.store.policy.reasons import FLAGS
from confcrawl.store.policy.rounds import match_rounds
from confcrawl.store.reading import schedules
from confcrawl.store.sources.consensus import Agreed, consensus
from confcrawl.store.sources.differences import differences, pair_rounds
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.offers import Offer
from confcrawl.store.writing import edits, held, values
from confcrawl.store.writing.values import Change, Row, Slot


class SourceWriter:
    def __init__(self, connection: Connection, edition_id: str, now: datetime, is_new: bool = False) -> None:
        self._connection, self._id, self._now, self._is_new = connection, edition_id, now, is_new
        self._rows = {} if is_new else values.rows(connection, edition_id)
        self._listed = Standing(Origin.IMPORT, now, confirmed=False)
        self._bare_round: int | None = None  # a round with further steps alone

    def take_edits(self, before: SourceEntry, entry: SourceEntry, offers: Sequence[Offer]) -> None:
        """Store a file's changes since its last import as a person's edits, unless `sync` made them."""
        rounds = entry.given.schedule.rounds
        pairs = pair_rounds(before.given.schedule.rounds, rounds)
        had = dict(enumerate(before.round_ids))
        entry.round_ids = [had.get(pairs.get(index, -1)) for index in range(len(rounds))]
        added = [index for index, known in enumerate(entry.round_ids) if known is None]
        found = self._find_rounds([rounds[n] for n in added], entry.round_ids)
        for index, round_id in zip(added, found, strict=True):
            entry.round_ids[index] = round_id
        for difference in differences(before.given, entry.given):
            name, old, new = difference.field, difference.old, difference.new
            if name in FURTHER_STEPS and not old:
                continue  # `reconcile` stores it as imported, so that the site may still correct it
            if new and any(
                name == o.slot.field and o.value and are_the_same(name, o.value, new, eq) for o in offers
            ):
                continue
            if difference.new_round is not None:
                slot = Slot(entry.round_ids[difference.new_round], name)
            else:
                slot = Slot(None if difference.old_round is None else had.get(difference.old_round), name)
            row = self._rows.get(slot)
            stored = row and values.from_row(row)
            if new is None:
                if old and stored and are_the_same(name, old, stored, eq):
                    edits.remove(self._connection, self._id, slot, row, self._now)
            elif not (stored and are_the_same(name, stored, new, eq)):
                quote = new.evidence.quote.replace("Listed", "Edited", 1)
                new = replace(new, evidence=replace(new.evidence, quote=quote))
                written = values.to_row(new, Standing(Origin.PERSON, self._now, locked=True))
                change = Change(slot, ChangeKind.SET if stored else ChangeKind.ANNOUNCED, row, written)
                values.apply(self._connection, self._id, [change], Origin.PERSON, self._now)
                held.lapse(self._connection, self._id, slot, self._now)
            self._rows = values.rows(self._connection, self._id)

    def _find_rounds(self, listed: Sequence[Round], taken: Collection[int | None]) -> list[int]:
        free = [each for each in schedules.from_rows(self._rows.values()).rounds if each.id not in taken]
        return [
            (old and old.id) or values.round_id(self._connection, self._id, MAIN_TRACK, new.name)
            for old, new in match_rounds(free, listed, date.max)
        ]

    def reconcile(
        self,
        entries: Sequence[SourceEntry],
        quotes: Collection[str],
        decided: Collection[Slot],
        holds: Sequence[dict[str, Any]],
    ) -> None:
        """Update the imported values whose quotation is in `quotes`, and fill empty, un-`decided` slots."""
        agreed = consensus([entry for entry in entries if entry.listed])
        ids = self._place_rounds(agreed.rounds)
        ours = {
            s: row
            for s, row in self._rows.items()
            if row["origin"] == Origin.IMPORT and row["quote"] in quotes
        }
        wanted: dict[Slot, AnyValue] = {Slot(None, name): fact for name, fact in agreed.facts.items()}
        groups = [*zip(ids, agreed.rounds, strict=True), (None, agreed.event)]
        for round_id, group in groups:
            wanted |= self._fitting(round_id, group, ours)
        dues = [(group.round.due, round_id) for round_id, group in zip(ids, agreed.rounds, strict=True)]
        for other in agreed.others:
            if other.track != MAIN_TRACK:
                track_round = values.round_id(self._connection, self._id, other.track, other.round_name)
                wanted[Slot(track_round, other.step)] = other.value
            elif round_id := self._round_of(other, dues):
                wanted.setdefault(Slot(round_id, other.step), other.value)
        new: dict[Slot, Row | None] = dict.fromkeys(ours) | {
            slot: values.to_row(value, self._listed)
            for slot, value in wanted.items()
            if slot in ours or not (slot in self._rows or slot in decided)
        }
        self._write({slot: row for slot, row in new.items() if _content(row) != _content(ours.get(slot))})
        standing = {slot for slot, row in new.items() if row}
        open_ = [hold for round_id, group in groups for hold in self._holds(round_id, group, standing)]
        held.renew_from_import(self._connection, self._id, open_, holds, self._now)

    def _round_of(self, other: OtherDate, listed: Sequence[tuple[date, int]]) -> int | None:
        """Return the id of the last round that is due before a step. `listed` has due days and ids."""
        if before := [(due, round_id) for due, round_id in listed if due <= other.value.day]:
            return max(before)[1]
        if listed or other.step not in FURTHER_STEPS:
            return None
        stored = schedules.from_rows(self._rows.values())
        if (index := stored.round_before(other.value.day)) is not None:
            return stored.rounds[index].id
        if not self._bare_round:  # a sheet may give the rebuttal before anyone knows the paper deadline
            known = {each.round_id for each in stored.others if each.track == MAIN_TRACK}
            bare = known - {round_.id for round_ in stored.rounds}
            self._bare_round = next(iter(bare), None) or values.round_id(
                self._connection, self._id, MAIN_TRACK, ""
            )
        return self._bare_round

    def _place_rounds(self, rounds: Sequence[Agreed]) -> list[int]:
        """Return a stored round id for each round. A round keeps its id, however far it has moved."""
        ids: dict[int, int] = {}
        for number, group in enumerate(rounds):
            had = (
                c.entry.round_ids[c.index] for c in group.claims if c.index is not None and c.entry.round_ids
            )
            if known := next((each for each in had if each and each not in ids.values()), None):
                ids[number] = known
        missing = [number for number in range(len(rounds)) if number not in ids]
        ids |= zip(missing, self._find_rounds([rounds[n].round for n in missing], ids.values()), strict=True)
        for number, group in enumerate(rounds):
            rows = [row for slot, row in self._rows.items() if slot.round_id == ids[number]]
            if rows and all(row["origin"] == Origin.IMPORT for row in rows):
                values.round_id(self._connection, self._id, MAIN_TRACK, group.round.name, ids[number])
            for claim in group.claims:
                if not claim.entry.round_ids:
                    claim.entry.round_ids = [None] * len(claim.entry.given.schedule.rounds)
                claim.entry.round_ids[claim.index or 0] = ids[number]
        return [ids[number] for number in range(len(rounds))]

    def _fitting(self, round_id: int | None, group: Agreed, ours: Collection[Slot]) -> dict[Slot, Value]:
        """Keep the values that are in a possible order with those that a crawl or a person wrote."""
        firm = {
            name: value
            for name in Field
            if (row := self._rows.get(Slot(round_id, name))) and Slot(round_id, name) not in ours
            if isinstance(value := values.from_row(row), Value)
        }
        return {
            Slot(round_id, name): value
            for name, value in group.values.items()
            if Slot(round_id, name) in ours
            or not any(name in pair for pair in impossible_pairs({name: value, **firm}))
        }

    def _write(self, new: dict[Slot, Row | None]) -> None:
        if self._is_new:
            values.put(self._connection, self._id, list(new.items()), self._now)
        else:
            changes = [
                Change(slot, ChangeKind.BASELINE, self._rows.get(slot), row) for slot, row in new.items()
            ]
            values.apply(self._connection, self._id, changes, Origin.IMPORT, self._now)

    def _holds(self, round_id: int | None, group: Agreed, standing: Collection[Slot]) -> Iterator[held.Hold]:
        for name, value, reason, why in group.open:
            slot, listed = Slot(round_id, name), group.values[name]
            row = self._rows.get(slot)
            is_as_typed = (
                row and row["origin"] == Origin.PERSON and row["day"] == listed.text and reason in FLAGS
            )
            if slot in standing or is_as_typed:
                new = values.to_row(value or listed.evidence, self._listed)
                new["quote"] += f", where {why}" * bool(why)
                new |= {} if value else {"of": values.to_row(listed, self._listed)}
                yield held.Hold(slot, "", new, kind_of(name, listed, value), reason)


def _content(row: Row | None) -> object:
    return row and [row[key] for key in ("day", "time_of_day", "zone", "assumed", "words", "quote")]
