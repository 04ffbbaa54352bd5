"""Each site's memory, as compressed MessagePack."""

import zlib
from contextlib import suppress
from datetime import datetime

import msgspec

from confcrawl.model.memory import SiteMemory
from confcrawl.model.schedule import Schedule
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.reading import schedules

_SQL = load_queries(__file__)


def begin_visit(connection: Connection, edition_id: str) -> tuple[datetime, Schedule, SiteMemory]:
    """Return the database's current time, the edition's stored schedule, and its site's memory."""
    (row,) = connection.execute(_SQL["load"], {"edition": edition_id}, binary=True).fetchall()
    memory = SiteMemory()
    with suppress(zlib.error, msgspec.DecodeError):
        memory = msgspec.msgpack.decode(zlib.decompress(row["memory"] or b""), type=SiteMemory)
    return row["now"], schedules.load(connection, edition_id), memory


def save(connection: Connection, edition_id: str, memory: SiteMemory) -> None:
    encoded = zlib.compress(msgspec.msgpack.encode(memory))
    connection.execute(_SQL["save"], {"edition": edition_id, "memory": encoded})


def forget(connection: Connection, edition_id: str) -> None:
    connection.execute(_SQL["forget"], {"edition": edition_id})
