"""What a dry run would have written."""

from collections.abc import Iterator, Mapping
from typing import Any

from confcrawl.formats.changes import change_record, hold_record, sides, subject
from confcrawl.formats.quotations import marked
from confcrawl.store.rehearsal import Rehearsal

REHEARSAL_COLUMNS = ("id", "action", "field", "old", "new", "quote")


def rehearsal_records(edition_id: str, rehearsal: Rehearsal) -> Iterator[dict[str, Any]]:
    for entry in rehearsal.changes:
        yield _of_a_value(edition_id, "write", change_record(entry))
    for entry in rehearsal.holds:
        yield _of_a_value(edition_id, "hold", hold_record({**entry, "round": None}))
    for cell in rehearsal.cells:
        row = (edition_id, "column", cell.column, cell.old or None, cell.new or None, None)
        yield dict(zip(REHEARSAL_COLUMNS, row, strict=True))


def _of_a_value(edition_id: str, action: str, record: Mapping[str, Any]) -> dict[str, Any]:
    quote = record["quote"] and marked(record["quote"], record["struck"])
    row = (edition_id, action, subject(record), *sides(record), quote)
    return dict(zip(REHEARSAL_COLUMNS, row, strict=True))
