"""The smallest edits that bring one entry's deadlines in line with the stored ones."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date

from confcrawl.formats.directories import spelling
from confcrawl.formats.directories.entry import FileEntry
from confcrawl.formats.directories.files import DirectoryFile
from confcrawl.formats.directories.roles import Cell, FileRound
from confcrawl.formats.directories.splices import Splice
from confcrawl.model.schedule import Field, Round, Value
from confcrawl.model.zones import ANYWHERE_ON_EARTH
from confcrawl.store.policy.comparison import same_moment
from confcrawl.store.policy.rounds import match_rounds
from confcrawl.store.sources.differences import pair_rounds
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.offers import Offer
from confcrawl.store.writing import values
from confcrawl.store.writing.values import Slot
from confcrawl.sync.edit import FileEdit, StoredEdition, assumptions, comments_of, names_a_day


def round_ids(entry: FileEntry, known: SourceEntry, stored: StoredEdition) -> list[int | None]:
    """Return the stored round id of each of the entry's rounds: the one from the import, or the nearest."""
    listed, had = entry.listing.schedule.rounds, dict(enumerate(known.round_ids))
    pairs = pair_rounds(known.given.schedule.rounds, listed)
    ids = [had.get(pairs.get(index, -1)) for index in range(len(listed))]
    missing = [index for index, each in enumerate(ids) if each is None]
    free = [each for each in stored.schedule.rounds if each.id not in ids]
    matches = match_rounds(free, [listed[n] for n in missing], date.max)
    for index, (old, _) in zip(missing, matches, strict=True):
        ids[index] = old.id if old else None
    return ids


