"""What each edition's submission systems last said. It stands in for a system that fails."""

from collections.abc import Sequence

import msgspec
from psycopg.types.json import Jsonb

from confcrawl.model.systems import SiteLinks, SystemReading
from confcrawl.store.db.queries import Connection, load_queries

_SQL = load_queries(__file__)


def load(connection: Connection, edition_id: str) -> tuple[SiteLinks, list[SystemReading]]:
    row = connection.execute(_SQL["load"], {"edition": edition_id}).fetchone() or {"site": {}, "readings": []}
    return msgspec.convert(row["site"], SiteLinks), msgspec.convert(row["readings"], list[SystemReading])


def save(connection: Connection, edition_id: str, site: SiteLinks, readings: Sequence[SystemReading]) -> None:
    stored = {"site": Jsonb(msgspec.to_builtins(site)), "readings": Jsonb(msgspec.to_builtins(readings))}
    connection.execute(_SQL["save" if readings else "forget"], {"edition": edition_id, **stored})
