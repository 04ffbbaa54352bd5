"""Words become equivalence classes, so that "Jan" and "January" are one thing.

Without context, "1" may be a day or a month; only the formats in date_formats.py decide.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from confcrawl.extract.clusters import Cluster
from confcrawl.text import TERM, fold
from confcrawl.vocabulary import Joint, Vocabulary

CLOCK = re.compile(
    r"(?<![\d.])\d{1,2}(?::\d\d){1,2}(?!\d)(?:\s?[ap]\.?\s?m\b)?"  # 23:59, 11:59:59 pm
    r"|(?<![\d./])\d{1,2}(?:\.\d\d)?\s?[ap]\.?m\b"  # 5 pm, 11.59 p.m.
    r"|(?<![\d./])\d{1,2}h(?:\d\d)?\b|(?<![\d./])23\.59\b",
    re.IGNORECASE,
)
OFFSET = re.compile(
    r"\b(?:UTC|GMT)\s?(?P<sign>[+−–‑-])\s?(?P<hours>1[0-4]|0?\d)(?::?(?P<minutes>00|30|45))?"
    r"(?![\d:]|\s[A-Z][a-z]+ \d{4})"
)
_DASHES = "-‐‑‒–—―−~～"
_LONGEST_JOINT = 16


class Class(StrEnum):
    MONTH = "M"  # a name, so nothing else
    WEEKDAY = "W"
    YEAR = "Y"
    DAY_OR_MONTH = "n"
    DAY = "d"
    ORDINAL = "o"  # certainly a day
    SHORT_YEAR = "y"  # two digits that can be nothing else


class Separator(StrEnum):
    LOOSE = " "
    DOT = "."
    SLASH = "/"
    HYPHEN = "-"  # with no spaces, it may join a date's parts or a period's ends
    RANGE = "~"
    BOTH = "&"
    EITHER = "?"
    BARRIER = "|"


class Part(NamedTuple):
    kind: Class
    value: int
    start: int
    end: int
    struck: bool


def mark_parts(cluster: Cluster, vocabulary: Vocabulary) -> list[Part]:
    text, parts = cluster.text, []
    if not any(map(str.isdecimal, cluster.terms)):
        return []
    times = (*CLOCK.finditer(text), *OFFSET.finditer(text))
    clocks = {offset for match in times for offset in range(*match.span())}
    for n, (start, end) in enumerate(cluster.spans):
        word = text[start:end]
        if word.isdecimal():
            is_hour = word == "12" and vocabulary.times_of_day.found(cluster.terms[n + 1 : n + 2])  # 12 noon
            if start in clocks or is_hour or not (marked := _number(text, start, end)):
                continue
            kind, value = marked
            if kind in (Class.DAY, Class.DAY_OR_MONTH) and (ending := _ordinal_end(cluster, n, vocabulary)):
                kind, end = Class.ORDINAL, ending
        elif (folded := fold(word)) in vocabulary.months:
            kind, value = Class.MONTH, vocabulary.months[folded]
        elif folded in vocabulary.weekdays:
            kind, value = Class.WEEKDAY, vocabulary.weekdays[folded]
        else:
            continue
        parts.append(Part(kind, value, start, end, cluster.word_at(start).struck))
    return parts


def _number(text: str, start: int, end: int) -> tuple[Class, int] | None:
    if end - start > 4:
        return None
    value = int(text[start:end])
    if end - start == 4:
        return (Class.YEAR, value) if 1950 <= value <= 2100 else None
    if end - start == 2 and start and text[start - 1] in "'’‘":
        return Class.YEAR, value
    if end - start == 3 or (end - start == 1 and value == 0):
        return None
    return (
        Class.SHORT_YEAR if not 1 <= value <= 31 else Class.DAY if value > 12 else Class.DAY_OR_MONTH
    ), value


def _ordinal_end(cluster: Cluster, n: int, vocabulary: Vocabulary) -> int | None:
    if n + 1 < len(cluster.spans) and cluster.terms[n + 1] in vocabulary.ordinal_endings:
        start, end = cluster.spans[n + 1]
        if not cluster.text[cluster.spans[n][1] : start].strip():
            return end
    return None


def symbols(text: str, parts: Sequence[Part], skipped: Sequence[Part], vocabulary: Vocabulary) -> str:
    """Classes and separators in turn: "June 23-26, 2025" is "M d-d Y". `skipped` parts read as blank."""
    if skipped:
        blank = {offset for part in skipped for offset in range(part.start, part.end)}
        text = "".join(" " if offset in blank else c for offset, c in enumerate(text))

    def each() -> Iterator[str]:
        for previous, part in zip((None, *parts), parts, strict=False):
            if previous:
                yield _separator(text[previous.end : part.start], vocabulary)
            yield part.kind

    return "".join(each())


def _separator(between: str, vocabulary: Vocabulary) -> Separator:
    if between in (".", "/", "-"):
        return Separator(between)
    if any(dash in between for dash in _DASHES):  # "1 May 2027, 8:30 am – 2 May 2027"
        between = CLOCK.sub("", between, count=1) if CLOCK.match(between.lstrip(" ,")) else between
    if len(between.strip()) > _LONGEST_JOINT:
        return Separator.BARRIER
    joints = {vocabulary.joints.get(fold(word)) for word in TERM.findall(between)}
    marks = set(TERM.sub("", between)) - set(" ,.()'’‘，、")
    if None in joints or marks - {*_DASHES, "&", "+", "/"}:
        return Separator.BARRIER
    if Joint.EITHER in joints:
        return Separator.EITHER
    if Joint.BOTH in joints or marks & {"&", "+"}:
        return Separator.BOTH
    if "/" in marks:
        return Separator.SLASH
    return Separator.RANGE if Joint.RANGE in joints or marks else Separator.LOOSE
