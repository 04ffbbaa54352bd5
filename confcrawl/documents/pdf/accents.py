"""Older TeX draws an accent as a character of its own, which PDFium reports a few letters or words later."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import Any

import pypdfium2.raw as pdfium

_MARKS = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "˜": "\u0303",
    "ˆ": "\u0302",
    "˘": "\u0306",
    "ˇ": "\u030c",
    "˙": "\u0307",
    "˚": "\u030a",
    "˝": "\u030b",
    "¯": "\u0304",
    "¸": "\u0327",
}
_ACCENT = re.compile(f"[{''.join(_MARKS)}]")
_MOST_ACCENTS, _REACH = 500, 120  # on a page; characters between a letter and its accent
_LEAST_SPACE = 0.12  # of a line's height


def with_accents_joined(text_page: Any, text: str) -> tuple[str, Sequence[int]]:
    """Return the text, and PDFium's number for each of its characters."""
    characters: list[str] = []
    for match in islice(_ACCENT.finditer(text), _MOST_ACCENTS):
        if (under := _letter_under(text_page, text, at := match.start())) is None:
            continue
        characters = characters or list(text)
        joined = unicodedata.normalize("NFC", text[under].replace("ı", "i") + _MARKS[match[0]])
        characters[under], characters[at] = joined[0], ""
        # The spaces around the accent are PDFium's guess, and may split a word.
        before, after = at - 1, at + 1
        while before > 0 and not characters[before].strip():
            before -= 1
        while after < len(text) - 1 and not characters[after].strip():
            after += 1
        if after < len(text) and _touch(text_page, before, after):
            characters[before + 1 : after] = [""] * (after - before - 1)
    if not characters:
        return text, range(len(text))
    return "".join(characters), [n for n, character in enumerate(characters) if character]


def _letter_under(text_page: Any, text: str, at: int) -> int | None:
    left, bottom, right, top = text_page.get_charbox(at)
    for n in (at + 1, at + 2, *range(at - 1, max(at - _REACH, -1), -1)):
        if 0 <= n < len(text) and text[n].isalpha() and text[n] not in _MARKS:
            start, low, end, high = text_page.get_charbox(n)
            if start <= (left + right) / 2 <= end and max(bottom - high, low - top) < (high - low) / 2:
                return n
    return None


def _touch(text_page: Any, one: int, other: int) -> bool:
    first, second = pdfium.FS_RECTF(), pdfium.FS_RECTF()
    pdfium.FPDFText_GetLooseCharBox(text_page.raw, one, first)
    pdfium.FPDFText_GetLooseCharBox(text_page.raw, other, second)
    height = first.top - first.bottom
    return bool(
        abs(second.left - first.right) < _LEAST_SPACE * height > abs(second.bottom - first.bottom) / 2
    )
