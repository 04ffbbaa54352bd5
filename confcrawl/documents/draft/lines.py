"""A draft as printed lines, whatever its format."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import lxml.html

from confcrawl.documents.typeset import PlacedWord
from confcrawl.text import printable

_WIDE_GAP = 0.75  # font sizes; it parts names that are set side by side
_MARGIN_LINES = 3  # at a page's top and bottom, among which are its running head and its number
_LINE_NUMBER, _LEAST_NUMBERED = re.compile("[0-9]{1,4}"), 20
_SIZE = 10  # given to text, which has none


class Line(NamedTuple):
    text: str  # with a tab for each wide gap
    page: int
    left: float
    baseline: float
    size: int
    bold: bool = False


def joined(lines: Sequence[Line]) -> str:
    """Return the lines as running text, without the hyphens that only broke a word."""
    text = "\n".join(line.text.replace("\t", " ") for line in lines)
    text = re.sub(r"(?<=[^\W\d_])-\n(?=[a-z])", "", text)
    return " ".join(re.sub(r"(?<=\w[-–])\n", "", text).split())


def lines_of_pages(pages: Sequence[Sequence[PlacedWord]]) -> list[Line]:
    """The words are in the order in which they were written. In a paper, that is the order of reading."""
    lines = [
        [_line(words, n) for words in _rows(page)] for n, page in enumerate(_without_line_numbers(pages))
    ]
    margins = [
        {*ordered[:_MARGIN_LINES], *ordered[-_MARGIN_LINES:]}
        for ordered in (sorted(page, key=lambda line: line.baseline) for page in lines)
    ]
    repeats = Counter(key for margin in margins for key in {_place(line) for line in margin})
    return [
        line
        for page, margin in zip(lines, margins, strict=True)
        for line in page
        if not (line in margin and (repeats[_place(line)] > 1 or line.text.isdecimal()))
    ]


def _without_line_numbers(pages: Sequence[Sequence[PlacedWord]]) -> Iterator[list[PlacedWord]]:
    """A paper under review numbers its lines in a margin. The first two pages show where."""
    columns: dict[int, set[int]] = defaultdict(set)
    for word in (word for page in pages[:2] for word in page if _LINE_NUMBER.fullmatch(word.text)):
        for edge in (word.box.left, word.box.right):
            columns[edge].add(int(word.text))
    edges = [
        edge for edge, numbers in columns.items() if sum(n + 1 in numbers for n in numbers) >= _LEAST_NUMBERED
    ]

    def is_one(word: PlacedWord) -> bool:
        sides = (word.box.left, word.box.right)
        return bool(_LINE_NUMBER.fullmatch(word.text)) and any(
            abs(side - edge) <= word.size for side in sides for edge in edges
        )

    return ([word for word in page if not is_one(word)] for page in pages)


def _place(line: Line) -> tuple[str, int, int]:
    return re.sub(r"[\d\s]", "", line.text), round(line.baseline), line.size


def _rows(words: Sequence[PlacedWord]) -> Iterator[list[PlacedWord]]:
    row: list[PlacedWord] = []
    for word in words:
        if row and abs(word.box.bottom - row[-1].box.bottom) > 0.65 * max(word.size, row[-1].size):
            yield row
            row = []
        row.append(word)
    if row:
        yield row


def _line(words: Sequence[PlacedWord], page: int) -> Line:
    """Footnote marks and small capitals are smaller than the line's own type, and formulas may be larger."""
    worded = [word for word in words if word.text[0].isalpha() and len(word.text) > 1] or words
    first = max(worded[:4], key=lambda word: word.size)
    text = words[0].text + "".join(
        ("\t" if word.box.left - before.box.right > _WIDE_GAP * first.size else " ") + word.text
        for before, word in pairwise(words)
    )
    left, is_bold = words[0].box.left, worded[0].bold
    return Line(unicodedata.normalize("NFKC", text), page, left, first.box.bottom, first.size, is_bold)


def lines_of_text(text: str) -> list[Line]:
    """An empty line becomes a gap, and an indent a distance from the left."""
    return [
        Line(
            "\t".join(map(printable, re.split(r"\t| {3,}", line.strip()))),
            0,
            _SIZE * (len(line) - len(line.lstrip())),
            _SIZE * n,
            _SIZE,
        )
        for n, line in enumerate(text.splitlines())
        if line.strip()
    ]


def text_of_html(html: str) -> str:
    """For a Word file. Word numbers a list by itself, so its paragraphs are only set apart."""
    page = lxml.html.document_fromstring(html)
    for mark in page.xpath("//sup"):
        mark.drop_tree()
    for end in page.xpath("//br"):
        end.tail = f"\t{end.tail or ''}"
    blocks = page.xpath("//body//*[self::p or self::li[not(p)] or self::h1 or self::h2 or self::h3]")
    return "\n\n".join(block.text_content().strip() for block in blocks)
