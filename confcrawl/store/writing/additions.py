"""An edition that a person adds by its URL, after checking what was read there."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from confcrawl.discovery.finds import Find, KnownEdition, days_of, is_same_edition
from confcrawl.errors import InputError
from confcrawl.model.edition import Edition
from confcrawl.model.listing import ADDED, Listing, Source
from confcrawl.model.schedule import MAIN_TRACK, NAME, Fact, Field, Origin, Schedule, Standing, Value
from confcrawl.net.urls import is_web_address, page_key
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.reading import editions, schedules
from confcrawl.store.sources import entries
from confcrawl.store.sources.imports import import_sources
from confcrawl.store.writing import held, values
from confcrawl.store.writing.values import Change, Slot


class CheckedField(NamedTuple):
    """One field of the form. If the person did not change it, `kept` is the same object as `read`."""

    round: tuple[int, str] | None  # its number and name; None for what belongs to the whole edition
    field: str
    read: Value | Fact | None
    kept: Value | Fact | None


class Caution(NamedTuple):
    text: str
    edition: Edition | None = None  # an edition to show after the text


def add(connection: Connection, listing: Listing, fields: Sequence[CheckedField], now: datetime) -> str:
    """Add the edition and return its id. Typed values are locked; the crawler may update the others."""
    entries.lock(connection)
    known = {edition.id for edition in editions.select(connection, [])}
    location = f"{listing.acronym} {listing.year}, added at {listing.url}"
    (report,) = import_sources(connection, [Source(ADDED, location, listing.url, [listing])], now)
    edition_id = report.editions[listing.line]
    if report.removed:
        raise InputError(f"It was removed, as {edition_id}. Bring it back from the list of removed editions.")
    if edition_id in known:
        raise InputError(f"The directory already has this edition, as {edition_id}. Nothing was changed.")
    editions.mark_seen(connection, edition_id, now)
    used = sorted({each.round for each in fields if each.round and each.kept})
    rounds = {key: values.round_id(connection, edition_id, MAIN_TRACK, key[1]) for key in used}
    accepted, typed = [], []
    for each in fields:
        slot = Slot(rounds.get(each.round) if each.round else None, each.field)
        read = each.read and values.to_row(each.read, Standing(Origin.CRAWL, now))
        if read and each.kept is each.read:
            accepted.append(Change(slot, ChangeKind.ANNOUNCED, None, read))
            continue
        if each.kept:
            own = values.to_row(each.kept, Standing(Origin.PERSON, now, locked=True))
            typed.append(Change(slot, ChangeKind.SET, None, own))
        if read and not (each.kept and each.read and each.kept.text == each.read.text):
            reason = Reason.REPLACED if each.kept else Reason.REMOVED
            hold = held.Hold(slot, "", read, ChangeKind.ANNOUNCED, reason)
            held.refuse(connection, edition_id, hold, None, now)
    values.apply(connection, edition_id, accepted, "review", now)
    values.apply(connection, edition_id, typed, Origin.PERSON, now)
    return edition_id


def cautions(connection: Connection, acronym: str, year: int, url: str, read: Schedule) -> list[Caution]:
    """Return the warnings to show before an edition is added."""
    if not (year and is_web_address(url)):
        return []
    near = [
        e.id for e in editions.select(connection, []) if e.year == year or page_key(e.url) == page_key(url)
    ]
    find = Find(acronym, year, url, "", "", _name(read), days_of(read, date.min))
    found, namesakes = [], editions.namesakes(connection, acronym, year)
    for edition, schedule in schedules.directory(connection, near):
        known = KnownEdition(edition, (), _name(schedule), days_of(schedule, date.min))
        if page_key(edition.url) == page_key(url):
            found.append(Caution("This address is already listed, for", edition))
        elif edition in namesakes or is_same_edition(find, known, known.name):
            found.append(Caution("The directory already has what may be this very edition:", edition))
    if why := _contradiction(year, read):
        found.append(Caution(f"The year is {year}, but {why}."))
    return found


def _name(schedule: Schedule) -> str:
    return schedule.facts[NAME].text if NAME in schedule.facts else ""


def _contradiction(year: int, read: Schedule) -> str:
    if (start := read.event.get(Field.START)) and start.day.year != year:
        return f"its first day is in {start.day.year}"
    dues = (round_.due.year for round_ in read.rounds)
    return next((f"it has a deadline in {its}" for its in dues if not year - 2 < its <= year), "")
