"""A PDF page's words with their boxes, upright and in pixels, through PDFium's own interface."""

import ctypes
import math
import re
from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from confcrawl.documents.pdf.accents import with_accents_joined
from confcrawl.documents.pdf.lines import Rectangle, straight_lines
from confcrawl.documents.typeset import PlacedWord, clean_word
from confcrawl.model.layout import Box

PIXELS = 4 / 3  # to a point

_HYPHENS = "\x02\ufffe"  # PDFium's marks for one at a line's end, with no space after them
# Dot leaders are no words, and so leave a gap.
_LEADER = re.compile(r"(?:\. ?){4,}|[…·_]{3,}")
_WORD = re.compile(rf"[^\s，。、；{_HYPHENS}]{{1,200}}[，。、；{_HYPHENS}]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_STRIKE_BAND = (0.12, 0.55)  # font sizes above the baseline
_MOST_CHARACTERS = 200_000


class _Glyphs(NamedTuple):
    """A word in the page's own coordinates."""

    text: str
    corners: Rectangle
    origin: tuple[float, float]  # of its first glyph, on the baseline
    turns: int  # quarter turns from upright
    size: float
    bold: bool


def words_and_lines(page: Any, top: int, with_lines: bool = True) -> tuple[list[PlacedWord], list[Box]]:
    """`top` is where the page begins in the whole document. Text across the main direction is left out."""
    words = list(_words(page.get_textpage()))
    if not words:
        return [], []
    turns = Counter(word.turns for word in words).most_common(1)[0][0]
    left, _, _, upper = _upright(page.get_bbox(), turns)
    lines = [_upright(line, turns) for line in straight_lines(page)] if with_lines else []
    strikes = sorted((line for line in lines if line[2] - line[0] > line[3] - line[1]), key=_height)
    heights = list(map(_height, strikes))

    def in_pixels(start: float, low: float, end: float, high: float) -> Box:
        edges = (start - left, upper - high, end - left, upper - low)
        x0, y0, x1, y1 = [round(PIXELS * edge) if -1e5 < edge < 1e5 else 0 for edge in edges]
        return Box(x0, top + y0, x1, top + y1)

    tokens = []
    for word in (word for word in words if word.turns == turns):
        start, _, end, _ = _upright(word.corners, turns)
        baseline = _upright((*word.origin, *word.origin), turns)[1]
        # Fonts disagree on how high a line is, so that is taken from the size.
        box = in_pixels(start, baseline - 0.2 * word.size, end, baseline + 0.8 * word.size)
        low, high = (bisect(heights, baseline + share * word.size) for share in _STRIKE_BAND)
        struck = low < high and _is_struck(start, end, word.size, strikes[low:high])
        tokens.append(PlacedWord(word.text, box, max(round(PIXELS * word.size), 1), word.bold, struck))
    return tokens, [in_pixels(*line) for line in lines]


def _words(text_page: Any) -> Iterator[_Glyphs]:
    handle, count = text_page.raw, min(text_page.count_chars(), _MOST_CHARACTERS)
    # One by one, since the page's text as a whole leaves some characters out, and so loses their numbers.
    codes = array("I", map(pdfium.FPDFText_GetUnicode, repeat(handle), range(count)))
    text = codes.tobytes().decode("utf-32", errors="replace").rjust(count)
    text, numbers = with_accents_joined(text_page, text)
    text = _LEADER.sub(lambda match: " " * len(match[0]), text)
    first, last, matrix = pdfium.FS_RECTF(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(256)
    for match in _WORD.finditer(text):
        start = numbers[match.start()]
        if not (word := clean_word(match[0]) + "-" * (match[0][-1] in _HYPHENS)):
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, start, first)
        pdfium.FPDFText_GetLooseCharBox(handle, numbers[match.end() - 1], last)
        pdfium.FPDFText_GetMatrix(handle, start, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, start, x, y)
        pdfium.FPDFText_GetFontInfo(handle, start, font, len(font), None)
        size = abs(pdfium.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if 0 < size < 1e4 and abs(angle - round(angle)) < 0.1:  # not a slanted stamp
            corners = (
                min(first.left, last.left),
                min(first.bottom, last.bottom),
                max(first.right, last.right),
                max(first.top, last.top),
            )
            yield _Glyphs(
                word, corners, (x.value, y.value), round(angle) % 4, size, bool(_BOLD.search(font.value))
            )


def _upright(corners: Rectangle, turns: int) -> Rectangle:
    left, bottom, right, top = corners
    for _ in range(turns):
        left, bottom, right, top = bottom, -right, top, -left
    return left, bottom, right, top


def _height(line: Rectangle) -> float:
    return (line[1] + line[3]) / 2


def _is_struck(start: float, end: float, size: float, lines: Sequence[Rectangle]) -> bool:
    """Of lines at the height of its letters, thin ones cover most of its length."""
    thin = (line for line in lines if line[3] - line[1] < 0.3 * size)
    return sum(max(min(end, line[2]) - max(start, line[0]), 0) for line in thin) > 0.55 * (end - start) > 0
