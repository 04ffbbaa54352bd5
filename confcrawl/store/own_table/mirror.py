"""Keeps one row of the directory's table in sync with its edition.

The row's cells are remembered as they were last read or written. A cell that differs from that has been
edited by someone else. Edits are always imported before anything is written, under the row's lock.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple, Self

import psycopg
from psycopg import sql
from psycopg.types.json import Jsonb

from confcrawl.errors import ConfcrawlError
from confcrawl.model.schedule import (
    DEADLINES,
    MAIN_TRACK,
    NAME,
    PLACE,
    Evidence,
    Fact,
    Field,
    Origin,
    Standing,
    Value,
    open_day,
)
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.own_table import cells, mapping
from confcrawl.store.own_table.cells import UNREADABLE
from confcrawl.store.own_table.mapping import PAPER_INSTANT, PAPER_TIME, ZONE, Table
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.reading import schedules
from confcrawl.store.writing import edits, held, values
from confcrawl.store.writing.values import Change, Slot

_SQL = load_queries(__file__)

IDENTITY = ("acronym", "year", "url")


class RowError(ConfcrawlError):
    """The table refused a write to one row."""


class CellWrite(NamedTuple):
    column: str
    old: str
    new: str


def select(table: Table, row_key: str | None = None, lock: bool = False) -> sql.Composed:
    """Select the mapped columns, named by the record's keys, with the id as text.

    This module uses SQL literals, not parameters: a % in a column's name would be read as a placeholder.
    """
    columns = (
        sql.SQL("{} AS {}").format(_expression(table, key), sql.Identifier(key)) for key in table.columns
    )
    statement = sql.SQL("SELECT {} FROM {} ").format(sql.SQL(", ").join(columns), table.identifier)
    if row_key is None:
        return statement + sql.SQL("ORDER BY {}").format(table.column("id"))
    statement += sql.SQL("WHERE {} = {}").format(table.column("id"), row_key)
    return statement + sql.SQL(" FOR NO KEY UPDATE" if lock else "")


def _expression(table: Table, key: str) -> sql.Composed:
    if key == "id":
        return sql.SQL("{}::text").format(table.column(key))
    if table.columns[key].type in (mapping.DATE, mapping.TIMESTAMP, mapping.INSTANT):
        # NOT NULL columns use infinity, 9999-12-31 or the epoch to mean "unknown".
        template = sql.SQL("CASE WHEN {0} > '1970-01-02' AND {0} < '2101-01-01' THEN {0} END")
        return template.format(table.column(key))
    return sql.SQL("{}").format(table.column(key))


def identity_of(row: Mapping[str, Any]) -> list[str]:
    return [str(row.get(key) or "") for key in IDENTITY]


class Mirror:
    def __init__(
        self, connection: Connection, table: Table, link: dict[str, Any], row: dict[str, Any], now: datetime
    ) -> None:
        self._connection, self._table, self._link, self._row, self._now = connection, table, link, row, now
        self._edition_id: str = link["edition_id"]
        self._meanings = {key: cells.meaning(key, row[key]) for key in table.written}

    @classmethod
    def lock(cls, connection: Connection, table: Table, link: dict[str, Any], now: datetime) -> Self | None:
        """Lock the edition and its row. Returns None if the row is gone, or names another edition or site."""
        values.lock_edition(connection, link["edition_id"])
        link = connection.execute(_SQL["link"], link).fetchone() or link  # another run may have written since
        with as_row_error(connection, table):
            rows = connection.execute(select(table, link["key"], lock=bool(table.written))).fetchall()
        is_same = len(rows) == 1 and identity_of(rows[0]) == link["identity"]
        return cls(connection, table, link, rows[0], now) if is_same else None

    def take_in(self) -> None:
        """Store the changed cells: new ones as imported values, and edited ones as a person's."""
        seen: dict[str, str] = self._link["cells"]
        fresh = {key: text for key, text in self._meanings.items() if text != seen.get(key, "")}
        authors = self._link["authors"]
        for key in fresh.keys() & seen.keys():
            authors[key] = Origin.PERSON if fresh[key] else Origin.CRAWL
        for key in (*Field, PLACE, NAME):
            if key in fresh and not fresh[key].startswith(UNREADABLE):
                is_edit = key in seen
                origin = Origin.PERSON if is_edit else Origin.IMPORT
                self._take(key, fresh[key], Standing(origin, self._now, is_edit, is_edit))
        if fresh.keys() & {ZONE, PAPER_TIME} and Field.PAPER not in fresh:
            self._take_timing()
        self._link["cells"] = seen | self._meanings

    def _take_timing(self) -> None:
        """Store an edited time or zone. The day was not edited, so the value is not locked."""
        slot = Slot(self._link["round_id"], Field.PAPER)
        old = values.rows(self._connection, self._edition_id).get(slot)
        if old and isinstance(paper := values.from_row(old), Value) and paper.standing:
            timed = values.to_row(cells.with_timing(paper, self._stated_timing()), paper.standing)
            new = old | {key: timed[key] for key in ("time_of_day", "zone")}
            if new != old:
                change = Change(slot, ChangeKind.SET, old, new)
                values.apply(self._connection, self._edition_id, [change], Origin.PERSON, self._now)

    def _take(self, key: str, text: str, standing: Standing) -> None:
        connection, edition_id = self._connection, self._edition_id
        slot = Slot(self._shown_round() if key in DEADLINES else None, key)
        old = values.rows(connection, edition_id).get(slot)
        if not text:
            edits.remove(connection, edition_id, slot, old, self._now)
            return
        evidence = Evidence(f"{'Edited' if standing.locked else 'Listed'} in {self._table}", "", 1.0)
        value: Value | Fact = Fact(text, evidence)
        if key in tuple(Field):
            before = values.from_row(old) if old else None
            timing = cells.timing_in(self._row[key])
            if timing == (None, None) and isinstance(before, Value):
                timing = before.time_of_day, before.zone
            value = Value(date.fromisoformat(text), evidence, *timing)
            value = cells.with_timing(value, self._stated_timing()) if key == Field.PAPER else value
        if standing.locked or not (old and (old["locked"] or self._is_known(key, text))):
            kind = ChangeKind.SET if standing.locked else ChangeKind.BASELINE
            change = Change(slot, kind, old, values.to_row(value, standing))
            values.apply(connection, edition_id, [change], standing.origin, self._now)
            held.lapse(connection, edition_id, slot, self._now)

    def _stated_timing(self) -> dict[str, str]:
        """Return the cells' meanings. An empty cell counts only if it has just been emptied."""
        return {key: text for key, text in self._meanings.items() if text or self._link["cells"].get(key)}

    def _is_known(self, key: str, text: str) -> bool:
        """Whether any round has this value, since the table may show a different round than we would."""
        rows = values.rows(self._connection, self._edition_id).values()
        return any(
            (row["field"], values.answer_of(row)) == (key, text) and row["track"] in (None, MAIN_TRACK)
            for row in rows
        )

    def _shown_round(self) -> int:
        if not self._link["round_id"]:
            current = schedules.load(self._connection, self._edition_id).current_round(open_day(self._now))
            known = current.id if current else None
            self._link["round_id"] = known or values.round_id(
                self._connection, self._edition_id, MAIN_TRACK, ""
            )
        return int(self._link["round_id"])

    def write_back(self) -> list[CellWrite]:
        table, today = self._table, open_day(self._now)
        schedule = schedules.load(self._connection, self._edition_id)
        wanted = cells.wanted(schedule, today)
        differing = [
            key
            for key in table.written
            if wanted[key] != self._meanings[key] and self._may_write(key, wanted)
        ]
        writes = [CellWrite(table.columns[key].name, self._meanings[key], wanted[key]) for key in differing]
        if differing:
            self._update(
                {
                    key: cells.content(key, wanted[key], table.columns[key], self._row[key])
                    for key in differing
                }
            )
        current = schedule.current_round(today)
        now_in_cells = {key: cells.meaning(key, self._row[key]) for key in table.written}
        remembered = {
            "cells": Jsonb(now_in_cells),
            "authors": Jsonb(self._link["authors"] | dict.fromkeys(differing, Origin.CRAWL)),
            "round_id": current.id if current else self._link["round_id"],
        }
        remember(self._connection, self._link | remembered)
        return writes

    def _update(self, contents: Mapping[str, Any]) -> None:
        table, row_key = self._table, self._link["key"]
        assignments = (sql.SQL("{} = {}").format(table.column(key), cell) for key, cell in contents.items())
        statement = sql.SQL("UPDATE {} SET {} WHERE {} = {}").format(
            table.identifier, sql.SQL(", ").join(assignments), table.column("id"), row_key
        )
        with as_row_error(self._connection, table):
            if self._connection.execute(statement).rowcount != 1:
                raise RowError(f"A rule or a policy on {table} kept its row from being written")
            # Read the row back, so that a trigger's changes are not mistaken for an edit.
            self._row = self._connection.execute(select(table, row_key)).fetchone() or self._row

    def _may_write(self, key: str, wanted: Mapping[str, str]) -> bool:
        column, author = self._table.columns[key], self._link["authors"].get(key)
        if self._meanings[key].startswith(UNREADABLE):
            return False
        if key in (ZONE, PAPER_TIME) and author == Origin.PERSON:
            return False
        if wanted[key]:
            return True
        # If the site gives no time or zone, keep the directory's. Keep its instant unless the day changes.
        is_outdated = (
            key == PAPER_INSTANT
            and self._meanings.get(Field.PAPER, wanted[Field.PAPER]) != wanted[Field.PAPER]
        )
        is_its_own = key in (ZONE, PAPER_TIME, PAPER_INSTANT, *mapping.WARNINGS) and author != Origin.CRAWL
        if is_its_own and not is_outdated:
            return False
        return column.nullable or column.type == mapping.TEXT


@contextmanager
def as_row_error(connection: Connection, table: Table) -> Iterator[None]:
    """Turn a lock timeout or a violated constraint into a RowError, so that other rows can go on."""
    try:
        with connection.transaction():
            connection.execute(_SQL["be_impatient"])
            yield
            connection.execute(_SQL["check_constraints_now"])
            connection.execute(_SQL["be_patient"])
    except (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected):
        raise RowError(f"Someone else is holding its row in {table}") from None
    except (
        psycopg.IntegrityError,
        psycopg.DataError,
        psycopg.ProgrammingError,
        psycopg.InternalError,
    ) as error:
        raise RowError(f"{table} refused its row: {str(error).splitlines()[0]}") from None


def link_of(connection: Connection, table: Table, edition_id: str) -> dict[str, Any] | None:
    wanted = {"table": str(table), "edition": edition_id}
    return connection.execute(_SQL["link_of_edition"], wanted).fetchone()


def remember(connection: Connection, link: Mapping[str, Any]) -> None:
    """Stores what a row's cells hold, and who wrote each."""
    connection.execute(_SQL["remember"], link)
