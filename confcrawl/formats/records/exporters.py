"""Writing records with Scrapy's exporters."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any, BinaryIO, cast

from scrapy.exporters import BaseItemExporter, CsvItemExporter, JsonItemExporter, JsonLinesItemExporter
from scrapy.utils.misc import load_object

from confcrawl.formats.quotations import marked
from confcrawl.model.schedule import Field
from confcrawl.settings import FEED_EXPORTERS

EDITION_COLUMNS = (
    *("id", "acronym", "year", "url"),
    *(name.value for name in Field),
    *("timezone", "paper_time", "paper_instant", "place", "name", "tags", "topics", "status", "disputed"),
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class SpreadsheetSafeCsvExporter(CsvItemExporter):
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

    def export_item(self, item: Any) -> None:
        if "topics" in item:  # some of their names have commas
            item = {**item, "topics": "; ".join(topic["name"] for topic in item["topics"])}
        if item.get("struck"):
            item = {**item, "quote": marked(item["quote"], item["struck"])}
        super().export_item(item)

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        cell = super().serialize_field(field, name, value)
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    def finish_exporting(self) -> None:
        if self._headers_not_written and self.fields_to_export:  # no records: still a table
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
    file = cast(BytesIO, output)
    exporter: BaseItemExporter
    if format_name == "csv":
        exporter = SpreadsheetSafeCsvExporter(file, encoding="utf-8", fields_to_export=list(columns))
    elif format_name in ("ics", "atom"):  # loaded only now, since their libraries take a while
        exporter = load_object(FEED_EXPORTERS[format_name])(file, **options)
    elif format_name == "json":
        exporter = JsonItemExporter(file, encoding="utf-8", indent=0)
    else:
        exporter = JsonLinesItemExporter(file, encoding="utf-8")
    exporter.start_exporting()
    for record in records:
        exporter.export_item(record)
    exporter.finish_exporting()
    if format_name == "json":
        output.write(b"\n")
