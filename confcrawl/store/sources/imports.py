"""Adding sources' listings to the directory, as new editions or as those already known."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from confcrawl.model.listing import OWN_TABLE, TABLE, Listing, Remark, Source
from confcrawl.model.schedule import URL, Field
from confcrawl.net.urls import page_key
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import editions
from confcrawl.store.sources import entries, merging, offers
from confcrawl.store.sources.claims import SourceWriter
from confcrawl.store.sources.differences import Difference, differences
from confcrawl.store.sources.doubts import doubts
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.identity import MatchStrength, are_apart, bond, continues
from confcrawl.store.sources.register import Register
from confcrawl.store.writing import values
from confcrawl.store.writing.values import Slot
from confcrawl.text import compact


@dataclass
class ImportReport:
    """What importing one source did. The dict keys and the integers are line numbers."""

    editions: dict[int, str] = field(default_factory=dict)  # the id that each listing got
    added: list[int] = field(default_factory=list)
    matched: list[int] = field(default_factory=list)  # new to this source, but of a known edition
    updated: dict[int, list[Difference]] = field(default_factory=dict)
    refused: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # the ids of editions whose entries are no longer in it
    removed: list[int] = field(default_factory=list)  # of editions that a person has removed
    followed: dict[int, str] = field(default_factory=dict)  # an edition of the series that each name means

    @property
    def unchanged(self) -> int:
        others = len(self.added) + len(self.matched) + len(self.updated) + len(self.removed)
        return len(self.editions) - others


class _RefusedError(Exception):
    pass


def import_sources(
    connection: Connection, sources: Sequence[Source], now: datetime, vanished: Collection[str] = ()
) -> list[ImportReport]:
    """`vanished` are the locations of files that no longer exist. Their entries may be in `sources`."""
    entries.lock(connection)
    reports = [ImportReport() for _ in sources]
    distinct = [
        _without_repeats(source.listings, report) for source, report in zip(sources, reports, strict=True)
    ]
    if not _is_all_known(connection, sources, distinct, reports):
        work = _Import(Register(connection, now), vanished)
        in_order = sorted(range(len(sources)), key=lambda n: (sources[n].format, sources[n].location))
        fresh = {n: work.continue_entries(sources[n], distinct[n], reports[n]) for n in in_order}
        for n in in_order:
            work.drop_vanished(sources[n].format, reports[n])
        for n in in_order:
            work.place(fresh[n], reports[n])
        work.finish(sources, reports)
    removed = {row["id"] for row in editions.removed(connection)}
    for report in reports:
        report.removed = [line for line, key in report.editions.items() if key in removed]
        report.added = [line for line in report.added if report.editions[line] not in removed]
        report.matched = [line for line in report.matched if report.editions[line] not in removed]
        report.updated = {line: each for line, each in report.updated.items() if line not in report.removed}
    return reports


def _without_repeats(listings: Sequence[Listing], report: ImportReport) -> dict[str, Listing]:
    distinct: dict[str, Listing] = {}
    for key, listing in zip(entries.keys_of(listings), listings, strict=True):
        first = distinct.setdefault(key, listing)
        if first is listing:
            continue
        if listing.id and first != listing:
            report.refused.append(
                Remark(listing.line, f"the id {listing.id!r} is already used on line {first.line}")
            )
        elif first.schedule != listing.schedule:
            report.refused.append(Remark(listing.line, f"it repeats line {first.line}, but with other dates"))
        else:
            report.notes.append(Remark(listing.line, f"repeats line {first.line}; imported once"))
    return distinct


def _is_all_known(
    connection: Connection,
    sources: Sequence[Source],
    distinct: Sequence[dict[str, Listing]],
    reports: Sequence[ImportReport],
) -> bool:
    """Whether no source has changed, which is the usual case. If so, fills in the reports."""
    known: dict[str, dict[str, SourceEntry]] = defaultdict(dict)
    for entry in entries.load(connection, [source.location for source in sources]):
        if entry.listed:
            known[entry.location][entry.key] = entry
    for source, listings in zip(sources, distinct, strict=True):
        own = known[source.location]
        if source.format != OWN_TABLE and own.keys() != listings.keys():
            return False
        if any(key not in own or own[key].given != listing for key, listing in listings.items()):
            return False
    for source, listings, report in zip(sources, distinct, reports, strict=True):
        report.editions = {
            each.line: known[source.location][key].edition_id for key, each in listings.items()
        }
    return True


class _Import:
    def __init__(self, register: Register, vanished: Collection[str]) -> None:
        self._register, self._connection = register, register.connection
        self._offers = offers.load(self._connection)
        self._known: dict[str, list[SourceEntry]] = defaultdict(list)  # by location
        self._orphans: dict[tuple[str, str], SourceEntry] = {}  # by format and key
        self._nearby: dict[tuple[int, str], set[str]] = defaultdict(set)  # editions, by year and sign
        for entry in [entry for own in register.entries.values() for entry in own]:
            self._known[entry.location].append(entry)
            self._index(entry)
            if entry.location in vanished and entry.listed:
                self._orphans[entry.format, entry.key] = entry

    def continue_entries(
        self, source: Source, listings: dict[str, Listing], report: ImportReport
    ) -> list[SourceEntry]:
        """Update the known entries, and return the new listings as entries with no edition yet."""
        known = entries.continued(listings, self._known[source.location])
        fresh = []
        for key, listing in listings.items():
            entry = SourceEntry(source.location, key, source.format, "", "", listing)
            if before := known.get(key) or self._orphans.pop((source.format, key), None):
                try:
                    self._renew(before, entry, report)
                except _RefusedError as refusal:
                    report.refused.append(Remark(listing.line, str(refusal)))
            else:
                fresh.append(entry)
        if source.format != OWN_TABLE:  # only some of its rows may have been read
            self._drop({*self._known[source.location]} - {*known.values()}, report)
        return fresh

    def drop_vanished(self, format_name: str, report: ImportReport) -> None:
        self._drop((entry for entry in self._orphans.values() if entry.format == format_name), report)

    def _drop(self, dropped: Iterable[SourceEntry], report: ImportReport) -> None:
        """Mark entries as unlisted. The edition stays, since directories overwrite an entry each year."""
        for entry in dropped:
            if entry.listed:
                entry.listed = False
                report.left.append(entry.edition_id)
                self._register.touch(entry)

    def _renew(self, before: SourceEntry, entry: SourceEntry, report: ImportReport) -> None:
        register, key, old, new = self._register, before.edition_id, before.given, entry.given
        if new.year not in (old.year, register.editions[key]["year"]) and values.rows(self._connection, key):
            raise _RefusedError(
                f"the id {key!r} belongs to {old.acronym} {old.year}, which has dates; "
                f"give the {new.year} edition an id of its own"
            )
        report.editions[new.line] = key
        if old == new and before.listed and (before.location, before.key) == (entry.location, entry.key):
            return
        entry.edition_id, entry.first_edition = key, before.first_edition
        register.detach(before)
        entries.forget(self._connection, before)
        register.attach(entry)
        self._index(entry)
        offered = self._offers.get((entry.format, key), ())
        SourceWriter(self._connection, key, register.now).take_edits(before, entry, offered)
        self._edit(key, {name: text for name, text in _heading(new).items() if text != _heading(old)[name]})
        if old != new:
            report.updated[new.line] = list(differences(old, new))
            report.notes += _doubts(new)

    def _edit(self, key: str, changes: dict[str, object]) -> None:
        edition = self._register.editions[key]
        if URL in changes:
            self._register.relinked.setdefault(key, edition[URL])
        edition |= changes | {"settled": sorted({*edition["settled"], *changes} - {"year"})}
        if URL in changes:  # this overrides any link that was accepted in review
            values.put(self._connection, key, [(Slot(None, URL), None)], self._register.now)

    def _index(self, entry: SourceEntry) -> None:
        for listing in (entry.given, self._at_present(entry)):
            for sign in _signs(listing):
                self._nearby[listing.year, sign].add(entry.edition_id)

    def _at_present(self, entry: SourceEntry) -> Listing:
        """Return the entry's listing with its edition's current acronym, year and URL."""
        edition = self._register.editions[entry.edition_id]
        return replace(entry.given, acronym=edition["acronym"], year=edition["year"], url=edition[URL])

    def _candidates(self, entry: SourceEntry) -> dict[str, MatchStrength]:
        """Return the editions that the entry may belong to, strongest match first."""
        listing, register = entry.given, self._register
        near = {key for sign in _signs(listing) for key in self._nearby[listing.year, sign]}
        bonds = {}
        for key in sorted({register.editions[key]["merged_into"] or key for key in near}):
            own = register.entries[key]
            if own and not are_apart([entry], own):
                others = (self._at_present(own[0]), *(each.given for each in own))
                bonds[key] = max(bond(listing, other) for other in others)
                if any(continues(entry, earlier) for earlier in self._followed_by(key)):
                    bonds[key] = max(bonds[key], MatchStrength.SAME_SERIES)
        return dict(sorted(bonds.items(), key=lambda candidate: -candidate[1]))

    def _followed_by(self, key: str) -> Iterator[SourceEntry]:
        """The entries of the editions that a discovered one was found from."""
        seen, waiting = {key}, [key]
        while waiting:
            follows = {entry.given.follows for entry in self._register.entries[waiting.pop()]}
            for earlier in follows - {"", *seen}:
                seen.add(earlier)
                waiting.append(earlier)
                yield from self._register.entries[earlier]

    def place(self, fresh: Sequence[SourceEntry], report: ImportReport) -> None:
        def precedence(entry: SourceEntry) -> tuple[bool, int]:
            """Rows with ids go first, so that no generated id takes theirs; then the strongest matches."""
            return not entry.given.id, -max(self._candidates(entry).values(), default=0)

        for entry in sorted(fresh, key=precedence):
            try:
                entry.edition_id = entry.first_edition = self._edition_for(entry, report)
            except _RefusedError as refusal:
                report.refused.append(Remark(entry.given.line, str(refusal)))
                continue
            self._register.attach(entry)
            self._index(entry)
            report.editions[entry.given.line] = entry.edition_id
            report.notes += _doubts(entry.given)

    def _edition_for(self, entry: SourceEntry, report: ImportReport) -> str:
        listing, register = entry.given, self._register
        if listing.id in register.editions:
            return self._by_id(entry, report)
        candidates = self._candidates(entry)
        if same := [key for key, closeness in candidates.items() if closeness]:
            for key in same[1:]:  # this listing shows that two known editions are one
                is_ruled_out = any(register.editions[each]["kept_apart"] for each in (same[0], key))
                if not is_ruled_out and not are_apart(register.entries[same[0]], register.entries[key]):
                    merging.merge_editions(register, same[0], key)
                    report.notes.append(
                        Remark(listing.line, f"it shows that {key} is {same[0]}, so they are merged")
                    )
            report.matched.append(listing.line)
            return same[0]
        key = register.add_edition(listing)
        report.added.append(listing.line)
        if namesake := next((k for k in candidates if listing.names & _names(register.entries[k])), None):
            message = (
                f"added as {key}, beside {namesake} ({register.editions[namesake]['url']}), "
                "which has the same "
                f"name and year; if they are one, run `confcrawl merge {namesake} {key}`"
            )
            report.notes.append(Remark(listing.line, message))
        return key

    def _by_id(self, entry: SourceEntry, report: ImportReport) -> str:
        listing, editions = entry.given, self._register.editions
        known = editions[editions[listing.id]["merged_into"] or listing.id]
        is_named = compact(listing.acronym) in (compact(known["acronym"]), *known["aliases"])
        # Two tables may both number their rows from 1.
        if known["year"] != listing.year or not (is_named or page_key(known["url"]) == page_key(listing.url)):
            raise _RefusedError(
                f"the id {listing.id!r} already belongs to {known['acronym']} {known['year']}; "
                "give this row another"
            )
        self._register.touch(replace(entry, edition_id=known["id"]))
        if changes := {name: text for name, text in _heading(listing).items() if text != known[name]}:
            self._edit(known["id"], changes)
            report.updated[listing.line] = []
        else:
            report.matched.append(listing.line)
        return str(known["id"])

    def finish(self, sources: Sequence[Source], reports: Sequence[ImportReport]) -> None:
        register = self._register
        register.flush()
        for source, report in zip(sources, reports, strict=True):
            report.editions = {
                line: register.editions[key]["merged_into"] or key for line, key in report.editions.items()
            }
            # An entry that only moved between a directory's files has not left.
            report.left = sorted(
                key
                for key in {*report.left}
                if not register.editions[key]["retired"]
                if not any(
                    each.listed and each.format == source.format != TABLE for each in register.entries[key]
                )
            )


def _signs(listing: Listing) -> set[str]:
    """Return index keys, of which two listings of the same edition share at least one."""
    start = listing.schedule.event.get(Field.START)
    return {*listing.names, page_key(listing.url), *([start.text] if start else [])}


def _heading(listing: Listing) -> dict[str, object]:
    return {"acronym": listing.acronym, "year": listing.year, URL: listing.url}


def _names(own: Iterable[SourceEntry]) -> set[str]:
    return {name for entry in own for name in entry.given.names}


def _doubts(listing: Listing) -> list[Remark]:
    name = f"{listing.acronym} {listing.year}"
    return [
        Remark(listing.line, f"{name} is flagged: {doubt}")
        for doubt in doubts(listing.schedule, listing.year)
    ]
