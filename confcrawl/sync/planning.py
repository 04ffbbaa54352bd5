"""Which edits go into which files, and writing them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from confcrawl.errors import ConfcrawlError
from confcrawl.files import replacing
from confcrawl.formats.directories.entry import FileEntry
from confcrawl.formats.directories.files import DirectoryFile
from confcrawl.formats.text_file import read_bytes
from confcrawl.model.listing import Listing, Remark
from confcrawl.model.schedule import FIRM, SUBMISSIONS, URL, Origin, Value, open_day
from confcrawl.net.urls import page_key
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import schedules
from confcrawl.store.sources import entries, offers
from confcrawl.store.sources.differences import differences
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.offers import Offer
from confcrawl.store.sources.register import decided_slots
from confcrawl.store.writing.values import Slot
from confcrawl.sync.checks import edited_text, is_sound, read_back, unsound_edits
from confcrawl.sync.deadline_edits import DeadlineEdits, round_ids
from confcrawl.sync.edit import FileEdit, StoredEdition
from confcrawl.sync.event_edits import event_edits
from confcrawl.sync.new_entries import new_entry, why_not_yet


@dataclass(frozen=True)
class SyncOptions:
    editions: Sequence[str] | None = None  # None for all
    with_past: bool = False
    again: bool = False  # also what was turned down


@dataclass
class FilePlan:
    file: DirectoryFile
    edits: list[FileEdit] = field(default_factory=list)
    left: list[Remark] = field(default_factory=list)  # what is not written, and why
    unknown: int = 0  # entries that were never imported

    @property
    def text(self) -> str:
        return edited_text(self.file, self.edits)


def plan(
    connection: Connection, files: Sequence[DirectoryFile], options: SyncOptions, now: datetime
) -> list[FilePlan]:
    planner, plans = _Planner(connection, options, now), [FilePlan(file) for file in files]
    for each in plans:
        planner.edit_entries(each)
    for format_name in {file.dialect.name for file in files}:
        planner.add_entries([each for each in plans if each.file.dialect.name == format_name])
    for each in plans:
        if each.edits and (unsound := unsound_edits(each.file, each.edits)):
            rest = [edit for edit in each.edits if edit not in unsound]
            unsound, each.edits = (unsound, rest) if is_sound(each.file, rest) else (each.edits, [])
            each.left += [
                _left(edit, "it cannot be written without changing other text; edit it by hand")
                for edit in unsound
            ]
    return plans


class _Planner:
    def __init__(self, connection: Connection, options: SyncOptions, now: datetime) -> None:
        self._options, self._offers = options, offers.load(connection)
        directory = list(schedules.directory(connection))
        decided = decided_slots(connection, [edition.id for edition, _ in directory])
        self._stored = {
            edition.id: StoredEdition(
                edition, schedule, decided[edition.id], open_day(now), options.with_past
            )
            for edition, schedule in directory
        }
        self._at: dict[str, list[SourceEntry]] = defaultdict(list)  # by location
        self._copies: dict[tuple[str, str], list[SourceEntry]] = defaultdict(list)  # by format and key
        self._listings: dict[tuple[str, str], list[SourceEntry]] = defaultdict(list)  # by format and edition
        for entry in entries.load(connection):
            self._at[entry.location].append(entry)
            self._copies[entry.format, entry.key].append(entry)
            self._listings[entry.format, entry.edition_id].append(entry)
        self._editions: dict[FileEntry, StoredEdition] = {}

    def _is_wanted(self, stored: StoredEdition) -> bool:
        return self._options.editions is None or stored.edition.id in self._options.editions

    def edit_entries(self, plan_: FilePlan) -> None:
        file, source = plan_.file, plan_.file.source
        keys = entries.keys_of(source.listings)
        own = entries.continued(dict(zip(keys, source.listings, strict=True)), self._at[source.location])
        for key, entry in zip(keys, file.entries, strict=True):
            # A file in another checkout is matched with the copy that was imported.
            copies = sorted(self._copies[source.format, key], key=lambda copy: copy.given != entry.listing)
            known = own.get(key) or next(iter(copies), None)
            if not known or not (stored := self._stored.get(known.edition_id)):
                plan_.unknown += not known  # else it has been removed
                continue
            self._editions[entry] = stored
            if not self._is_wanted(stored) or not (stored.decided or _has_own_dates(stored)):
                continue
            plan_.left += _disputes(entry, stored)
            ids = round_ids(entry, known, stored)
            offered = self._offers.get((source.format, known.edition_id), ())
            changed = _changed_since_import(entry.listing, ids, known, offered)
            for edit in (*DeadlineEdits(file, entry, stored).all(ids), *event_edits(file, entry, stored)):
                if any(offer.slot in changed for offer in edit.offers):
                    plan_.left.append(
                        _left(edit, "the file has changed there since it was imported; import it first")
                    )
                elif rival := _earlier_rival(edit, stored):
                    plan_.left.append(
                        _left(edit, f"{rival.evidence.page} gives an earlier time; see `confcrawl review`")
                    )
                elif not self._options.again and all(_was_offered_last(o, offered) for o in edit.offers):
                    plan_.left.append(_left(edit, "that edit was turned down; --again offers it once more"))
                else:
                    plan_.edits.append(edit)

    def add_entries(self, plans: Sequence[FilePlan]) -> None:
        """Add entries for new editions. All of `plans` must be of one format."""
        dialect = plans[0].file.dialect
        present = [(each, entry) for each in plans for entry in each.file.entries]
        latest = {
            self._editions[entry].edition.series: (each, entry)
            for each, entry in sorted(present, key=lambda pair: pair[1].listing.year)
            if entry in self._editions
        }
        taken = {(name, entry.listing.year) for _, entry in present for name in entry.listing.names}
        for stored in sorted(self._new_editions(), key=lambda stored: stored.edition.year or 0):
            edition, year = stored.edition, stored.edition.year or 0
            if edition.series not in latest:
                continue
            home, last = latest[edition.series]
            earlier = self._listings[dialect.name, edition.id]
            is_taken = any((name, year) in taken for name in last.listing.names)
            if year <= last.listing.year or is_taken or any(entry.listed for entry in earlier):
                continue
            reason = why_not_yet(dialect, last, stored)
            if earlier and not self._options.again:
                reason = "it was offered before, or removed; --again offers it once more"
            if reason:
                home.left.append(Remark(last.node.line, f"{edition.acronym} {year} is not added: {reason}"))
                continue
            current = (
                p for p in plans if p.file.path == home.file.path.with_stem("conferences") and p.file.entries
            )
            into = next(current, home) if dialect.is_newest_first else home
            into.edits.append(new_entry(home.file, last, into.file, stored))
            taken |= {(name, year) for name in last.listing.names}
            if dialect.rolls_over:
                home.edits = [e for e in home.edits if e.is_new_entry or e.line != last.node.line]
                del latest[edition.series]

    def _new_editions(self) -> Iterator[StoredEdition]:
        for stored in self._stored.values():
            if _has_own_dates(stored) and stored.is_live and self._is_wanted(stored):
                yield stored


def _has_own_dates(stored: StoredEdition) -> bool:
    """Whether any of its dates comes from a crawl or a person, and not just from an import."""
    return any(
        value.standing and value.standing.origin is not Origin.IMPORT for value in stored.schedule.values()
    )


def _firmly_disputed(stored: StoredEdition) -> Iterator[tuple[Slot, Value]]:
    """Yield the open deadlines that the site gives, but that something else says will close earlier."""
    for round_ in stored.schedule.rounds:
        for step, value in round_.deadlines.items():
            is_read = value.standing and value.standing.origin is Origin.CRAWL
            is_open = step in SUBMISSIONS and value.day >= stored.today
            if is_read and is_open and value.safest is not value and value.safest.evidence.confidence >= FIRM:
                yield Slot(round_.id, step), value


def _earlier_rival(edit: FileEdit, stored: StoredEdition) -> Value | None:
    """A file cannot show two dates, and a late one is worst."""
    slots = {offer.slot for offer in edit.offers}
    return next((value.safest for slot, value in _firmly_disputed(stored) if slot in slots), None)


def _disputes(entry: FileEntry, stored: StoredEdition) -> Iterator[Remark]:
    name = f"{stored.edition.acronym} {stored.edition.year}"
    for slot, value in _firmly_disputed(stored):
        proof = value.safest.evidence
        yield Remark(entry.node.line, f'{name}: {slot.field} {value.text} is disputed: "{proof.quote}"')


def _left(edit: FileEdit, reason: str) -> Remark:
    name = f"{edit.edition.acronym} {edit.edition.year}"
    return Remark(edit.line, f"{name}: {edit.subject} is not changed to {edit.new}: {reason}")


def _was_offered_last(offer: Offer, offered: Sequence[Offer]) -> bool:
    last = next((each for each in reversed(offered) if each.slot == offer.slot), None)
    return last is not None and offer.means(last)


def _changed_since_import(
    listing: Listing, ids: list[int | None], known: SourceEntry, offered: Sequence[Offer]
) -> set[Slot]:
    """Return the slots that anyone but `sync` has changed in the file since its import."""
    changed = []
    for old_round, new_round, name, _, new in differences(known.given, listing):
        round_id = (
            ids[new_round] if new_round is not None else dict(enumerate(known.round_ids)).get(old_round or 0)
        )
        changed.append(Offer(Slot(None if old_round is new_round is None else round_id, name), new))
    slots = {each.slot for each in changed if not any(o.slot == each.slot and o.means(each) for o in offered)}
    links = {page_key(o.value.text) for o in offered if o.slot.field == URL and o.value}
    links.add(page_key(known.given.url))
    return slots | ({Slot(None, URL)} if page_key(listing.url) not in links else set())


def write(connection: Connection, plan_: FilePlan, now: datetime) -> None:
    """Record the edits, then replace the file. If that fails, the caller rolls the records back."""
    file, source = plan_.file, plan_.file.source
    after = read_back(file, plan_.edits)
    keyed = zip(entries.keys_of(after.source.listings), after.source.listings, strict=True)
    added = [(key, listing) for key, listing in keyed if listing not in source.listings]
    for edit in plan_.edits:
        offers.record(connection, source.format, edit.edition.id, edit.offers, now)
        for key, listing in added if edit.is_new_entry else ():
            edition = edit.edition
            if (listing.year, page_key(listing.url)) == (edition.year, page_key(edition.url)):
                entry = SourceEntry(
                    source.location, key, source.format, edition.id, edition.id, listing, listed=False
                )
                entries.save(connection, [entry])
    if read_bytes(file.path) != file.raw:
        raise ConfcrawlError(
            f"{file.path} was changed while it was being synced, so it is left alone. Try again."
        )
    try:
        with replacing(file.path) as output:
            output.write(after.raw)
    except OSError as error:
        raise ConfcrawlError(f"Cannot write {file.path}: {error.strerror}. It is as it was.") from None
