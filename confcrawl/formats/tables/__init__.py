"""Tables of conferences, as people keep them. docs/reference/file-formats.md lists the columns."""

import re
from pathlib import Path

from confcrawl.errors import InputError
from confcrawl.formats.directories.files import location_of
from confcrawl.formats.tables import delimited, json_lines, url_list, workbook
from confcrawl.formats.tables.columns import read_grid
from confcrawl.formats.text_file import decode, doubtful, plain_text, read_bytes
from confcrawl.model.listing import TABLE, Source

TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".jsonl")

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also what an encrypted workbook begins with


def read_tables(path: Path, encoding: str = "") -> list[Source]:
    """Read a source for each sheet. Raises InputError if the file is no table; bad rows are skipped."""
    raw, source = read_bytes(path), Source(TABLE, location_of(path), str(path))
    if raw.startswith(_OLD_EXCEL):
        raise InputError(
            f"{path} is an old or a locked Excel file. Save it as XLSX or CSV, with no password."
        )
    if raw.startswith(b"PK\x03\x04"):
        return workbook.read_workbook(raw, path, source)
    text, used = decode(raw, path, "CSV", encoding)
    text, source.guessed_encoding = plain_text(text), "" if encoding else doubtful(used)
    if re.match(r"\s*(\[\s*)?\{", uncommented := re.sub(r"(?m)^(//|#).*", "", text)):
        json_lines.read_records(uncommented, path.name, source)
    elif url_list.is_url_list(text):
        url_list.read_urls(text, source)
    else:
        read_grid(delimited.read_rows(text), path.name, source)
    return [source]
