"""procrastinate's tables. They hold nothing that outlives a run, so they are made anew, never migrated."""

import hashlib

from procrastinate.schema import SchemaManager
from psycopg import sql

from confcrawl.errors import ConfcrawlError
from confcrawl.queue.queries import SQL
from confcrawl.store.db.queries import Connection, one

_OURS = "confcrawl's queue, schema "


def install(connection: Connection) -> None:
    script = SchemaManager.get_schema().encode()
    mark = _OURS + hashlib.sha256(script).hexdigest()
    connection.execute(SQL["take_turn"])
    connection.execute(SQL["use_schema"], {"for_now": True})
    if found := connection.execute(SQL["installed"]).fetchone():
        if found["mark"] == mark:
            return
        _remove(connection, found["mark"] or "")
    connection.execute(script)
    connection.execute(sql.SQL("COMMENT ON TABLE procrastinate_jobs IS {}").format(mark))


def _remove(connection: Connection, mark: str) -> None:
    if not mark.startswith(_OURS):
        raise ConfcrawlError(
            'The schema "confcrawl" has procrastinate tables that confcrawl did not make. Move or drop them.'
        )
    if not one(connection.execute(SQL["exclude_users"])):
        raise ConfcrawlError(
            "The queue is in use with another version of procrastinate. Install the same on every machine."
        )
    for query in ("drops", "type_drops"):  # a table is a type too, so the tables must be gone first
        for statement in connection.execute(SQL[query]).fetchall():
            connection.execute(statement["drop"])
