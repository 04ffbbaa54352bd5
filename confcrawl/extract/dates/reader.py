"""The dates and periods in one cluster, from its parts and the formats that fit them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from confcrawl.extract.dates.formats import formats_at
from confcrawl.extract.dates.parts import DatePart, PartKind, Separator, mark_parts, symbols
from confcrawl.extract.lines.clusters import Cluster
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.names import full_year
from confcrawl.text import UNSPACED, fold, terms

_DIGIT = re.compile(r"\d")
_JOINED_NUMBERS = re.compile(r"\d ?[-./] ?\d")
_DAYS = (PartKind.DAY, PartKind.DAY_OR_MONTH, PartKind.ORDINAL)
_MOST_STRUCK_PARTS = 60
_LONGEST_SLASHED = 4  # days
LEAP_YEAR = 2000  # stands in for a year that is not printed


class Day(NamedTuple):
    """A day as printed. Its year, if missing, is settled once the whole site has been seen."""

    month: int
    day: int
    year: int | None = None
    weekday: int | None = None

    def in_year(self, year: int) -> date | None:
        try:
            return date(year, self.month, self.day)
        except ValueError:
            return None


@dataclass(frozen=True, slots=True)
class DateMark:
    start: int  # in the cluster's text
    end: int
    first: Day | None  # None for TBA, or a month without a day
    last: Day | None = None  # a period's end
    struck: bool = False
    month: Day | None = None  # the first of the month, where only that and the year are printed
    either: bool = False  # "12 or 13 May"
    order: str = ""  # "DMY" or "MDY", if it is all numbers
    other_order: "DateMark | None" = None  # the same numbers read the other way, if that is a date too


def read_dates(cluster: Cluster, vocabulary: Vocabulary, preferred_year: int | None) -> list[DateMark]:
    parts = mark_parts(cluster, vocabulary) if _may_hold_a_date(cluster, vocabulary) else []
    marks = []
    if len(parts) > 1:
        reader = _Reader(cluster.text, vocabulary, preferred_year)
        marks = reader.read(parts)
        struck = [part for part in parts if part.struck]
        if 0 < len(struck) < min(len(parts), _MOST_STRUCK_PARTS):
            marks = _with_corrections(marks, reader.read([p for p in parts if not p.struck], struck), struck)
        marks = [
            each for mark in marks for each in _with_earlier_day(mark, parts, marks, cluster.text, vocabulary)
        ]
    for first, last, _ in vocabulary.unknown_date.scan(cluster.terms):
        start = cluster.spans[first][0]
        marks.append(DateMark(start, cluster.spans[last - 1][1], None, struck=cluster.word_at(start).struck))
    return sorted(marks, key=lambda mark: mark.start)


def _may_hold_a_date(cluster: Cluster, vocabulary: Vocabulary) -> bool:
    """A quick test that skips most lines: every format needs a number and a month, or joined numbers."""
    if not _DIGIT.search(cluster.text) and vocabulary.date_numerals.keys().isdisjoint(cluster.terms):
        return False
    return not vocabulary.month_terms.isdisjoint(cluster.terms) or bool(_JOINED_NUMBERS.search(cluster.text))


def _with_earlier_day(
    mark: DateMark, parts: Sequence[DatePart], marks: Sequence[DateMark], text: str, vocabulary: Vocabulary
) -> list[DateMark]:
    """In "11 and 25 April" two dates share a month."""
    n = bisect_left(parts, mark.start, key=lambda part: part.start)
    if not n or not mark.first or mark.last or parts[n].kind not in _DAYS or parts[n - 1].kind not in _DAYS:
        return [mark]
    day = parts[n - 1]
    is_joined = symbols(text, parts[n - 1 : n + 1], (), vocabulary)[1] == Separator.BOTH
    if not is_joined or day.value >= mark.first.day or any(other.end == day.end for other in marks):
        return [mark]
    earlier = mark.first._replace(day=day.value, weekday=None)
    return [DateMark(day.start, day.end, earlier, struck=day.struck), mark]


def _with_corrections(
    whole: list[DateMark], standing: list[DateMark], struck: list[DatePart]
) -> list[DateMark]:
    """In "Nov ~~17~~ 30, 2023" the old and the new date share their month and year."""
    marks = [mark for mark in whole if mark.struck and mark.first]
    old_days = [
        part
        for part in struck
        if part.kind in _DAYS and not any(mark.start <= part.start < mark.end for mark in marks)
    ]
    for mark in standing:
        if mark.first or not marks:
            marks.append(mark)
        for part in old_days if mark.first and not mark.last else ():
            if mark.first and mark.start - 3 <= part.end and part.start <= mark.end + 3:
                old = mark.first._replace(day=part.value, weekday=None)
                marks.append(DateMark(part.start, part.end, old, struck=True))
    return marks


class _Reader:
    def __init__(self, text: str, vocabulary: Vocabulary, preferred_year: int | None) -> None:
        self._text, self._vocabulary, self._preferred_year = text, vocabulary, preferred_year

    def read(self, parts: Sequence[DatePart], skipped: Sequence[DatePart] = ()) -> list[DateMark]:
        """Of overlapping readings, choose the longest: "Round 1 March 5, 2025" is not 1 March."""
        written = symbols(self._text, parts, skipped, self._vocabulary)
        worth = [0] * (len(parts) + 1)
        choice: list[tuple[int, DateMark | None]] = [(1, None)] * len(parts)
        for n in reversed(range(len(parts))):
            worth[n] = worth[n + 1]
            for length, mark in self._readings_at(parts, written, n):
                gain = length**2 if mark.first else 1
                if gain + worth[n + length] >= worth[n]:
                    worth[n], choice[n] = gain + worth[n + length], (length, mark)
        marks, n = [], 0
        while n < len(parts):
            length, chosen = choice[n]
            marks += [chosen] if chosen else []
            n += length
        return marks

    def _readings_at(self, parts: Sequence[DatePart], written: str, n: int) -> Iterator[tuple[int, DateMark]]:
        by_length: dict[int, DateMark] = {}
        for meanings in formats_at(written, n):
            length = len(meanings)
            separators = written[2 * n + 1 : 2 * (n + length) - 1 : 2]
            is_bare_year = meanings[-1] == "year" and parts[n + length - 1].kind in _DAYS
            if is_bare_year and separators[-1] == " " and written.startswith(" M", 2 * (n + length) - 1):
                continue  # in "20 May 27 May", 27 is no year
            if not (mark := self._interpret(meanings, parts[n : n + length], separators)):
                continue
            known = by_length.setdefault(length, mark)
            days_differ = (known.first, known.last) != (mark.first, mark.last)
            if {known.order, mark.order} == {"DMY", "MDY"} and days_differ:
                by_length[length] = replace(known, other_order=mark)
            elif known.order != mark.order and known.first == mark.first:
                by_length[length] = replace(known, order="")  # 5/5 says nothing about the order
        return iter(by_length.items())

    def _interpret(
        self, meanings: Sequence[str], parts: Sequence[DatePart], separators: str
    ) -> DateMark | None:
        found: dict[str, list[DatePart]] = {"weekday": [], "day": [], "month": [], "year": []}
        for meaning, part in zip(meanings, parts, strict=True):
            found[meaning].append(part)
        numeric = found["month"][0].kind is not PartKind.MONTH
        if not self._years_fit(meanings, found, numeric, separators):
            return None
        if numeric and not (self._stands_alone(parts) and self._numbers_fit(meanings, parts, separators)):
            return None
        if not self._month_fits(meanings, found, parts):
            return None
        start, end = parts[0].start, parts[-1].end
        if not found["day"] and meanings[0] == "year" and not UNSPACED.match(self._text, end - 1):
            return None  # as in "ABC 2027 May"
        if not found["day"]:
            month = Day(found["month"][0].value, 1, full_year(str(found["year"][0].value)))
            return DateMark(start, end, None, struck=parts[0].struck, month=month)
        is_between = Separator.BOTH in separators and self._follows_between(start)
        ends = _ends(found, self._text, separators, is_between)
        if ends is None:
            return None
        order = ""
        if numeric and meanings[0] != "year":
            order = "DMY" if meanings.index("day") < meanings.index("month") else "MDY"
        struck = all(part.struck for part in found["day"])
        if not struck and any(part.struck for part in found["day"]):
            return None
        return DateMark(start, end, *ends, struck=struck, either=Separator.EITHER in separators, order=order)

    def _month_fits(
        self, meanings: Sequence[str], found: dict[str, list[DatePart]], parts: Sequence[DatePart]
    ) -> bool:
        word = self._text[found["month"][0].start : found["month"][0].end]
        if meanings[0] == "day" and word[-1] in self._vocabulary.units:
            return False  # in "2. 7月20日" the day follows
        is_all_of_it = (parts[0].start, parts[-1].end) == (0, len(self._text))
        is_a_word_too = word.islower() and fold(word) in self._vocabulary.months_also_words
        return bool(found["year"]) or is_all_of_it or not is_a_word_too

    def _follows_between(self, start: int) -> bool:
        return bool(self._vocabulary.between.found(terms(self._text[max(start - 20, 0) : start])[-3:]))

    def _years_fit(
        self, meanings: Sequence[str], found: dict[str, list[DatePart]], numeric: bool, separators: str
    ) -> bool:
        """Two bare digits are a year only after a whole date, and near the year that is expected."""
        for part in found["year"]:
            if part.kind is PartKind.YEAR:
                continue
            if part.end - part.start != 2 or meanings[0] == "year" or not found["day"]:
                return False
            if self._preferred_year is None:
                return numeric or separators[-1] != Separator.LOOSE or part.kind is PartKind.SHORT_YEAR
            if not -2 <= full_year(str(part.value)) - self._preferred_year <= 1:
                return False
            if not numeric and meanings[0] == "month" and separators[-1] == Separator.HYPHEN:
                return False  # June 23-26
        return True

    def _numbers_fit(self, meanings: Sequence[str], parts: Sequence[DatePart], separators: str) -> bool:
        if len(parts) == 2:
            return self._is_bare_day(meanings, parts, separators)
        if meanings[-1] == "weekday" and "year" not in meanings and not self._is_usual_order(meanings):
            return False
        is_anchored = "year" in meanings or "weekday" in meanings
        return _joins_fit(meanings, separators, is_anchored or self._text.startswith(".", parts[-1].end))

    def _is_bare_day(self, meanings: Sequence[str], parts: Sequence[DatePart], separators: str) -> bool:
        """Accept 15.03. and 3/15 only in a language with a fixed order. 1/2 and 3.1. are rarely dates."""
        before, after = self._text[: parts[0].start], self._text[parts[1].end :]
        is_padded = [part.end - part.start == 2 for part in parts]
        if separators == "/":
            fits = is_padded[1] or parts[0].kind is PartKind.DAY or not (before or after)
        else:  # 15.03 may be a time or a price too
            words, around = self._vocabulary, [*terms(before)[-1:], *terms(after)[:1]]
            follows_at = words.times.before_an_hour.ending(terms(before))
            is_a_time = follows_at or not words.times.hour_units.isdisjoint(around)
            is_apart = not is_a_time and all(
                word.isdecimal() or words.filler.found([word]) for word in around
            )
            fits = separators == "." and is_padded[1] and (after[:1] == "." or (is_padded[0] and is_apart))
        return bool(fits) and self._is_usual_order(meanings)

    def _is_usual_order(self, meanings: Sequence[str]) -> bool:
        order = self._vocabulary.order
        return bool(order) and (meanings[0] == "day") == (order == "DMY")

    def _stands_alone(self, parts: Sequence[DatePart]) -> bool:
        """Whether a numeric date is not just a piece of a telephone number, a version or a path."""
        before = self._text[max(parts[0].start - 2, 0) : parts[0].start]
        after = self._text[parts[-1].end :][:2]
        chained = (before[:1].isalnum() and before[1:] in ("/", ".", "-")) or (
            after[1:].isdecimal() and (after[0] in "/." or after[0] == self._text[parts[0].end])
        )
        return not chained and not (before[-1:].isalpha() and not UNSPACED.match(before[-1:]))


def _joins_fit(meanings: Sequence[str], separators: str, anchored: bool) -> bool:
    """One date's numbers are joined by one sign, and a period's ends by another."""
    joins = {
        separator
        for left, right, separator in zip(meanings, meanings[1:], separators, strict=False)
        if left != right and "weekday" not in (left, right) and separator in "./-"
    }
    is_period = meanings.count("day") > 1
    if not is_period:
        return len(joins) == 1
    if meanings.count("year") == 2:
        return True
    return bool(joins - {"-"}) and (anchored or "/" in joins)


def _ends(
    found: dict[str, list[DatePart]], text: str, separators: str, is_between: bool
) -> tuple[Day, Day | None] | None:
    def pick(index: int) -> Day:
        values = {name: parts[index].value if parts else None for name, parts in found.items()}
        year = values["year"]
        return Day(
            values["month"] or 0,
            values["day"] or 0,
            None if year is None else full_year(str(year)),
            values["weekday"],
        )

    first, last = pick(0), pick(-1)
    if len(found["day"]) == 1:
        return (first, None) if first.in_year(first.year or LEAP_YEAR) else None
    over_new_year = first.month == 12 and last.month == 1
    if over_new_year and len(found["year"]) == 1 and first.year:
        if found["year"][0].start < found["day"][0].start:
            last = last._replace(year=first.year + 1)
        else:
            first = first._replace(year=first.year - 1)
    start = first.in_year(first.year or LEAP_YEAR)
    end = last.in_year(last.year or LEAP_YEAR + over_new_year)
    if not start or not end or end <= start:
        return None
    first_day, last_day = found["day"][0], found["day"][-1]
    is_slashed = text[first_day.end : last_day.start].strip() == "/"
    if is_slashed and (end - start).days > _LONGEST_SLASHED:
        return None  # "23/26 June" is a period, but "11/25 April" two dates
    # "1 and 15 May" are two dates; "12 and 13 May" are a period.
    listed = (Separator.BOTH in separators and not is_between) or Separator.EITHER in separators
    return None if listed and (end - start).days >= len(found["day"]) else (first, last)
