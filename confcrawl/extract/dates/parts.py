"""Words become equivalence classes, so that "Jan" and "January" are one thing.

Without context, "1" may be a day or a month; only the formats in formats.py decide.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from confcrawl.extract.dates.numerals import written_numbers
from confcrawl.extract.lines.clusters import Cluster
from confcrawl.lexicon.vocabulary import Joint, Unit, Vocabulary
from confcrawl.text import TERM, fold, terms

CLOCK = re.compile(
    r"(?<![\d.])\d{1,2}(?::\d\d){1,2}(?!\d)(?:\s?[ap]\.?\s?m\b)?"  # 23:59, 11:59:59 pm
    r"|(?<![\d./])\d{1,2}(?:\.\d\d)?\s?[ap]\.?m\b"  # 5 pm, 11.59 p.m.
    r"|(?<![\d./])\d{1,2}h(?:\d\d)?\b|(?<![\d./])23\.59\b",
    re.IGNORECASE,
)
OFFSET = re.compile(
    r"(?<![A-Za-z])(?:UTC|GMT)\s?(?P<sign>[+−–‑-])\s?(?P<hours>1[0-4]|0?\d)(?::?(?P<minutes>00|30|45))?"
    r"(?![\d:]|\s[A-Z][a-z]+ \d{4})"
)
_DASHES = "-‐‑‒–—―−~∼"
_AND_SIGNS = frozenset("&+・、")
_LONGEST_JOINT = 16
_YEARS = range(1950, 2101)
_CLOSING = re.compile(r"[^()\d]{0,3}\)")  # closes a weekday's bracket, which may also mark a holiday
_MONTH_AND_DAY = re.compile(r"([./-])\d\d?\1\d\d?(?![\d.])")
_BEFORE_A_DAY = re.compile(r"[.,]{1,2} ?\d")
_SPACED_DOTS = re.compile(r"\d\. \d\d?\. ?\d{4}|\d{4}\. \d\d?\. ?\d")  # 23. 6. 2027, and 2027. 6. 23.


class PartKind(StrEnum):
    MONTH = "M"  # a month's name, so unambiguous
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


class DatePart(NamedTuple):
    kind: PartKind
    value: int
    start: int
    end: int
    struck: bool


_Marked = tuple[PartKind, int, int]  # with its value, and where it ends


def mark_parts(cluster: Cluster, vocabulary: Vocabulary) -> list[DatePart]:
    text, parts = cluster.text, list[DatePart]()
    written = _in_characters(cluster, vocabulary)
    if not (written or any(map(str.isdecimal, cluster.terms))):
        return []
    times = (*CLOCK.finditer(text), *OFFSET.finditer(text))
    clocks = {offset for match in times for offset in range(*match.span())}
    words = [fold(text[start:end]) for start, end in cluster.spans]
    weekdays = {first: (last - 1, day) for first, last, day in vocabulary.weekday_names.scan(words)}
    for n, (start, end) in enumerate(cluster.spans):
        word = words[n]
        if start in clocks or (parts and start < parts[-1].end):
            continue
        marked: _Marked | None
        if start in written:
            marked = written[start]
        elif word.isdecimal():
            marked = _with_unit(cluster, n, vocabulary) or _number(cluster, n, vocabulary)
        elif word in vocabulary.months:
            marked = PartKind.MONTH, vocabulary.months[word], end
        elif word in vocabulary.short_weekdays or n in weekdays:
            marked = _weekday(cluster, n, weekdays.get(n), vocabulary)
        else:
            continue
        if marked:
            parts.append(DatePart(marked[0], marked[1], start, marked[2], cluster.word_at(start).struck))
    return parts


def _in_characters(cluster: Cluster, vocabulary: Vocabulary) -> dict[int, _Marked]:
    """Mark Chinese numerals, by start. One with no unit must follow a month: 三月十五至十七日."""
    found: dict[int, _Marked] = {}
    month_end = -1
    for start, end, value in written_numbers(cluster.text, vocabulary.date_numerals):
        if unit := vocabulary.units.get(cluster.text[end : end + 1]):
            marked = _as_unit(unit, value, cluster.terms_in(0, start), end + 1, vocabulary)
        else:
            marked = (PartKind.ORDINAL, value, end) if start == month_end and 1 <= value <= 31 else None
        if marked:
            found[start], month_end = marked, marked[2] if marked[0] is PartKind.MONTH else -1
    return found


def _weekday(
    cluster: Cluster, n: int, in_full: tuple[int, int] | None, vocabulary: Vocabulary
) -> _Marked | None:
    """`in_full` is a full weekday name's last term and its number, or None for a short form."""
    start, end = cluster.spans[in_full[0] if in_full else n]
    is_bracketed = cluster.text[: cluster.spans[n][0]].endswith("(")
    closing = _CLOSING.match(cluster.text, end) if is_bracketed else None
    if in_full:
        return PartKind.WEEKDAY, in_full[1], closing.end() if closing and vocabulary.units else end
    if closing or _BEFORE_A_DAY.match(cluster.text, end):
        day = vocabulary.short_weekdays[fold(cluster.text[start:end])]
        return PartKind.WEEKDAY, day, closing.end() if closing else end
    return None


