"""A person's corrections to editions: their acronym, year and tags, and their removal."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from confcrawl.errors import InputError
from confcrawl.model.listing import OWN_TABLE, listing_of
from confcrawl.model.schedule import Evidence, Fact, Origin, Standing
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.reading import editions
from confcrawl.store.sources.register import EDITION, Register
from confcrawl.store.writing import values
from confcrawl.store.writing.relinking import drop_readings
from confcrawl.store.writing.values import Change, Row, Slot
from confcrawl.text import compact, count

HEADING = ACRONYM, YEAR, TAGS = "acronym", "year", "tags"


def as_text(value: str | int | Sequence[str]) -> str:
    return str(value) if isinstance(value, str | int) else ", ".join(value)


class Correction(NamedTuple):
    before: str
    after: str
    remarks: list[str]  # about side effects


def correct(register: Register, edition_id: str, field: str, text: str, note: str = "") -> Correction:
    """Sets one of HEADING, which imports then leave alone."""
    edition, remarks = _lock(register, edition_id, field), list[str]()
    if field == ACRONYM and text.lower() == "none":
        raise InputError(f"An edition must have an acronym. `confcrawl remove {edition_id}` takes it out.")
    try:
        typed = listing_of(1, {key: as_text(edition[key]) for key in (*HEADING, "url")} | {field: text})
    except ValueError as problem:
        raise InputError(f"{edition_id} was not changed: {problem}.") from None
    new = list(typed.tags) if field == TAGS else getattr(typed, field)
    before, after = as_text(edition[field]), as_text(new)
    edition |= {field: new, "settled": sorted({*edition["settled"], field})}
    edition["aliases"] = sorted({*edition["aliases"], compact(edition[ACRONYM])})
    register.flush()
    if before != after:

        def row(words: str, quote: str) -> Row | None:
            fact = Fact(words, Evidence(quote, "", 1.0))
            return values.to_row(fact, Standing(Origin.PERSON, register.now)) if words else None

        change = Change(
            Slot(None, field), ChangeKind.SET, row(before, ""), row(after, note or "Set by hand"), note=note
        )
        values.log(register.connection, edition_id, [change], Origin.PERSON, register.now)
        if field == YEAR and (dropped := drop_readings(register.connection, edition_id, register.now)):
            remarks.append(f"Dropped {count(dropped, 'value')} that had been read for {before}.")
        for twin in editions.namesakes(register.connection, edition[ACRONYM], edition[YEAR]):
            if twin.id != edition_id and field != TAGS:
                remarks.append(f"{twin.id} has this name and year too. If they are one, merge them.")
    return Correction(before, after, remarks)


def hand_back(register: Register, edition_id: str, field: str) -> str:
    """Unlock the acronym or the tags, so that the sources set them again. Returns the new value."""
    if field == YEAR:
        raise InputError("A year is never locked. Set it to the one that you want.")
    edition = _lock(register, edition_id, field)
    edition["settled"] = [each for each in edition["settled"] if each != field]
    register.flush()
    return as_text(edition[field])


def _lock(register: Register, edition_id: str, field: str) -> dict[str, Any]:
    for entry in register.entries[edition_id]:
        if entry.format == OWN_TABLE and field != TAGS:
            raise InputError(
                f"The {field} of {edition_id} comes from its row in the {entry.location}. Edit that."
            )
        register.touch(entry)
    return register.editions[edition_id]


def remove(register: Register, edition_ids: Collection[str], extent: str) -> None:
    """Hide editions, but keep their data. With the extent SERIES, future editions are removed too."""
    for key in sorted(edition_ids):
        values.lock_edition(register.connection, key)
        register.editions[key] |= {"removed": extent, "retired": True}
    register.flush()


def removed(connection: Connection, names: Sequence[str] = ()) -> list[dict[str, Any]]:
    """Return the removed editions: all, or those named by id, ACRONYM or ACRONYM:YEAR."""
    rows = editions.removed(connection)
    chosen: dict[str, dict[str, Any]] = {}
    for name in map(str.strip, names):
        acronym, _, year = name.partition(":")
        named = [row for row in rows if row["id"] == name] or [
            row for row in rows if compact(acronym) in row["aliases"] and year in ("", str(row[YEAR]))
        ]
        if not named:
            raise InputError(f"No removed edition is called {name!r}. `confcrawl remove --list` shows them.")
        chosen |= {row["id"]: row for row in named}
    return list(chosen.values()) if names else rows


def restore(register: Register, edition_ids: Collection[str]) -> None:
    """Restore editions, and allow new editions in their series again."""
    series = {register.editions[key]["series"] for key in edition_ids}
    for row in register.editions.values():
        if row["id"] in edition_ids:
            row |= {"removed": None, "retired": False}
        elif row["series"] in series and row["removed"]:
            row["removed"] = EDITION
    register.flush()
