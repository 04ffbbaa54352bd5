"""Excel workbooks. Each sheet that has a header is a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from confcrawl.errors import InputError
from confcrawl.formats.tables.columns import Row, read_grid
from confcrawl.model.listing import Source
from confcrawl.net.urls import is_web_address
from confcrawl.text import printable

MAX_UNPACKED_BYTES = 30 * 1024 * 1024

_HYPERLINK = re.compile(r'=HYPERLINK\("([^"]+)"', re.IGNORECASE)
_MOST_ROWS, _MOST_COLUMNS = 100_000, 100
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"'<>]*)""")
_MOST_CELLS_IN_RANGES = 100_000


def read_workbook(raw: bytes, path: Path, whole: Source) -> list[Source]:
    values, formulas = _open(raw, path)
    sheets = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    sources, errors = [], []
    for sheet in sheets:
        title = printable(sheet.title)
        shown_as = f"{path}[{title}]" if sheets[1:] else str(path)
        source = Source(whole.format, f"{whole.location}#{title}", shown_as)
        try:
            read_grid(_rows(sheet, formulas[sheet.title]), path.name, source)
            sources.append(source)
        except InputError as error:
            errors.append(error)
    if not sources:
        raise errors[0] if errors else InputError(f"{path} has no visible sheet.")
    if not sources[1:]:
        sources[0].location = whole.location  # so that renaming the sheet changes nothing
    return sources


def _open(raw: bytes, path: Path) -> tuple[Any, Any]:
    """Load the workbook twice: with the formulas' results, and with the formulas themselves."""
    import openpyxl  # takes a quarter of a second

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size <= MAX_UNPACKED_BYTES:
                parts = [archive.read(member) for member in archive.infolist()]
                _check_ranges(parts, path)
                has_formulas = any(b"</f>" in part for part in parts)
                with warnings.catch_warnings(action="ignore"):
                    values = openpyxl.load_workbook(io.BytesIO(raw), data_only=True)
                    return values, openpyxl.load_workbook(io.BytesIO(raw)) if has_formulas else values
    except InputError:
        raise
    except Exception:  # it raises whatever its parsers do
        raise InputError(f"{path} is not an Excel workbook, or is damaged. Save it as XLSX or CSV.") from None
    raise InputError(f"{path} is over {MAX_UNPACKED_BYTES // 2**20} MB when unpacked. Save it as CSV.")


def _check_ranges(parts: list[bytes], path: Path) -> None:
    """Refuse huge ranges. openpyxl makes an object for every merged or linked cell, even in a whole
    column."""
    from openpyxl.utils import range_boundaries

    total = 0
    for name in (match[1].decode() for part in parts for match in _RANGE.finditer(part) if b":" in match[1]):
        left, top, right, bottom = range_boundaries(name)
        width = abs((right or _MOST_COLUMNS) - (left or 1) + 1)
        total += width * abs((bottom or _MOST_ROWS) - (top or 1) + 1)
        if total > _MOST_CELLS_IN_RANGES:
            raise InputError(
                f"{path} has over {_MOST_CELLS_IN_RANGES} merged or linked cells, such as {name[:30]}. "
                "Unmerge them, or save it as CSV."
            )


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    # One formatted cell at the far end would otherwise make a million empty rows.
    used = [place for place, cell in formulas._cells.items() if cell.value is not None] or [(1, 1)]
    height, width = (max(numbers) for numbers in zip(*used, strict=True))
    if height > _MOST_ROWS:
        raise InputError(f"The sheet {printable(sheet.title)} has over {_MOST_ROWS} rows. Split it.")
    for number, places in groupby(sorted(used), itemgetter(0)):
        texts = {n: _text(sheet.cell(number, n), formulas.cell(number, n).value) for _, n in places}
        yield number, [texts.get(n, "") for n in range(1, min(width, _MOST_COLUMNS) + 1)]


def _text(cell: Any, formula: Any) -> str:
    if link := _HYPERLINK.match(str(formula)):
        target, value = link[1], cell.value or "link"
    else:
        target = cell.hyperlink and cell.hyperlink.target
        # A formula with no cached result is passed on as text, so that its row is reported.
        value = formula if cell.value is None else cell.value
    if isinstance(value, datetime):
        if "m" in (style := cell.number_format.lower()) and "y" in style and "d" not in style:
            return f"{value:%B %Y}"  # the cell shows no day; Excel added one
        return f"{value:%Y-%m-%d}" if value.time() == time() else f"{value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    is_link_text = str(value).lower().strip() in ("link", "site", "website", "url", "here")
    if target and is_web_address(target) and is_link_text:
        return str(target)
    return "" if value is None else str(value)
