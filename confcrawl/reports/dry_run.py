"""What a dry run would have written."""

from collections.abc import Iterator, Mapping
from typing import Any

from confcrawl.formats.quotations import marked
from confcrawl.formats.records.changes import change_record, hold_record, sides, subject
from confcrawl.store.writing.dry_run import DryRunResult

DRY_RUN_COLUMNS = ("id", "action", "field", "old", "new", "quote")


def dry_run_records(edition_id: str, dry_run_result: DryRunResult) -> Iterator[dict[str, Any]]:
    for entry in dry_run_result.changes:
        yield _of_a_value(edition_id, "write", change_record(entry))
    for entry in dry_run_result.holds:
        yield _of_a_value(edition_id, "hold", hold_record({**entry, "round": None}))
    for cell in dry_run_result.cells:
        row = (edition_id, "column", cell.column, cell.old or None, cell.new or None, None)
        yield dict(zip(DRY_RUN_COLUMNS, row, strict=True))


def _of_a_value(edition_id: str, action: str, record: Mapping[str, Any]) -> dict[str, Any]:
    quote = record["quote"] and marked(record["quote"], record["struck"])
    row = (edition_id, action, subject(record), *sides(record), quote)
    return dict(zip(DRY_RUN_COLUMNS, row, strict=True))