class DeadlineEdits:
    def __init__(self, file: DirectoryFile, entry: FileEntry, stored: StoredEdition) -> None:
        self._text, self._dialect, self._entry, self._stored = file.text, file.dialect, entry, stored
        self._blanks = list(entry.blanks)
        cells = [cell for cycle in entry.cycles for cell in cycle.cells.values()]
        self._usual = next((cell for cell in reversed(cells) if cell.value), None)

    def all(self, ids: list[int | None]) -> Iterator[FileEdit]:
        cycles = dict(zip(ids, self._entry.cycles, strict=True))
        rounds = {round_.id: round_ for round_ in self._stored.schedule.rounds}
        for round_id, cycle in cycles.items():
            if round_id is not None:
                yield from self._of_cycle(cycle, rounds.get(round_id) or Round({}, id=round_id))
        is_full = bool(cycles) and not self._dialect.has_rounds
        for round_ in (each for key, each in rounds.items() if key not in cycles):
            if not is_full and (edits := list(self._of_new_round(round_))):
                yield from edits
                is_full = not self._dialect.has_rounds

    def _of_cycle(self, cycle: FileRound, round_: Round) -> Iterator[FileEdit]:
        dialect, stored = self._dialect, self._values(round_)
        cells: dict[str, Cell] = dict([*cycle.cells.items(), *cycle.further.items()])
        for step in dict.fromkeys([*dialect.steps, *dialect.further_steps, *cycle.further]):
            slot, cell, value = Slot(round_.id, step), cells.get(step), stored.get(step)
            if value is None:
                if cell and cell.value and self._was_removed(slot, cell.value):
                    gone = [dialect.remove(self._text, self._entry, c) for c in (cell, cell.copy) if c]
                    yield self._edit(round_, step, cell.node.text, "removed", gone, Offer(slot, None))
            elif cell and cell.value:
                if self._stored.may_write(slot, value) and not same_moment(cell.value, value):
                    yield self._move(round_, step, cell)
            elif self._is_worth_adding(slot, value):
                yield self._move(round_, step, cell) if cell else self._add_step(round_, step, cycle)

    def _values(self, round_: Round) -> dict[str, Value]:
        return dict([*round_.deadlines.items(), *self._stored.schedule.further_steps(round_).items()])

    def _was_removed(self, slot: Slot, listed: Value) -> bool:
        old = self._stored.is_a_persons(slot) and self._stored.decided[slot]["old"]
        return bool(old and isinstance(value := values.from_row(old), Value) and same_moment(value, listed))

    def _is_worth_adding(self, slot: Slot, value: Value) -> bool:
        """Skip a past deadline, and one that a row of unknown role may already list, unless a person set
        it."""
        if slot.field in self._entry.listing.unreadable or not self._stored.may_write(slot, value):
            return False
        is_there = any(cell.value and cell.value.day == value.day for cell in self._entry.other_cells)
        is_ahead = value.day >= self._stored.today or self._stored.with_past
        return self._stored.is_a_persons(slot) or (is_ahead and not is_there)

    def _of_new_round(self, round_: Round) -> Iterator[FileEdit]:
        wanted = {
            step: value
            for step, value in round_.deadlines.items()
            if step in self._dialect.steps and self._is_worth_adding(Slot(round_.id, step), value)
        }
        if not wanted:
            return
        if self._blanks:
            blank = next((each for each in self._blanks if each.name == round_.name), self._blanks[0])
            self._blanks.remove(blank)
            yield from self._of_cycle(blank, round_)
            return
        is_a_persons = any(self._stored.is_a_persons(Slot(round_.id, step)) for step in wanted)
        if Field.PAPER in wanted or is_a_persons:
            yield self._add_round(round_, wanted)

    def _write(self, value: Value, zone: str | None, like: Cell | None) -> tuple[str, Value, spelling.Stamp]:
        """Return the text to write, the value that it will be read back as, and its stamp."""
        written = spelling.stamp(value, zone or value.zone or ANYWHERE_ON_EARTH, like.value if like else None)
        model = like.node.text if like and like.value else ""
        text = self._dialect.spell(written, model, self._entry.listing.year)
        clock = written.clock.time() if ":" in text else None
        return text, Value(written.clock.date(), value.evidence, clock, zone), written

    def _move(self, round_: Round, step: str, cell: Cell) -> FileEdit:
        value = self._values(round_)[step]
        text, meant, written = self._write(value, cell.zone, cell if cell.value else self._usual)
        splice = self._dialect.move(self._text, self._entry, cell, text)
        edit = self._edit(round_, step, cell.node.text, text, [splice], Offer(Slot(round_.id, step), meant))
        if cell.copy:
            same = self._write(replace(meant, time_of_day=written.clock.time()), cell.copy.zone, cell.copy)[0]
            edit.splices.append(self._dialect.move(self._text, self._entry, cell.copy, same))
        edit.cautions += assumptions(written.assumed)
        if cell.zone is None:
            edit.cautions.append(f"The entry has no zone that is known; this is in {written.zone}.")
        edit.cautions += [
            f"A comment names a date, and may need changing too: {comment}"
            for comment in comments_of(self._text, self._entry.node)
            if names_a_day(comment)
        ]
        return edit

    def _add_step(self, round_: Round, step: str, cycle: FileRound) -> FileEdit:
        value = self._values(round_)[step]
        zone = self._dialect.zone_for_more(self._entry, value)
        text, meant, written = self._write(value, zone, self._usual)
        splice = self._dialect.add_step(self._text, self._entry, cycle, step, text, written.zone)
        edit = self._edit(round_, step, "", text, [splice], Offer(Slot(round_.id, step), meant))
        edit.cautions += assumptions(written.assumed)
        return edit

    def _add_round(self, round_: Round, wanted: Mapping[Field, Value]) -> FileEdit:
        main = Field.PAPER if Field.PAPER in wanted else next(iter(wanted))
        zone = self._dialect.zone_for_more(self._entry, wanted[main])
        new = {step: self._write(value, zone, self._usual) for step, value in wanted.items()}
        texts = {step: text for step, (text, _, _) in new.items()}
        splices = self._dialect.add_round(self._text, self._entry, texts, round_.name, new[main][2].zone)
        offers = [Offer(Slot(round_.id, step), meant) for step, (_, meant, _) in new.items()]
        others = "".join(f"; {step.replace('_', '-')} {texts[step]}" for step in texts if step is not main)
        edit = self._edit(round_, main, "", texts[main] + others, splices, *offers)
        edit.is_new_round = True
        if not self._entry.cycles:
            notes = filter(None, (self._entry.node.words(key) for key in ("note", "comment")))
            edit.cautions += [
                f"This was noted before it had deadlines, and may be outdated: {n}" for n in notes
            ]
        assumed = dict.fromkeys(each for *_, written in new.values() for each in written.assumed)
        edit.cautions += assumptions([*assumed])
        return edit

    def _edit(
        self, round_: Round, step: str, old: str, new: str, splices: list[Splice], *offers: Offer
    ) -> FileEdit:
        ids = [each.id for each in self._stored.schedule.rounds]
        subject = f"{step} (round {ids.index(round_.id) + 1})" if ids[1:] and round_.id in ids else str(step)
        read = [self._values(round_)[offer.slot.field] for offer in offers if offer.value]
        proofs = dict.fromkeys([*(each.evidence for each in read), *(n for each in read for n in each.notes)])
        edition, line = self._stored.edition, self._entry.node.line
        return FileEdit(edition, line, subject, old, new, splices, [*offers], [*proofs])
