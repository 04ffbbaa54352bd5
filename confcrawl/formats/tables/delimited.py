"""CSV with any of the usual separators."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from confcrawl.formats.tables.columns import HEADER_WITHIN_ROWS, Row, header_score

_SEPARATORS = ",;\t|"


def read_rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()

    def best_header(separator: str) -> int:
        rows = islice(_rows(lines, separator), HEADER_WITHIN_ROWS)
        return max((header_score(cells) for _, cells in rows if cells), default=0)

    return _rows(lines, max(_SEPARATORS, key=best_header))


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Yield each row's line number and cells. A malformed row has None, and parsing resumes after it."""
    skip = 0
    while skip < len(lines):
        remaining = (lines[n] for n in range(skip, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            length = reader.line_num
        except csv.Error:
            # Strict mode also objects to a harmless space after a closing quotation mark.
            cells, length = _lenient_row(lines[skip], separator), 1
        yield skip + 1, cells if cells or not lines[skip].strip() else None
        skip += length


def _lenient_row(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return []
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
