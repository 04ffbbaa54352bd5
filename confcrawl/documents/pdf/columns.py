"""Loose words on a sheet are put in reading order, by their boxes alone.

A gutter parts columns of text, which are read one after the other. The gap in a table of dates looks just
the same, but is read across, so such rows are found first and tied together.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import median

from confcrawl.documents.pdf.ruled_tables import Table
from confcrawl.documents.typeset import Column, PlacedWord, Row, Segment, lines_of
from confcrawl.model.geometry import enclosing, share_a_row
from confcrawl.model.layout import Box

_CELL_GAP = 1.0  # font sizes; justified text stays under it, and gutters do not
_GUTTER = 6  # pixels
_MARGIN_LINES = 5
_ROW_PITCH = 4.5  # font sizes within which the next date of a table stands
_LABEL_WORDS, _SHORT_WORDS = 8, 4
_LABEL_LINES = 3
_MOST_CELLS = 800  # on a sheet; with more it is no call, and is read straight across
_LETTERS = re.compile(r"[^\W\d]{3,}")
_NO_DATE_YET = re.compile(r"TB[ACD]|[-–—]|N/?A", re.IGNORECASE)

_Piece = tuple[Box, Sequence[Row]]  # a ruled table, or cells of one row, which no gutter may part


def columns_of(tokens: Sequence[PlacedWord], tables: Sequence[Table]) -> list[Column]:
    lines = list(lines_of(tokens))
    starts = Counter(cell.box.left for line in lines for cell in _cells(line, ()))
    margins = {left for left, count in starts.items() if count >= _MARGIN_LINES}
    rows = [_cells(line, margins) for line in lines]
    if sum(map(len, rows)) > _MOST_CELLS:
        return [rows, *tables]
    rows = _with_labels_unwrapped(rows)
    tied = _ties(rows)
    pieces: list[_Piece] = [(enclosing([cell.box for row in rows for cell in row]), rows) for rows in tables]
    for row in rows:
        groups = [[row[0]]]
        for left, right in pairwise(row):
            if (left, right) not in tied:
                groups.append([])
            groups[-1].append(right)
        pieces += [(enclosing([cell.box for cell in group]), [group]) for group in groups]
    return [list(_rows(region)) for region in _regions(pieces)]


def _cells(line: Sequence[PlacedWord], margins: Container[int]) -> list[Segment]:
    """At a margin, where many other lines begin, a narrower gap will do."""
    groups = [[line[0]]]
    for token in line[1:]:
        last = groups[-1][-1]
        if token.text == last.text and abs(token.box.left - last.box.left) < token.size / 3:
            continue  # printed twice, to look bold or to cast a shadow
        is_bullet = len(groups[-1]) == 1 and len(last.text) == 1 and not last.text.isalnum()
        least = 3 * _CELL_GAP if is_bullet else _CELL_GAP / 2 if token.box.left in margins else _CELL_GAP
        if token.box.left - last.box.right > least * min(token.size, last.size):
            groups.append([])
        groups[-1].append(token)
    return [Segment(group) for group in groups]


@lru_cache(maxsize=_MOST_CELLS)
def _is_date(cell: Segment) -> bool:
    """Near enough, in any language: numbers and a few words, but no label."""
    standing = " ".join(token.text for token in cell.tokens if not token.struck) or cell.text
    has_number = cell.length > 1 and len(re.findall(r"\d", standing)) > (cell.length > 3)
    is_labelled = re.search(r"[^\W\d][:：]", standing)
    return bool(_NO_DATE_YET.fullmatch(standing)) or (
        has_number and not is_labelled and len(_LETTERS.findall(standing)) <= 3
    )


def _with_labels_unwrapped(rows: Sequence[Row]) -> list[list[Segment]]:
    """A label that takes two or three lines beside its date becomes one cell, in the date's row."""
    mended = [list(row) for row in rows]
    is_dated = [any(map(_is_date, row)) for row in rows]
    for number, row in enumerate(rows):
        if not any(is_dated[number : number + 3 * _LABEL_LINES]):
            continue
        for cell in (cell for cell in row if not cell.text[0].islower() and not _is_date(cell)):
            lines = _continued(cell, rows, number)
            if len(lines) == 1:
                continue
            whole = Segment([token for _, line in lines for token in line.tokens])
            dated = [
                n
                for n in range(number, lines[-1][0] + 1)
                if any(_is_date(other) and share_a_row(other.box, whole.box) for other in rows[n])
            ]
            if len(lines) <= _LABEL_LINES and whole.length <= 1.5 * _LABEL_WORDS and len(dated) == 1:
                for n, line in lines:
                    mended[n] = [other for other in mended[n] if other is not line]
                mended[dated[0]] = sorted([*mended[dated[0]], whole], key=lambda other: other.box.left)
    return [row for row in mended if row]


def _continued(cell: Segment, rows: Sequence[Row], number: int) -> list[tuple[int, Segment]]:
    """With the lines right under it that begin in lower case, each by its row."""
    lines = [(number, cell)]
    for n in range(number + 1, min(number + 3 * _LABEL_LINES, len(rows))):
        box = lines[-1][1].box
        lines += [
            (n, other)
            for other in rows[n]
            if abs(other.box.left - box.left) <= 2
            and other.box.top - box.bottom < cell.size / 2
            and other.text[0].islower()
        ]
    return lines


