"""Edits to an entry's days, place and link."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from confcrawl.formats.directories import spelling, splices
from confcrawl.formats.directories.entry import FileEntry
from confcrawl.formats.directories.files import DirectoryFile
from confcrawl.formats.directories.splices import Splice
from confcrawl.lexicon import vocabulary
from confcrawl.model.schedule import PLACE, URL, Field
from confcrawl.net.urls import as_uri, page_key
from confcrawl.store.policy.comparison import is_same_week
from confcrawl.store.sources.offers import Offer
from confcrawl.store.writing.values import Slot
from confcrawl.sync.edit import FileEdit, StoredEdition


def event_edits(file: DirectoryFile, entry: FileEntry, stored: StoredEdition) -> Iterator[FileEdit]:
    yield from _days(file, entry, stored)
    facts, listed = stored.schedule.facts, entry.listing.schedule.facts.get(PLACE)
    writable = {name: fact for name, fact in facts.items() if stored.may_write(Slot(None, name), fact)}
    changes: list[tuple[str, str, dict[str, str]]] = []
    if (place := writable.get(PLACE)) and not (listed and _is_same_place(listed.text, place.text, stored)):
        changes.append((PLACE, listed.text if listed else "", file.dialect.place_keys(place.text)))
    if (link := writable.get(URL)) and page_key(link.text) != page_key(entry.listing.url):
        changes.append((URL, entry.listing.url, {"link": as_uri(link.text)}))
    for name, old, keys in changes:
        fact = writable[name]
        new = [each for key, text in keys.items() for each in _set(file, entry, key, text)]
        if new:
            offer = Offer(Slot(None, name), fact)
            yield FileEdit(
                stored.edition, entry.node.line, name, old, fact.text, new, [offer], [fact.evidence]
            )


def _is_same_place(listed: str, place: str, stored: StoredEdition) -> bool:
    if listed == place or stored.is_a_persons(Slot(None, PLACE)):
        return listed == place
    return vocabulary.load().same_place(listed, place)


def _days(file: DirectoryFile, entry: FileEntry, stored: StoredEdition) -> Iterator[FileEdit]:
    days, listed = stored.schedule.event, entry.listing.schedule.event
    moved = [
        name
        for name, value in days.items()
        if stored.may_write(Slot(None, name), value) and (name not in listed or listed[name].day != value.day)
    ]
    if not moved or Field.START not in days or not {*moved}.isdisjoint(entry.listing.unreadable):
        return
    was_replaced = any((change := stored.decided.get(Slot(None, name))) and change["old"] for name in moved)
    if is_same_week(days, listed) and not was_replaced:
        return
    new = {
        **listed,
        **{name: days[name] for name in (*moved, Field.START) if name in moved or name not in listed},
    }
    start = new[Field.START].day
    end = new[Field.END].day if Field.END in new else None
    words = entry.node.words("date")
    if (end and end < start) or (not listed and _may_say(words, start, end)):
        return
    is_only_in_words = bool(listed) and not entry.node.get(Field.START) and not entry.node.get(Field.END)
    has_keys = file.dialect.has_start_and_end and not is_only_in_words
    edits = [each for name in moved if has_keys for each in _set(file, entry, name, days[name].day)]
    days_in_words = spelling.read_days(words, start.year)
    text = spelling.days_text(start, end, words if days_in_words else _usual(file), entry.listing.year)
    if (entry.node.get("date") or not has_keys) and days_in_words != (start, end or start):
        edits += _set(file, entry, "date", text)
    old = words or " to ".join(value.text for value in listed.values())
    offers = [Offer(Slot(None, name), days[name]) for name in moved]
    yield FileEdit(
        stored.edition, entry.node.line, "event", old, text, edits, offers, [days[moved[0]].evidence]
    )


def _may_say(words: str, start: date, end: date | None) -> bool:
    """Whether text that we could not parse still names these days and months."""
    numbers = {*map(int, re.findall(r"\d{1,4}", words))}
    return all(day.day in numbers and f"{day:%b}" in words for day in (start, end or start))


def _usual(file: DirectoryFile) -> str:
    """Return an example of how the file's other entries write their days."""
    earlier = (each.node.words("date") for each in reversed(file.entries) if each.listing.schedule.event)
    return next(filter(None, earlier), file.dialect.model_entry.words("date") or "June 23-26, 2027")


def _set(file: DirectoryFile, entry: FileEntry, key: str, value: Any) -> list[Splice]:
    if (node := entry.node.get(key)) is None or key not in entry.node.keys:
        like = file.dialect.model_entry.get(key)
        return [splices.add_pair(file.text, entry.node, key, value, like, "date")]
    return [] if node.text == str(value) else [splices.replace_scalar(file.text, node, value)]
