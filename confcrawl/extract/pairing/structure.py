"""A page's lines as its block tree groups them: cards, rows and cells."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from confcrawl.extract.labels.phrases import LabelledPage, Line
from confcrawl.model.layout import Role, Visibility


class Structure:
    """A block's lines are consecutive, so each block is a range of them."""

    def __init__(self, page: LabelledPage) -> None:
        self.lines, self.blocks = page.lines, page.layout.blocks
        self._first = [len(self.lines)] * len(self.blocks)
        self._end = [0] * len(self.blocks)
        for line in self.lines:
            self._cover(line.cluster.block, line.index, line.index + 1)
        for block in reversed(range(len(self.blocks))):
            if self.blocks[block].parent >= 0:
                self._cover(self.blocks[block].parent, self._first[block], self._end[block])
        self._nearest: dict[tuple[Role, ...], list[int | None]] = {}
        self._dated = [line.index for line in self.lines if line.runs]
        self._worded = [line.index for line in self.lines if line.has_words]

    def _cover(self, block: int, first: int, end: int) -> None:
        if first < self._first[block]:
            self._first[block] = first
        if end > self._end[block]:
            self._end[block] = end

    def span(self, block: int) -> range:
        return range(self._first[block], self._end[block])

    def ancestors(self, line: Line) -> Iterator[int]:
        """From the line's own block outwards."""
        block = line.cluster.block
        while block >= 0:
            yield block
            block = self.blocks[block].parent

    def enclosing(self, line: Line, *roles: Role) -> int | None:
        if roles not in self._nearest:
            nearest: list[int | None] = []
            for n, block in enumerate(self.blocks):  # a parent comes before its children
                nearest.append(
                    n if block.role in roles else nearest[block.parent] if block.parent >= 0 else None
                )
            self._nearest[roles] = nearest
        return self._nearest[roles][line.cluster.block]

    def common_span(self, line: Line, other: int) -> range:
        """The lines of the smallest block that holds both."""
        spans = map(self.span, self.ancestors(line))
        return next((span for span in spans if other in span), range(len(self.lines)))

    def dated_in(self, span: range) -> range:
        """Positions in the page's list of lines with dates."""
        return range(bisect_left(self._dated, span.start), bisect_left(self._dated, span.stop))

    def next_dated(self, line: Line) -> int | None:
        return _after(self._dated, line.index)

    def worded_around(self, line: Line) -> tuple[int | None, int | None]:
        """The nearest other lines, before and after, that say more than a date."""
        position = bisect_left(self._worded, line.index)
        return (self._worded[position - 1] if position else None), _after(self._worded, line.index)

    def visibility(self, line: Line) -> Visibility:
        return self.blocks[line.cluster.block].visibility


def _after(indexes: Sequence[int], index: int) -> int | None:
    position = bisect_left(indexes, index + 1)
    return indexes[position] if position < len(indexes) else None