def _stacks(rows: Sequence[Row]) -> list[list[tuple[Row, int]]]:
    """Dates that stand right under each other, each by its row and its place there."""
    stacks: dict[Segment, list[tuple[Row, int]]] = {}
    for number, row in enumerate(rows):
        for n, cell in ((n, cell) for n, cell in enumerate(row) if _is_date(cell)):
            box = cell.box
            over = (
                other
                for earlier in reversed(rows[max(number - 8, 0) : number])
                for other in earlier
                if other.box.left < box.right and box.left < other.box.right
            )
            above = next(over, None)
            is_near = above and above in stacks and box.top - above.box.top < _ROW_PITCH * cell.size
            stacks[cell] = stacks[above] if above and is_near else []
            stacks[cell].append((row, n))
    return [stack for stack in {id(stack): stack for stack in stacks.values()}.values() if len(stack) > 1]


def _ties(rows: Sequence[Row]) -> set[tuple[Segment, Segment]]:
    ties: set[tuple[Segment, Segment]] = set()
    for stack in _stacks(rows):
        wordiness = {step: _wordiness(stack, step) for step in (-1, 1)}
        labels = min(wordiness, key=lambda step: wordiness[step] - 2 * (step < 0))
        for step in (-1, 1):
            offset = step
            while _wordiness(stack, offset) <= (_LABEL_WORDS if offset == labels else _SHORT_WORDS):
                for row, n in stack:
                    if 0 <= n + offset < len(row) and row[n + offset].length <= 2 * _LABEL_WORDS:
                        left = min(n + offset, n + offset - step)
                        ties.add((row[left], row[left + 1]))
                offset += step
    return ties


def _wordiness(stack: Sequence[tuple[Row, int]], offset: int) -> float:
    """Of the cells that far beside the dates. Endless, if most of the dates have none."""
    pairs = [(row[n], row[n + offset]) for row, n in stack if 0 <= n + offset < len(row)]
    # Further off, only the very same baseline tells a table's column from a sidebar.
    cells = [cell for date, cell in pairs if abs(offset) == 1 or abs(cell.box.bottom - date.box.bottom) <= 1]
    lengths = [0 if _is_date(cell) else cell.length for cell in cells]
    return median(lengths) if 2 * len(cells) > len(stack) else float("inf")


def _regions(pieces: Sequence[_Piece]) -> Iterator[Sequence[_Piece]]:
    """What is over the longest gutter, then left of it, right of it and under it."""
    edges = {box.left for box, _ in pieces}
    by_height = sorted((box for box, _ in pieces), key=lambda box: box.top)
    gutters = [gutter for edge in sorted(edges) for gutter in _gutters(by_height, edge)]
    if not gutters:
        if pieces:
            yield pieces
        return
    _, edge, top, bottom = max(gutters, key=lambda gutter: gutter[0])
    parts: list[list[_Piece]] = [[], [], [], []]
    for piece in pieces:
        box = piece[0]
        parts[0 if box.top < top else 3 if box.top > bottom else 1 + (box.left >= edge - 1)].append(piece)
    for part in parts:
        yield from _regions(part)


def _gutters(by_height: Sequence[Box], edge: int) -> Iterator[tuple[int, int, int, int]]:
    """Empty strips left of this edge: by how many lines stand on both sides, with the first and last top."""
    run: list[Box] = []
    for box in (*by_height, None):
        if box and not (box.left < edge - 1 and box.right > edge - _GUTTER):
            run.append(box)
            continue
        run = [other for other in run if not (box and share_a_row(other, box))]
        right = sum(other.left >= edge - 1 for other in run)
        if min(right, len(run) - right) > 1 and any(other.left == edge for other in run):
            yield min(right, len(run) - right), edge, run[0].top, run[-1].top
        run = []


def _rows(region: Sequence[_Piece]) -> Iterator[Row]:
    line: list[Segment] = []
    for box, rows in sorted(region, key=lambda piece: piece[0].top + piece[0].bottom):
        is_ruled = rows[0][0].frame is not None
        if line and (is_ruled or not share_a_row(line[0].box, box)):
            yield _rejoined(line)
            line = []
        if is_ruled:
            yield from rows
        else:
            line += rows[0]
    if line:
        yield _rejoined(line)


def _rejoined(row: Sequence[Segment]) -> list[Segment]:
    """A gap that turned out to be no gutter, and is not wide, was only a stretched space."""
    first, *others = sorted(row, key=lambda cell: cell.box.left)
    cells = [first]
    for cell in others:
        is_narrow = cell.box.left - cells[-1].box.right < 1.6 * _CELL_GAP * cell.size
        if is_narrow and not (_is_date(cell) and _is_date(cells[-1])):
            cells[-1] = Segment([*cells[-1].tokens, *cell.tokens])
        else:
            cells.append(cell)
    return cells
