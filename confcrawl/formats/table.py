"""Reading a table of conferences from CSV, as people and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from confcrawl.edition import Listing, Remark, listing_of
from confcrawl.errors import InputError
from confcrawl.formats.exporters import FORMULA_STARTS
from confcrawl.formats.text_file import read_text
from confcrawl.text import compact

_HEADER_WITHIN_ROWS = 20
_SEPARATORS = ",;\t|"
_SPELLINGS = {  # the best first
    "acronym": ("acronym", "abbreviation", "shortname", "conference", "name"),
    "year": ("year",),
    "url": ("url", "link", "website", "homepage"),
    "id": ("id",),
    "tags": ("tags", "tag", "topics", "categories", "category"),
}
_REQUIRED = ("acronym", "year", "url")


@dataclass
class Table:
    listings: list[Listing] = field(default_factory=list)
    refused: list[Remark] = field(default_factory=list)


def read_table(path: Path) -> Table:
    """Raises InputError if the file as a whole is no table; a bad row only costs that row."""
    lines = io.StringIO(read_text(path, "CSV")).readlines()
    separator, header_line, header = _find_header(path, lines)
    columns = _columns(header)
    for name, index in columns.items():
        if [compact(cell) for cell in header].count(compact(header[index])) > 1:
            raise InputError(f"{path}:{header_line}: two columns are called {name}. Rename or remove one.")
    table = Table()
    for line, cells in _rows(lines, separator, header_line):
        try:
            if cells is None:
                raise ValueError("a quotation mark is not closed, or text follows it")
            if any(cells) and cells != header and not _is_comment(cells):
                table.listings.append(_listing(line, cells, columns, len(header)))
        except ValueError as problem:
            table.refused.append(Remark(line, str(problem)))
    return table


def _find_header(path: Path, lines: list[str]) -> tuple[str, int, list[str]]:
    """The separator, and the line and cells of the header, which a title may precede."""
    candidates = [
        (separator, line, cells)
        for separator in _SEPARATORS
        for line, cells in islice(_rows(lines, separator), _HEADER_WITHIN_ROWS)
        if cells and any(cells)
    ]
    if not candidates:
        raise InputError(f"{path} is empty. It needs the header acronym,year,url and a row for each edition.")
    best = max(candidates, key=lambda candidate: len(_columns(candidate[2]).keys() & _REQUIRED))
    if missing := [name for name in _REQUIRED if name not in _columns(best[2])]:
        raise InputError(
            f"{path}:{best[1]}: the header lacks {', '.join(missing)}; "
            f"it reads {', '.join(best[2])[:100]!r}. "
            "A table needs the columns acronym, year and url, and may have id."
        )
    return best


def _columns(header: list[str]) -> dict[str, int]:
    names = [compact(cell) for cell in header]
    return {
        column: names.index(found[0])
        for column, spellings in _SPELLINGS.items()
        if (found := [spelling for spelling in spellings if spelling in names])
    }


def _rows(lines: list[str], separator: str, skip: int = 0) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line and its cells; None for a malformed one, which must not swallow the rest."""
    while skip < len(lines):
        remaining = (lines[n] for n in range(skip, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            length = reader.line_num
        except csv.Error:
            # Strict mode also objects to a harmless space after a closing quotation mark.
            cells, length = _lenient_row(lines[skip], separator), 1
        yield skip + 1, [_tidy(cell) for cell in cells] if cells or not lines[skip].strip() else None
        skip += length


def _lenient_row(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return []
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", re.sub("[\u200b-\u200f\ufeff]", "", cell)).split())
    # Our own CSV export puts an apostrophe before what looks like a formula.
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any("://" in cell for cell in cells[1:])


def _listing(line: int, cells: list[str], columns: dict[str, int], width: int) -> Listing:
    if any(cells[width:]):
        raise ValueError(
            f"it has {len(cells)} cells, and the header {width}; quote a cell with a separator in it"
        )
    given = {name: cells[index] if index < len(cells) else "" for name, index in columns.items()}
    return listing_of(line, given)