def _with_unit(cluster: Cluster, n: int, vocabulary: Vocabulary) -> _Marked | None:
    """In 2027年6月23日 each number says what it is."""
    unit = vocabulary.units.get("".join(cluster.terms[n + 1 : n + 2]))
    if not unit or len(digits := cluster.terms[n]) > 4:
        return None
    value, (start, end) = int(digits), cluster.spans[n + 1]
    if cluster.text[cluster.spans[n][1] : start].strip():
        return None  # 6/23(月) is a Monday
    if unit is Unit.YEAR and len(digits) == 2 and not vocabulary.eras.ending(cluster.terms[:n]):
        return PartKind.YEAR, value, end
    return _as_unit(unit, value, cluster.terms[:n], end, vocabulary)


def _as_unit(
    unit: Unit, value: int, before: Sequence[str], end: int, vocabulary: Vocabulary
) -> _Marked | None:
    if unit is Unit.YEAR:
        # A three-digit year needs no era name, since only one era has lasted that long.
        eras = vocabulary.eras.ending(before)
        eras = eras or [era for era in vocabulary.eras.values() if value >= 100 and era + value in _YEARS]
        value += sum(eras[:1])
        return (PartKind.YEAR, value, end) if value in _YEARS else None
    kind, most = (PartKind.MONTH, 12) if unit is Unit.MONTH else (PartKind.ORDINAL, 31)
    return (kind, value, end) if 1 <= value <= most else None


def _number(cluster: Cluster, n: int, vocabulary: Vocabulary) -> _Marked | None:
    digits, (start, end) = cluster.terms[n], cluster.spans[n]
    following = cluster.terms[n + 1 : n + 2]
    is_noon = digits == "12" and vocabulary.times.named.found(following)
    is_hour = is_noon or not vocabulary.times.hour_units.isdisjoint(following)
    if len(digits) == 4:
        return (PartKind.YEAR, int(digits), end) if int(digits) in _YEARS else None
    if len(digits) == 3 and _MONTH_AND_DAY.match(cluster.text, end):  # 116.10.20, in Taiwan's era
        return _as_unit(Unit.YEAR, int(digits), (), end, vocabulary)
    is_a_bullet = start <= 1 and cluster.text[end : end + 1] == ")"  # "(2) July 20"
    if is_a_bullet or len(digits) > 2 or digits == "0" or is_hour:
        return None
    value = int(digits)
    is_elided = n and cluster.terms[n - 1] in vocabulary.elisions
    if len(digits) == 2 and start and cluster.text[start - 1] in "'’‘" and not is_elided:
        return PartKind.YEAR, value, end
    if not 1 <= value <= 31:
        return PartKind.SHORT_YEAR, value, end
    if ending := _ordinal_end(cluster, n, vocabulary):
        return PartKind.ORDINAL, value, ending
    return PartKind.DAY if value > 12 else PartKind.DAY_OR_MONTH, value, end


def _ordinal_end(cluster: Cluster, n: int, vocabulary: Vocabulary) -> int | None:
    if n + 1 < len(cluster.spans) and (ending := cluster.terms[n + 1]) in vocabulary.ordinal_endings:
        start, end = cluster.spans[n + 1]
        between = cluster.text[cluster.spans[n][1] : start]
        # "1o" is the first, and "12 o 13" one or the other.
        if between in ("", "-", ".") or (between.isspace() and not vocabulary.joints.found([ending])):
            return end
    return None


def symbols(text: str, parts: Sequence[DatePart], skipped: Sequence[DatePart], vocabulary: Vocabulary) -> str:
    """Encode parts and separators alternately: "June 23-26, 2025" is "M d-d Y". `skipped` are blanked."""
    if skipped:
        blank = {offset for part in skipped for offset in range(part.start, part.end)}
        text = "".join(" " if offset in blank else c for offset, c in enumerate(text))

    has_spaced_dots = ". " in text and bool(_SPACED_DOTS.search(text))

    encoded: list[str] = [part.kind for part in parts[:1]]
    for previous, part in pairwise(parts):
        between = text[previous.end : part.start]
        if has_spaced_dots and between == ". ":
            separator = Separator.DOT
        elif vocabulary.units and part.kind is PartKind.ORDINAL and between.strip() == ",":
            separator = Separator.BOTH  # 3月16日，17日
        else:
            separator = _separator(between, vocabulary)
        encoded += [separator, part.kind]
    return "".join(encoded)


def _separator(between: str, vocabulary: Vocabulary) -> Separator:
    if between in (".", "/", "-"):
        return Separator(between)
    if CLOCK.match(between.lstrip(" ,")):  # "1 May 2027, 8:30 am – 2 May 2027"
        rest = CLOCK.sub("", between, count=1)
        if any(dash in rest for dash in _DASHES) or Joint.RANGE in vocabulary.joints.found(terms(rest)):
            between = rest
    if len(between.strip()) > _LONGEST_JOINT:
        return Separator.BARRIER
    words = terms(between)
    marks = set(TERM.sub("", between)) - set(" ,.()[]'’‘°")
    if not vocabulary.joints.covers(words) or marks - {*_DASHES, *_AND_SIGNS, "/"}:
        return Separator.BARRIER
    joints = vocabulary.joints.found(words)
    if Joint.EITHER in joints:
        return Separator.EITHER
    if Joint.BOTH in joints or marks & _AND_SIGNS:
        return Separator.BOTH
    if "/" in marks:
        return Separator.SLASH
    return Separator.RANGE if Joint.RANGE in joints or marks else Separator.LOOSE
