"""Terminal output: aligned columns, with a site's control characters removed."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rich.cells import cell_len

from confcrawl.formats.spool import Spool
from confcrawl.text import printable


def table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> str:
    return "".join(indent + line for line in table_lines(header, rows))


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Rows are never wrapped or truncated, so that each is one line for grep."""
    lines: Spool[list[str]] = Spool()
    widths: list[int] = []
    for row in filter(None, chain([header], rows)):
        line = ["-" if cell is None else printable(str(cell)) for cell in row]
        widths = [max(pair) for pair in zip(map(cell_len, line), widths or [0] * len(line), strict=True)]
        lines.add(line)
    for line in lines:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        yield "  ".join(padded).rstrip() + "\n"


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)
