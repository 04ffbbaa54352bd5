"""The whole store as one text file, which any PostgreSQL version and any later confcrawl can load.

It is data alone, so restoring runs no SQL from the file, and needs no pg_dump to match the server.
After a header line comes each table: a line of JSON that names it, its rows as COPY writes them, and `\\.`.
The last line holds the SHA-256 of all before it.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from typing import Any

import psycopg
from psycopg import sql

from confcrawl.errors import InputError
from confcrawl.store.db import migrate
from confcrawl.store.db.queries import Connection, load_queries, one

_SQL = load_queries(__file__)
_FORMAT = "confcrawl dump"
_END_OF_TABLE = b"\\.\n"


def dump(connection: Connection) -> Iterator[bytes]:
    """Yield the dump's bytes. In an `at_one_moment` transaction, it is consistent even during a crawl."""
    checksum = hashlib.sha256()
    for piece in _contents(connection):
        checksum.update(piece)
        yield piece
    yield _line(sha256=checksum.hexdigest())


def _contents(connection: Connection) -> Iterator[bytes]:
    connection.execute(_SQL["plain_styles"])
    yield _line(format=_FORMAT, schema=migrate.version(connection))
    for table, columns in _tables(connection).items():
        yield _line(table=table, columns=columns)
        with connection.cursor().copy(_copy(table, columns, "TO STDOUT")) as copy:
            yield from map(bytes, copy)
        yield _END_OF_TABLE


def restore(connection: Connection, lines: Iterable[bytes], name: str, replace: bool) -> None:
    """In one transaction, so a damaged file leaves the store as it was."""
    reader = _Reader(lines, name)
    header = reader.entry()
    if header.get("format") != _FORMAT or not isinstance(header.get("schema"), int):
        raise InputError(f"{name} is not a file that `confcrawl db dump` wrote.")
    if header["schema"] > migrate.LATEST:
        raise InputError(f"{name} was written by a newer confcrawl. Upgrade confcrawl.")
    if one(connection.execute(_SQL["is_crawling"])):
        raise InputError("A crawl is running. Stop it, or wait for it, and then restore.")
    if not replace and one(connection.execute(_SQL["has_editions"])):
        raise InputError("The database already holds a directory. To discard that, add --replace.")
    for statement in connection.execute(_SQL["drops"], {"own": migrate.own_objects()}).fetchall():
        connection.execute(statement["drop"])
    migrate.migrate(connection, up_to=header["schema"])
    _load(connection, reader)
    for statement in connection.execute(_SQL["sequence_resets"], {"own": migrate.own_objects()}).fetchall():
        connection.execute(statement["reset"])
    migrate.migrate(connection)


def _load(connection: Connection, reader: "_Reader") -> None:
    connection.execute(_SQL["plain_styles"])
    tables = _tables(connection)
    while "table" in (entry := reader.entry()):
        if entry.get("columns") != tables.pop(str(entry["table"]), None):
            raise reader.damaged("it names a table or a column that confcrawl does not have")
        try:
            with connection.cursor().copy(_copy(entry["table"], entry["columns"], "FROM STDIN")) as copy:
                for row in reader.rows():
                    copy.write(row)
        except (psycopg.DataError, psycopg.IntegrityError) as error:
            raise reader.damaged(str(error).partition("\n")[0]) from None
    if entry.get("sha256") != reader.checksum_before_last:
        raise reader.damaged("its checksum is wrong")


class _Reader:
    def __init__(self, lines: Iterable[bytes], name: str) -> None:
        self._lines, self._name, self._number = iter(lines), name, 0
        self._checksum, self.checksum_before_last = hashlib.sha256(), ""

    def entry(self) -> dict[str, Any]:
        self.checksum_before_last = self._checksum.hexdigest()
        try:
            entry = json.loads(self._next())
        except (ValueError, RecursionError):
            return {}
        return entry if isinstance(entry, dict) else {}

    def rows(self) -> Iterator[bytes]:
        return iter(self._next, _END_OF_TABLE)

    def damaged(self, why: str) -> InputError:
        return InputError(
            f"{self._name} is damaged at or before line {self._number}: {why}. Nothing was restored."
        )

    def _next(self) -> bytes:
        if not (line := next(self._lines, b"")):
            raise self.damaged("it ends too soon")
        self._number += 1
        # COPY escapes a carriage return, so any here came from moving the file as text.
        line = line.removeprefix(b"\xef\xbb\xbf" * (self._number == 1)).rstrip(b"\r\n") + b"\n"
        self._checksum.update(line)
        return line


def _line(**entry: object) -> bytes:
    return f"{json.dumps(entry)}\n".encode()


def _tables(connection: Connection) -> dict[str, list[str]]:
    """Return each table's columns. A table comes after those that it refers to."""
    rows = {row["name"]: row for row in connection.execute(_SQL["tables"], {"own": migrate.own_objects()})}
    order = TopologicalSorter({name: row["refers_to"] for name, row in rows.items()}).static_order()
    return {name: rows[name]["columns"] for name in order}


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {}").format(sql.Identifier("confcrawl", table), names, sql.SQL(direction))
