"""Rows of words with boxes become a Layout, with the paragraphs and tables that a browser would report."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from confcrawl.documents.kinds import Unreadable
from confcrawl.model.geometry import enclosing, share_a_row
from confcrawl.model.layout import Block, Box, Gap, Layout, Medium, Role, Visibility, Word
from confcrawl.text import TERM, UNSPACED, length

_LONGEST_WORD = 200
_FULL_LINE = 6  # words; a shorter line was ended on purpose
_RAGGED = 4  # font sizes by which a line may fall short of the margin, beyond the word that did not fit
_BULLET = re.compile(r"[^\w(\"“]{1,2}|o|\(?(?:\d\d?|[a-z])\)|\d\.")
_FINISHED = re.compile(r".*(?:[.:!?)。：）]|\d{4}|[A-Z]{2}|AoE)")


class PlacedWord(NamedTuple):
    text: str
    box: Box
    size: int
    bold: bool = False
    struck: bool = False


@dataclass(frozen=True, eq=False)
class Segment:
    """Words with no wide gap between them. Only in a table may they take several lines."""

    tokens: Sequence[PlacedWord]
    frame: Box | None = None  # as drawn around them

    @cached_property
    def box(self) -> Box:
        return self.frame or enclosing([token.box for token in self.tokens])

    @cached_property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @cached_property
    def length(self) -> float:
        return length(TERM.findall(self.text))

    @cached_property
    def size(self) -> int:
        return max(token.size for token in self.tokens)


Row: TypeAlias = Sequence[Segment]
Column: TypeAlias = Sequence[Row]  # from the top down


def clean_word(text: str) -> str:
    """PostgreSQL refuses NUL and lone surrogates, and terminals obey control characters."""
    if not text.isprintable():
        text = "".join(c for c in text if not unicodedata.category(c).startswith("C"))
    return text[:_LONGEST_WORD]


def lines_of(tokens: Sequence[PlacedWord]) -> Iterator[list[PlacedWord]]:
    line: list[PlacedWord] = []
    for token in sorted(tokens, key=lambda token: token.box.bottom):
        if line and not share_a_row(line[0].box, token.box):
            yield sorted(line, key=lambda token: token.box.left)
            line = []
        line.append(token)
    if line:
        yield sorted(line, key=lambda token: token.box.left)


def typeset(columns: Sequence[Column], medium: Medium, title: str, max_words: int) -> Layout:
    """The columns are in reading order. The caller knows the URL."""
    if sum(len(cell.tokens) for column in columns for row in column for cell in row) > max_words:
        raise Unreadable(f"it has over {max_words} words (PAGE_MAX_WORDS)")
    sheet, columns = _Sheet(), [column for column in columns if column]
    root = sheet.block(-1, Role.PLAIN, [row for column in columns for row in column]) if columns else -1
    for column in columns:
        margin, outer = _margin(column), sheet.block(root, Role.PLAIN, column)
        for paragraph in _paragraphs(column):
            parent = sheet.block(outer, Role.PLAIN, paragraph)
            for is_table, rows in groupby(paragraph, key=lambda row: len(row) > 1):
                if is_table:
                    sheet.table(parent, list(rows))
                else:
                    sheet.text(parent, Role.PLAIN, _sentences(list(rows), margin))
    return Layout("", title[:300], words=tuple(sheet.words), blocks=tuple(sheet.blocks), medium=medium)


class _Sheet:
    def __init__(self) -> None:
        self.words: list[Word] = []
        self.blocks: list[Block] = []

    def block(self, parent: int, role: Role, rows: Sequence[Row]) -> int:
        box = enclosing([cell.box for row in rows for cell in row])
        self.blocks.append(Block(parent, role, box, Visibility.SHOWN, ""))
        return len(self.blocks) - 1

    def text(self, parent: int, role: Role, sentences: Sequence[Sequence[Row]]) -> None:
        block = self.block(parent, role, [line for lines in sentences for line in lines])
        for lines in sentences:
            for n, (text, box, size, bold, struck) in enumerate(_unhyphenated(lines)):
                self.words.append(
                    Word(text, block, block, box, size, struck, bold, Gap.SPACE if n else Gap.BREAK)
                )

    def table(self, parent: int, rows: Sequence[Row]) -> None:
        table = self.block(parent, Role.TABLE, rows)
        for row in rows:
            block = self.block(table, Role.ROW, [row])
            for cell in row:
                self.text(block, Role.CELL, [[[cell]]])


def _unhyphenated(lines: Sequence[Row]) -> list[PlacedWord]:
    tokens = list(lines[0][0].tokens)
    for first, *rest in (line[0].tokens for line in lines[1:]):
        last = tokens[-1]
        if last.text.endswith("-") and last.text[-2:-1].isalpha() and first.text[0].islower():
            tokens[-1:] = [last._replace(text=last.text[:-1] + first.text), *rest]
        else:
            tokens += [first, *rest]
    return tokens


def _margin(column: Column) -> int:
    """Where its lines wrap. A few may stick out, as long addresses do."""
    ends = sorted(row[0].box.right for row in column if len(row) == 1 and row[0].length >= _FULL_LINE / 2)
    return ends[len(ends) * 9 // 10] if ends else 0


def _paragraphs(column: Column) -> Iterator[list[Row]]:
    rows = [column[0]]
    for above, row in pairwise(column):
        is_spaced = row[0].box.top - above[0].box.bottom > 0.75 * row[0].size
        if is_spaced and not (len(above) > 1 and len(row) > 1):  # a table's rows may be far apart
            yield rows
            rows = []
        rows.append(row)
    yield rows


def _sentences(rows: Sequence[Row], margin: int) -> list[list[Row]]:
    groups = [[rows[0]]]
    for above, row in pairwise(rows):
        if not _wraps(above[0], row[0], margin):
            groups.append([])
        groups[-1].append(row)
    return groups


def _wraps(line: Segment, following: Segment, margin: int) -> bool:
    """Whether the line ended only because it was full."""
    last, first = line.tokens[-1], following.tokens[0]
    goes_on = first.text[0].islower() or (following.text.isdecimal() and len(following.text) == 4)
    if (
        line.length < _FULL_LINE / (1 + goes_on)
        or abs(line.size - following.size) > 1
        or _BULLET.fullmatch(first.text)
    ):
        return False
    needed = 0 if UNSPACED.match(first.text) else first.box.right - first.box.left
    is_full = line.box.right + needed + _RAGGED * line.size > margin
    if goes_on:
        return is_full
    begins_an_entry = any(token.text.endswith((":", "：")) for token in following.tokens[:5])
    is_finished = _FINISHED.fullmatch(last.text) or (begins_an_entry and not last.text.islower())
    return (
        is_full
        and not is_finished
        and all(t.bold for t in line.tokens) == all(t.bold for t in following.tokens)
    )
