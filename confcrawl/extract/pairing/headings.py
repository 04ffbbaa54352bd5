"""The headings and column headers that stand over each date."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from confcrawl.extract.labels.phrases import Line
from confcrawl.extract.pairing.structure import Structure
from confcrawl.model import geometry
from confcrawl.model.layout import Box, Role

_HEADING_TERMS = 14
_CARD_LINES = 6
_ROWS_BACK = 60  # lines
_SPANNED_LINES = 16


class _Open(NamedTuple):
    line: Line
    rank: tuple[int, int]
    end: int  # the first line that it no longer governs


def headings_over(structure: Structure, owning: Collection[Line]) -> dict[Line, list[Line]]:
    """For each line with a date, its headings from the nearest outwards. `owning` lines are labels."""
    stack: list[_Open] = []
    found = {}
    for line in structure.lines:
        stack = [heading for heading in stack if line.index < heading.end]
        if line.runs:
            found[line] = [
                heading.line for heading in reversed(stack) if _is_over(structure, heading.line, line)
            ]
        elif (line not in owning or _role(structure, line) is Role.HEADING) and (
            heading := _as_heading(structure, line)
        ):
            kickers = [each for each in stack[-1:] if _is_kicker(structure, each, heading)]
            while stack and stack[-1].rank <= heading.rank:
                stack.pop()
            stack += [*(heading._replace(line=each.line) for each in kickers), heading]
    return found


def _is_kicker(structure: Structure, small: _Open, large: _Open) -> bool:
    """A smaller heading right over a larger one is part of it: "Demos", then "Key dates"."""
    upper, lower = small.line.cluster, large.line.cluster
    is_right_over = (
        small.line.index + 1 == large.line.index and lower.box.top - upper.box.bottom < 2 * lower.size
    )
    return is_right_over and small.rank < large.rank and _role(structure, small.line) is Role.HEADING


def _is_over(structure: Structure, heading: Line, line: Line) -> bool:
    """A heading of the main text says nothing about a sidebar."""
    blocks = structure.blocks
    if structure.visibility(heading) != structure.visibility(line):
        return True  # their boxes were not measured together
    is_higher = heading.cluster.box.top <= line.cluster.box.bottom
    is_near = len(structure.common_span(line, heading.index)) <= _ROWS_BACK / 2
    in_line = geometry.share_a_column(blocks[heading.cluster.block].box, blocks[line.cluster.block].box)
    return is_higher and (in_line or is_near or line.index - heading.index <= _ROWS_BACK / 2)


def _role(structure: Structure, line: Line) -> Role:
    return structure.blocks[line.cluster.block].role


def _as_heading(structure: Structure, line: Line) -> _Open | None:
    cluster, next_date = line.cluster, structure.next_dated(line)
    ends_in_colon = cluster.text.endswith(":")
    if next_date is None or (cluster.length > _HEADING_TERMS and not ends_in_colon):
        return None
    following = structure.lines[next_date].cluster
    is_heading = structure.enclosing(line, Role.HEADING) is not None
    stands_out = cluster.bold or cluster.size > following.size
    is_plain = not (is_heading or stands_out or ends_in_colon)
    if is_plain and not (next_date <= line.index + 2 and _leads_in(structure, line)):
        return None
    if cluster.text.strip("#.").isdecimal() and len(cluster.text) < 4:
        return None  # a row's number
    is_navigation = line.is_menu or structure.enclosing(line, Role.NAVIGATION) is not None
    if is_navigation or _shares_its_row(structure, line):
        return None
    scope = structure.common_span(line, next_date)
    card = next(span for span in map(structure.span, structure.ancestors(line)) if structure.dated_in(span))
    if next_date not in card and len(card) <= _CARD_LINES:
        return None  # it belongs to the date before it
    item = structure.enclosing(line, Role.ITEM)
    if item is not None and next_date not in structure.span(item) and next_date > line.index + 2:
        return None  # an entry in some other list, such as a menu
    is_plain_item = item is not None and is_plain
    if is_plain_item and structure.enclosing(structure.lines[next_date], Role.ITEM, Role.ROW) is None:
        return None  # the last entry of a list does not head the paragraph after it
    emphasis = 3 if is_heading else 2 if stands_out else 1
    # A heading over a section with no dates must not govern the next section's.
    own = next((span for block in structure.ancestors(line) if len(span := structure.span(block)) > 4), scope)
    end = own.stop if len(own) < len(scope) and own.stop > line.index + 4 else scope.stop
    return _Open(line, (cluster.size, emphasis), end)


def _leads_in(structure: Structure, line: Line) -> bool:
    """Plain text heads a list if it is short, and no nearer to the line above than to the one below."""
    box = line.cluster.box
    below = structure.lines[line.index + 1].cluster.box.top - box.bottom
    above = box.top - structure.lines[line.index - 1].cluster.box.bottom if line.index else below
    is_remark = line.cluster.text.startswith("(")
    return line.cluster.length <= _HEADING_TERMS / 2 and not is_remark and not 0 <= above < below - 2


def _shares_its_row(structure: Structure, line: Line) -> bool:
    """Column headers, tabs and menu entries stand side by side; a heading stands alone."""
    for n in (line.index - 1, line.index + 1):
        if 0 <= n < len(structure.lines):
            other = structure.lines[n]
            beside = other.is_level_with(line)
            if beside and not other.runs and other.has_words and other.cluster.size >= line.cluster.size:
                return structure.visibility(other) == structure.visibility(line)
    return False


def column_headers(structure: Structure) -> dict[Line, list[Line]]:
    """For each date in a grid, the lines that head its column."""
    found: dict[Line, list[Line]] = {}
    for line in structure.lines:
        if line.runs and (grid := _grid(structure, line)):
            found[line] = _header(structure, line, grid, found)
    return found


def spanning_cells(structure: Structure, line: Line) -> list[Line]:
    """The cells of earlier rows that reach down beside this one."""
    row = structure.enclosing(line, Role.ROW)
    if row is None or (table := structure.enclosing(line, Role.TABLE)) is None:
        return []
    first, own = structure.span(row).start, _cell_box(structure, line)
    earlier = structure.lines[max(structure.span(table).start, first - _SPANNED_LINES) : first]
    boxes = ((other, _cell_box(structure, other)) for other in earlier if not other.runs)
    return [other for other, box in boxes if box.bottom >= own.bottom - 2 and box.right <= own.left + 2]


def _grid(structure: Structure, line: Line) -> range | None:
    if (table := structure.enclosing(line, Role.TABLE)) is not None:
        return structure.span(table)
    # Without table markup, dates that stand side by side indicate a grid.
    for other in structure.lines[max(line.index - 1, 0) : line.index + 2]:
        if other is not line and line.is_bare and other.is_bare and other.is_level_with(line):
            return range(len(structure.lines))
    return None


def _header(structure: Structure, line: Line, grid: range, known: dict[Line, list[Line]]) -> list[Line]:
    column = _cell_box(structure, line)
    for n in range(line.index - 1, max(grid.start, line.index - _ROWS_BACK) - 1, -1):
        other = structure.lines[n]
        box = _cell_box(structure, other)
        if box.bottom > column.top + 2 or not geometry.share_a_column(box, column):
            continue
        if other in known:
            return known[other]
        row = _row(structure, other)
        if len({_cell_box(structure, cell).left for cell in row}) > 1 and not any(cell.runs for cell in row):
            return [cell for cell in row if _cell_box(structure, cell) == box]
        if box.right - box.left < 1.5 * (column.right - column.left) and not any(cell.runs for cell in row):
            return [other] if other.index == grid.start or len(row) > 1 else []
    return []


def _row(structure: Structure, line: Line) -> Sequence[Line]:
    if (row := structure.enclosing(line, Role.ROW)) is not None:
        span = structure.span(row)
        return structure.lines[span.start : min(span.stop, span.start + _ROWS_BACK)]
    nearby = structure.lines[max(line.index - 6, 0) : line.index + 7]
    return [other for other in nearby if other.is_level_with(line)]


def _cell_box(structure: Structure, line: Line) -> Box:
    cell = structure.enclosing(line, Role.CELL, Role.HEADER_CELL)
    if cell is None and len(structure.span(line.cluster.block)) == 1:
        cell = line.cluster.block
    return line.cluster.box if cell is None else structure.blocks[cell].box
