"""Writing records with Scrapy's exporters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, BinaryIO

from scrapy.exporters import CsvItemExporter
from scrapy.settings.default_settings import FEED_EXPORTERS_BASE
from scrapy.utils.misc import load_object

from confcrawl.formats.quotations import marked
from confcrawl.model.ranks import rank_names
from confcrawl.model.schedule import Field
from confcrawl.settings import FEED_EXPORTERS

LATER_COLUMNS = ("ranks", "submission_url")  # these come last in every table, so that no column moves
EDITION_COLUMNS = (
    *("id", "acronym", "year", "url"),
    *(name.value for name in Field),
    *("timezone", "paper_time", "paper_instant", "place", "name", "tags", "topics", "status", "disputed"),
    *LATER_COLUMNS,
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class SpreadsheetSafeCsvExporter(CsvItemExporter):
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

    def export_item(self, item: Any) -> None:
        if "topics" in item:  # some of their names have commas
            item = {**item, "topics": "; ".join(topic["name"] for topic in item["topics"])}
        if "ranks" in item:
            item = {**item, "ranks": "; ".join(rank_names(item["ranks"]))}
        if item.get("struck"):
            item = {**item, "quote": marked(item["quote"], item["struck"])}
        super().export_item(item)

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        cell = super().serialize_field(field, name, value)
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    def finish_exporting(self) -> None:
        if self._headers_not_written and self.fields_to_export:  # write the header even with no records
            self._write_headers_and_set_fields_to_export({})
        super().finish_exporting()


def write_records(
    records: Iterable[Mapping[str, Any]],
    format_name: str,
    output: BinaryIO,
    columns: Sequence[str] = (),
    **options: Any,
) -> None:
    """`columns` are for CSV, which cannot hold a record's nested keys."""
    exporter_class = load_object((FEED_EXPORTERS_BASE | FEED_EXPORTERS)[format_name])
    fields = list(columns) if format_name == "csv" else None
    exporter = exporter_class(output, encoding="utf-8", indent=0, fields_to_export=fields, **options)
    exporter.start_exporting()
    for record in records:
        exporter.export_item(record)
    exporter.finish_exporting()
    if format_name == "json":
        output.write(b"\n")
