"""Which column holds which key of the record, checked against the table before anything is crawled."""

import difflib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg import sql
from scrapy.settings import BaseSettings

from confcrawl.errors import InputError
from confcrawl.model.schedule import NAME, PLACE, Field
from confcrawl.store.db.migrate import own_objects
from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)

TEXT, DATE, TIMESTAMP, INSTANT, TIME = "text", "date", "timestamp", "timestamptz", "time"
ZONE, PAPER_TIME, PAPER_INSTANT = "timezone", "paper_time", "paper_instant"
WARNINGS = STATUS, DISPUTED = "status", "disputed"  # only written, never read back

_REQUIRED = ("id", "acronym", "url")
_READ_ONLY = (*_REQUIRED, "year", "tags")
# The keys that are written back, with the types that each may have.
_WRITTEN: dict[str, tuple[str, ...]] = {
    **{name.value: (DATE, TIMESTAMP, INSTANT, TEXT) for name in Field},
    **dict.fromkeys((ZONE, PLACE, NAME, *WARNINGS), (TEXT,)),
    PAPER_TIME: (TIME, TEXT),
    PAPER_INSTANT: (INSTANT, TIMESTAMP, TEXT),
}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    nullable: bool


@dataclass(frozen=True)
class Table:
    schema: str
    name: str
    columns: Mapping[str, Column]  # by the record's key
    adds_rows: bool
    makes_ids: bool  # its id column has a default

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def identifier(self) -> sql.Identifier:
        return sql.Identifier(self.schema, self.name)

    @property
    def written(self) -> list[str]:
        return [key for key in _WRITTEN if key in self.columns]

    def column(self, key: str) -> sql.Identifier:
        return sql.Identifier(self.columns[key].name)


def open_table(connection: Connection, settings: BaseSettings) -> Table | None:
    """Return None if no table is configured. Raises InputError listing every problem with the mapping."""
    name, mapping = settings["DIRECTORY_TABLE"].strip(), _mapping(settings)
    if not name and not mapping:
        return None
    if not name or not mapping:
        raise InputError(
            "The settings DIRECTORY_TABLE and DIRECTORY_COLUMNS go together; one of them is missing."
        )
    found = _find(connection, name)
    columns = {row["name"]: row for row in connection.execute(_SQL["columns"], found)}
    faults = [f'it needs a column for "{key}"' for key in _REQUIRED if key not in mapping]
    chosen: dict[str, Mapping[str, Any]] = {}
    for key, given in mapping.items():
        if given in columns:
            alike = [columns[given]]
        else:
            alike = [column for other, column in columns.items() if other.lower() == given.lower()]
        if key not in (*_READ_ONLY, *_WRITTEN):
            faults.append(f'"{key}" is no key of the record{_hint(key, [*_READ_ONLY, *_WRITTEN])}')
        elif len(alike) != 1:
            faults.append(f'there is no column "{given}"{_hint(given, list(columns))}')
        else:
            faults += _faults_of(key, alike[0], chosen)
            chosen[key] = alike[0]
    adds_rows = settings.getbool("DIRECTORY_ADD_ROWS")
    faults += _faults_in_adding(chosen, columns) if adds_rows and not faults else []
    if faults:
        heading = f"DIRECTORY_COLUMNS does not fit the table {found['schema']}.{found['name']}:"
        raise InputError("\n  ".join([heading, *faults]))
    mapped = {key: Column(row["name"], row["type"], row["nullable"]) for key, row in chosen.items()}
    return Table(found["schema"], found["name"], mapped, adds_rows, chosen["id"]["has_default"])


def _mapping(settings: BaseSettings) -> dict[str, str]:
    given = settings["DIRECTORY_COLUMNS"] or {}
    try:
        mapping = dict(json.loads(given) if isinstance(given, str) else given)
        return {key.strip().lower(): column.strip() for key, column in mapping.items()}
    except (ValueError, TypeError, AttributeError):
        raise InputError(
            "The setting DIRECTORY_COLUMNS must map the record's keys to columns, such as "
            '{"id": "conf_no", "acronym": "name", "url": "link", "paper": "due"}.'
        ) from None


def _find(connection: Connection, name: str) -> dict[str, Any]:
    """Look the table up as an SQL name first, and then exactly as it is typed."""
    for spelling in (name, sql.Identifier(*name.split(".", 1)).as_string()):
        try:
            with connection.transaction():
                cursor = connection.execute(_SQL["find_table"], {"name": spelling, "own": own_objects()})
                if found := cursor.fetchone():
                    return found
        except psycopg.errors.InsufficientPrivilege:
            raise InputError(f"confcrawl's role lacks USAGE on the schema of {name}.") from None
        except (psycopg.ProgrammingError, psycopg.NotSupportedError, psycopg.DataError):
            continue
    raise InputError(
        f"DIRECTORY_TABLE is {name!r}, but the database has no such table. Check DATABASE_URL too."
    )


def _hint(given: str, known: list[str]) -> str:
    close = difflib.get_close_matches(given, known, n=1)
    return f'; did you mean "{close[0]}"?' if close else f"; there are {', '.join(known)}"


def _faults_of(key: str, column: Mapping[str, Any], chosen: Mapping[str, Mapping[str, Any]]) -> list[str]:
    name, faults = column["name"], []
    if not column["may_select"]:
        faults.append(f'confcrawl\'s role lacks SELECT on "{name}"')
    faults += [
        f'"{name}" is given for both "{other}" and "{key}"'
        for other, its in chosen.items()
        if its["name"] == name and (key in _WRITTEN or other in _WRITTEN)
    ]
    if key in _WRITTEN and column["type"] not in _WRITTEN[key]:
        faults.append(f'"{name}" is of type {column["type"]}, but "{key}" needs {" or ".join(_WRITTEN[key])}')
    if key in _WRITTEN and not column["is_writable"]:
        faults.append(f'"{name}" cannot be written: it is computed')
    elif key in _WRITTEN and not column["may_update"]:
        faults.append(f'confcrawl\'s role lacks UPDATE on "{name}"')
    return faults


def _faults_in_adding(
    chosen: Mapping[str, Mapping[str, Any]], columns: Mapping[str, Mapping[str, Any]]
) -> list[str]:
    given = {
        c["name"] for key, c in chosen.items() if key != "tags" and not (key == "id" and c["has_default"])
    }
    faults = [
        f'confcrawl\'s role lacks INSERT on "{name}"'
        for name in sorted(given)
        if not columns[name]["may_insert"]
    ]
    faults += [
        f'"{name}" is NOT NULL with no default, and confcrawl has no value for it'
        for name, column in columns.items()
        if not (column["nullable"] or column["has_default"] or name in given)
    ]
    if not chosen["id"]["has_default"] and chosen["id"]["type"] != TEXT:
        faults.append(f'"{chosen["id"]["name"]}" must have a default, or be text')
    return [f"for DIRECTORY_ADD_ROWS, {fault}" for fault in faults]
