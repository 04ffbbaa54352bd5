"""An edition that a person adds by its URL, after checking what was read there."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from confcrawl.base.errors import InputError
from confcrawl.model.listing import ADDED, Listing, Source
from confcrawl.model.schedule import MAIN_TRACK, Fact, Origin, Standing, Value
from confcrawl.store import editions, held, values
from confcrawl.store.comparison import Kind
from confcrawl.store.queries import Connection
from confcrawl.store.reasons import Reason
from confcrawl.store.sources import entries
from confcrawl.store.sources.imports import import_sources
from confcrawl.store.values import Change, Slot


class Checked(NamedTuple):
    """One field of the form. If the person left it alone, `kept` is the very value that was `read`."""

    round: tuple[int, str] | None  # its number and name; None for what belongs to the whole edition
    field: str
    read: Value | Fact | None
    kept: Value | Fact | None


def add(connection: Connection, listing: Listing, fields: Sequence[Checked], now: datetime) -> str:
    """Returns its id. What was left alone stays the crawler's to follow; what was typed is locked."""
    entries.lock(connection)
    known = {edition.id for edition in editions.select(connection, [])}
    location = f"{listing.acronym} {listing.year}, added at {listing.url}"
    (report,) = import_sources(connection, [Source(ADDED, location, listing.url, [listing])], now)
    if (edition_id := report.editions[listing.line]) in known:
        raise InputError(f"The directory already has this edition, as {edition_id}. Nothing was changed.")
    editions.mark_seen(connection, edition_id, now)
    used = sorted({each.round for each in fields if each.round and each.kept})
    rounds = {key: values.round_id(connection, edition_id, MAIN_TRACK, key[1]) for key in used}
    accepted, typed = [], []
    for each in fields:
        slot = Slot(rounds.get(each.round) if each.round else None, each.field)
        read = each.read and values.to_row(each.read, Standing(Origin.CRAWL, now))
        if read and each.kept is each.read:
            accepted.append(Change(slot, Kind.ANNOUNCED, None, read))
            continue
        if each.kept:
            own = values.to_row(each.kept, Standing(Origin.PERSON, now, locked=True))
            typed.append(Change(slot, Kind.SET, None, own))
        if read and not (each.kept and each.read and each.kept.text == each.read.text):
            hold = held.Hold(slot, "", read, Kind.ANNOUNCED, Reason.REPLACED if each.kept else Reason.REMOVED)
            held.refuse(connection, edition_id, hold, None, now)
    values.apply(connection, edition_id, accepted, "review", now)
    values.apply(connection, edition_id, typed, Origin.PERSON, now)
    return edition_id
