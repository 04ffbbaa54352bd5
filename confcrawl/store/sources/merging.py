"""Merging two editions or two series, and splitting them again."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations
from operator import eq
from uuid import uuid4

from confcrawl.errors import InputError
from confcrawl.model.edition import Edition
from confcrawl.model.listing import OWN_TABLE
from confcrawl.model.schedule import MAIN_TRACK, Origin
from confcrawl.store.policy.comparison import ChangeKind, are_the_same, kind_of
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.policy.rounds import match_rounds
from confcrawl.store.reading import schedules
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.identity import are_apart
from confcrawl.store.sources.register import Register
from confcrawl.store.writing import held, values
from confcrawl.store.writing.values import Change, Row, Slot
from confcrawl.text import compact


def merge(register: Register, these: Sequence[Edition], those: Sequence[Edition]) -> list[tuple[str, str]]:
    """Merge the series, and their editions of the same year. Returns (kept id, merged id) pairs."""
    series = {edition.series for edition in (*these, *those)}
    label, merged = uuid4().hex, []
    for row in register.editions.values():
        if row["series"] in series:
            row["series_label"] = label
    kept = {edition.year: edition.id for edition in reversed(these)}
    for edition in those:
        if kept.get(edition.year, edition.id) != edition.id:
            pair = kept[edition.year], edition.id
            if all(any(entry.format == OWN_TABLE for entry in register.entries[key]) for key in pair):
                raise InputError(
                    f"{pair[0]} and {pair[1]} each have a row in the directory's table. "
                    "Delete one of the rows instead."
                )
            merge_editions(register, *pair)
            into = register.editions[pair[0]]  # it keeps its name and link, whichever source ranks higher
            into["settled"] = sorted({*into["settled"], "acronym", "url"})
            merged.append(pair)
    register.flush()
    return merged


def merge_editions(register: Register, kept: str, other: str) -> None:
    """Merge `other` into `kept`. Its id keeps working, and its history stays under that id."""
    for entry in list(register.entries[other]):
        _move(register, entry, kept)
    into, gone = register.editions[kept], register.editions[other]
    into["aliases"] = sorted({*into["aliases"], *gone["aliases"]})
    into["series_label"] = into["series_label"] or gone["series_label"]
    for row in register.editions.values():
        if other in (row["id"], row["merged_into"]):
            row |= {"merged_into": kept, "retired": True}
    register.save_editions()
    _carry_values(register, kept, other)


def _move(register: Register, entry: SourceEntry, edition_id: str) -> None:
    register.detach(entry)
    entry.edition_id, entry.round_ids = edition_id, []
    register.attach(entry)


def _carry_values(register: Register, kept: str, other: str) -> None:
    """Copy the values that were not imported. The stronger wins, and a locked loser is held for review."""
    connection, now = register.connection, register.now
    own, theirs = values.rows(connection, kept), values.rows(connection, other)
    firm = {slot: row for slot, row in theirs.items() if row["origin"] != Origin.IMPORT}
    stored, incoming = schedules.from_rows(own.values()), schedules.from_rows(firm.values())
    rounds = {new.id: old.id for old, new in match_rounds(stored.rounds, incoming.rounds, date.max) if old}
    changes, holds = [], []
    for slot, row in firm.items():
        if slot.round_id and slot.round_id not in rounds:
            rounds[slot.round_id] = values.round_id(connection, kept, row["track"], row["round_name"])
        target = Slot(rounds.get(slot.round_id), slot.field)
        old = own.get(target)
        if not old or _strength(row) > _strength(old):
            changes.append(Change(target, ChangeKind.BASELINE, old, row))
        elif row["locked"] and row["track"] in (None, MAIN_TRACK):
            pair = values.from_row(old), values.from_row(row)
            if not are_the_same(slot.field, *pair, eq):
                holds.append(held.Hold(target, "", row, kind_of(slot.field, *pair), Reason.LOCKED))
    values.apply(connection, kept, changes, "merge", now)
    held.renew_from_import(connection, kept, holds, [], now)


def _strength(row: Row) -> tuple[bool, bool]:
    return row["locked"], row["origin"] != Origin.IMPORT


def split_edition(register: Register, edition: Edition, leaving: Collection[SourceEntry]) -> str:
    """Move these entries to a new edition in a new series, and return its id."""
    first = min(leaving, key=lambda entry: entry.rank)
    key = first.first_edition
    if register.editions[key]["merged_into"] == edition.id:
        register.editions[key] |= {"merged_into": None, "retired": False}
    else:
        key = register.add_edition(replace(first.given, id=""))
    for entry in list(leaving):
        _move(register, entry, key)
        entry.first_edition = key
    for each in (edition.id, key):
        register.editions[each] |= {"kept_apart": True, "aliases": []}
    _label(register, edition.series, {key})
    register.flush()
    return key


def split_series(register: Register, leaving: Sequence[Edition]) -> None:
    for series in {edition.series for edition in leaving}:
        _label(register, series, {edition.id for edition in leaving if edition.series == series})
    register.flush()


def _label(register: Register, series: str, leaving: Collection[str]) -> None:
    labels = uuid4().hex, uuid4().hex
    for row in register.editions.values():
        if row["series"] == series or row["id"] in leaving:
            row["series_label"] = labels[row["id"] in leaving]


def add_alias(register: Register, edition: Edition, name: str) -> None:
    row = register.editions[edition.id]
    row["aliases"] = sorted({*row["aliases"], compact(name)})
    register.flush()


def possible_doubles(register: Register) -> list[tuple[str, str]]:
    """Find pairs of editions with the same name and year that no source or person keeps apart."""
    namesakes = defaultdict(list)
    for key, row in sorted(register.editions.items()):
        if not row["retired"] and not row["kept_apart"]:
            for alias in row["aliases"]:
                namesakes[alias, row["year"]].append(key)
    pairs = {pair for keys in namesakes.values() for pair in combinations(keys, 2)}
    return sorted(pair for pair in pairs if not are_apart(*(register.entries[key] for key in pair)))
