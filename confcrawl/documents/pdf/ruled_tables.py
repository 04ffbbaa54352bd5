"""Tables whose cells are drawn. The rules say which words belong together, however they wrap or span."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from confcrawl.documents.typeset import PlacedWord, Row, Segment, lines_of
from confcrawl.model.layout import Box

_SLACK = 4  # pixels by which rules may miss each other
_MOST_WORDS = 50  # in a cell; a larger one is a frame around a column of text
_MOST_CELLS = 400

Table = Sequence[Row]


def ruled_tables(tokens: Sequence[PlacedWord], lines: Sequence[Box]) -> tuple[list[PlacedWord], list[Table]]:
    """The words that are in no table, and the tables."""
    upright = sorted(
        {b for b in lines if b.bottom - b.top > 2 * _SLACK > b.right - b.left}, key=lambda b: b.left
    )
    level = sorted(
        {b for b in lines if b.right - b.left > 2 * _SLACK > b.bottom - b.top}, key=lambda b: b.top
    )
    framed: dict[Box, list[PlacedWord]] = defaultdict(list)
    for token in tokens if len(upright) > 2 and level else ():
        if frame := _frame(token.box, upright, level):
            framed[frame].append(token)
    cells = [
        Segment([token for line in lines_of(words) for token in line], frame)
        for frame, words in framed.items()
        if len(words) <= _MOST_WORDS
    ]
    tables: list[Table] = [
        rows for rows in map(_rows, _adjoining(cells[:_MOST_CELLS])) if any(row[1:] for row in rows)
    ]
    taken = {id(token) for rows in tables for row in rows for cell in row for token in cell.tokens}
    return [token for token in tokens if id(token) not in taken], tables


def _frame(word: Box, upright: Sequence[Box], level: Sequence[Box]) -> Box | None:
    x, y = (word.left + word.right) // 2, (word.top + word.bottom) // 2
    beside = [line.left for line in upright if line.top <= y <= line.bottom]
    if not beside or not beside[0] < x < beside[-1]:
        return None
    left, right = max(at for at in beside if at < x), min(at for at in beside if at >= x)
    # An underline or a stroke through the word does not reach from side to side.
    across = [line.top for line in level if line.left <= left + _SLACK and line.right >= right - _SLACK]
    if not across or not across[0] < y < across[-1]:
        return None
    return Box(left, max(at for at in across if at < y), right, min(at for at in across if at >= y))


def _adjoining(cells: Sequence[Segment]) -> Iterator[list[Segment]]:
    left_over = list(cells)
    while left_over:
        group = [left_over.pop()]
        for cell in group:  # which grows meanwhile
            near = [other for other in left_over if _touch(cell.box, other.box)]
            left_over = [other for other in left_over if other not in near]
            group.extend(near)
        yield group


def _touch(one: Box, other: Box) -> bool:
    apart = max(
        one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom
    )
    return apart <= _SLACK


def _rows(cells: Sequence[Segment]) -> list[Row]:
    """A cell that spans several rows is in the first of them, as in HTML."""
    tops = sorted({cell.box.top for cell in cells})

    def row_of(cell: Segment) -> int:
        return next(top for top in tops if cell.box.top - top <= _SLACK)

    ordered = sorted(cells, key=lambda cell: (row_of(cell), cell.box.left))
    return [list(row) for _, row in groupby(ordered, key=row_of)]
