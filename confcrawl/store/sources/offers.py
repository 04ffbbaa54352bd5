"""What `sync` has written into directories' files, so that it is never taken for a person's edit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from operator import eq
from typing import NamedTuple

from psycopg.types.json import Jsonb

from confcrawl.model.schedule import Origin, Standing
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.policy.comparison import AnyValue, are_the_same
from confcrawl.store.writing import values
from confcrawl.store.writing.values import Slot

_SQL = load_queries(__file__)


class Offer(NamedTuple):
    slot: Slot
    value: AnyValue | None

    def means(self, other: "Offer") -> bool:
        if self.value and other.value:
            return are_the_same(self.slot.field, self.value, other.value, eq)
        return self.value is other.value


def load(connection: Connection) -> Mapping[tuple[str, str], Sequence[Offer]]:
    """By format and edition, oldest first."""
    found = defaultdict(list)
    for row in connection.execute(_SQL["offers"]):
        value = row["value"] and values.from_row(row["value"])
        found[row["format"], row["edition_id"]].append(Offer(Slot(row["round_id"], row["field"]), value))
    return found


def record(
    connection: Connection, format_name: str, edition_id: str, offers: Iterable[Offer], now: datetime
) -> None:
    for slot, value in offers:
        row = value and Jsonb(values.to_row(value, Standing(Origin.IMPORT, now)))
        entry = {"format": format_name, "edition": edition_id, "value": row, "now": now, **slot._asdict()}
        connection.execute(_SQL["add_offer"], entry)
