"""Named SQL, kept in a .sql file beside its module, under lines of the form `-- name: insert_run`."""

import re
from pathlib import Path
from typing import Any, TypeAlias

import psycopg

Connection: TypeAlias = psycopg.Connection[dict[str, Any]]

# A server or a role may have other defaults. psycopg reads instants only in the ISO style, snapshots are
# compared as hexadecimal text, and whoever has waited for a lock must see what its holder wrote.
SESSION_SETTINGS = (
    b"SET DateStyle = ISO; SET bytea_output = hex; SET default_transaction_isolation = 'read committed'"
)


def load_queries(module_file: str) -> dict[str, bytes]:
    text = Path(module_file).with_suffix(".sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)$", text, flags=re.MULTILINE)
    return {name: body.strip().encode() for name, body in zip(parts[::2], parts[1::2], strict=True)}


def one(cursor: psycopg.Cursor[dict[str, Any]]) -> Any:
    """The only column of a query that always returns one row."""
    (row,) = cursor.fetchall()
    (value,) = row.values()
    return value
