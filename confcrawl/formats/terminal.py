"""Text for people: aligned columns, in which nothing from a site can control the terminal."""

import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> str:
    """Never wrapped or cut short, so that each row is one line for grep."""
    lines = [
        ["-" if cell is None else printable(str(cell)) for cell in row] for row in (header, *rows) if row
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    padded = (
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        for line in lines
    )
    return "".join(f"{indent}{line.rstrip()}\n" for line in padded)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)
