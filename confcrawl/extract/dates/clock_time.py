"""The times of day and the zones that a piece of text states."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import time
from typing import NamedTuple

from confcrawl.extract.dates.numerals import written_numbers
from confcrawl.extract.dates.parts import CLOCK, OFFSET
from confcrawl.lexicon.time_words import TimeWords
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.zones import LAST_MINUTE, abbreviations, is_region, meanings_of, offset_name
from confcrawl.text import TERM, stem, terms

_HOUR = re.compile(r"(?<![\d:.])\d\d?(?:[.:]\d\d)?(?= ?$)")
_MINUTES = re.compile(r" ?(\d\d?)[分분]")
_DOTTED = re.compile(r"(?<![\d.,/])[012]?\d\.[0-5]\d(?![\d/]|\.\d)")
_MINUTES_LEFT = re.compile(r"[ :]*\d+ ?m", re.IGNORECASE)
_IANA = re.compile(r"\bEtc/GMT(?P<west>[+-]\d\d?)\b|\b[A-Z][A-Za-z]+(?:/[A-Z][A-Za-z_-]+){1,2}\b")
_NAMED = {"noon": time(12), "end_of_day": LAST_MINUTE, "end_of_business": time(17)}
_GLOSS = 10  # the most characters between a time or a zone and its restatement
_AFTER_A_ZONE = re.compile(r"[^\d(]{0,30}|\W*")  # between it and its time
_AROUND = 40  # characters in which the words that qualify a time stand


class TimeAndZone(NamedTuple):
    time_of_day: time | None = None
    zone: str | None = None


@dataclass(frozen=True)
class TimeMark:
    """A time with its zone, or one of the two."""

    stated: TimeAndZone
    start: int
    end: int
    is_negated: bool = False  # "not AoE"
    is_visitors: bool = False  # "11:59 your time"


def read_time(text: str, vocabulary: Vocabulary) -> TimeAndZone:
    """Return the first time and zone, as "23:59 AoE" in "23:59 AoE (11:59 UTC the next day)"."""
    marks = mark_times(text, vocabulary)
    return next((mark.stated for mark in marks if not (mark.is_negated or mark.is_visitors)), TimeAndZone())


def mark_times(text: str, vocabulary: Vocabulary) -> list[TimeMark]:
    words = vocabulary.times
    if not (CLOCK.search(text) or _DOTTED.search(text) or words.signs.scan(terms(text))):
        return []
    finder, marks = _Finder(text, words), list[TimeMark]()
    times = finder.times()
    for part in sorted([*times, *finder.zones(times)], key=lambda part: (part.start, -part.end)):
        before = text[marks[-1].end if marks else 0 : part.start]
        if words.negation.ending(terms(before[-_AROUND:])):
            marks.append(replace(part, is_negated=True))
        elif (
            marks
            and not (marks[-1].is_negated and len(before) > 2)
            and (joined := _joined(marks[-1], part, before))
        ):
            marks[-1] = joined
        else:
            marks.append(part)
    return list(_as_qualified(marks, text, words))


def _joined(mark: TimeMark, part: TimeMark, between: str) -> TimeMark | None:
    (clock, zone), (next_clock, next_zone) = mark.stated, part.stated
    is_gloss = len(between) < _GLOSS
    if next_zone and zone:  # "CST (UTC+8)" says which CST it means
        stated, belongs = TimeAndZone(clock, next_zone if meanings_of(zone)[1:] else zone), is_gloss
    elif next_zone:
        stated, belongs = TimeAndZone(clock, next_zone), True
    elif clock and next_clock:
        # In "12:00 midnight" the word decides. In "11:59 am (noon)" it is only a gloss.
        is_word = next_clock in (LAST_MINUTE, time(12)) and clock in (time(0), time(12))
        minutes = abs((clock.hour - next_clock.hour) % 12 * 60 + clock.minute - next_clock.minute)
        stated = TimeAndZone(next_clock if is_word else clock, zone)
        belongs = is_gloss and not zone and (is_word or minutes in (0, 719))
    else:
        stated, belongs = TimeAndZone(next_clock, zone), bool(_AFTER_A_ZONE.fullmatch(between))
    return replace(mark, stated=stated, end=max(mark.end, part.end)) if belongs else None


def _as_qualified(marks: list[TimeMark], text: str, words: TimeWords) -> Iterator[TimeMark]:
    for n, mark in enumerate(marks):
        before = text[max(marks[n - 1].end if n else 0, mark.start - _AROUND) : mark.start]
        after = text[mark.end : marks[n + 1].start if marks[n + 1 :] else None][:_AROUND]
        # A bracket that is still open holds the next time, and the words about that one.
        own = terms(f"{before.rpartition(')')[2]} {text[mark.start : mark.end]} {_own_part(after)}")
        if not words.next_day.found(own):
            yield replace(mark, is_visitors=bool(words.visitors.found(own)))
        elif mark.stated.time_of_day in (time(0), LAST_MINUTE):  # "00:00 on the next day"
            yield replace(mark, stated=mark.stated._replace(time_of_day=LAST_MINUTE))


def _own_part(after: str) -> str:
    return re.split(r"\((?![^(\d]*\))|[/|;]|, ", after)[0]


class _Finder:
    def __init__(self, text: str, words: TimeWords) -> None:
        self._text, self._words = text, words
        self._matches = list(TERM.finditer(text))
        self._terms = [stem(match[0]) for match in self._matches]

    def _span(self, first: int, end: int) -> tuple[int, int]:
        return self._matches[first].start(), self._matches[end - 1].end()

    def zones(self, times: list[TimeMark]) -> list[TimeMark]:
        found = [(*m.span(), zone) for m in _IANA.finditer(self._text) if (zone := _iana(m))]
        found += [(*match.span(), _offset(match)) for match in OFFSET.finditer(self._text)]
        found += [(*self._span(a, b), zone) for a, b, zone in self._words.zones.scan(self._terms)]
        found += [(*match.span(), match[0]) for match in self._matches if match[0] in abbreviations()]
        short = ((*self._span(a, b), zone) for a, b, zone in self._words.short_zones.scan(self._terms))
        found += [each for each in short if any(0 <= each[0] - mark.end <= 3 for mark in times)]
        kept: list[TimeMark] = []
        for start, end, zone in found:  # of overlapping matches keep the first, which is the most specific
            if all(end <= other.start or other.end <= start for other in kept):
                kept.append(TimeMark(TimeAndZone(zone=zone), start, end))
        return kept

    def times(self) -> list[TimeMark]:
        words = self._words
        blanked = OFFSET.sub(lambda match: " " * len(match[0]), self._text)
        found = {match.start(): (match.end(), _clock(match[0])) for match in CLOCK.finditer(blanked)}
        for n in (n for n, word in enumerate(self._terms) if word in words.hour_units):
            unit = self._matches[n]  # as in "17 Uhr", "17.30 Uhr" and 17時30分
            hour = _HOUR.search(blanked, max(unit.start() - 7, 0), unit.start())
            if hour and found.keys().isdisjoint(range(hour.start() - 3, hour.start() + 1)):
                minutes = _MINUTES.match(blanked, unit.end())
                clock = _clock(f"{hour[0]} {minutes[1] if minutes else ''}")
                found[hour.start()] = (minutes or unit).end(), clock
        for start, end, value in written_numbers(blanked, words.numerals):
            if blanked[end : end + 1] in words.hour_units and value > 1:  # 一时 also means "for a while"
                found[start] = end + 1, _clock(str(value))
        found |= {match.start(): (match.end(), _clock(match[0])) for match in self._dotted(blanked, found)}
        found |= dict(self._spelt())
        afternoons = {self._span(a, b)[1] for a, b, _ in words.afternoon.scan(self._terms)}
        marks = []
        for start, (end, clock) in found.items():
            if clock is not None and not self._counts_down(clock, start, end):
                is_afternoon = {start - 1, start} & afternoons
                marks.append(TimeMark(TimeAndZone(_after_noon(clock) if is_afternoon else clock), start, end))
        for a, b, name in words.named.scan(self._terms):
            marks.append(TimeMark(TimeAndZone(_NAMED[name]), *self._span(a, b)))
        return marks

    def _dotted(self, text: str, known: Collection[int]) -> Iterator[re.Match[str]]:
        """17.00 is a time after "at" or before a zone. Elsewhere it is a price or a day."""
        for match in _DOTTED.finditer(text):
            before = terms(text[max(match.start() - 12, 0) : match.start()])
            after = terms(self._text[match.end() :][:30])
            has_zone = any(at == 0 for at, _, _ in self._words.zone_words.scan(after))
            if match.start() not in known and (has_zone or self._words.before_an_hour.ending(before)):
                yield match

    def _spelt(self) -> Iterator[tuple[int, tuple[int, time]]]:
        """Find times such as "five o'clock". An hour before seven is taken to be in the afternoon."""
        for first, end, _ in self._words.oclock.scan(self._terms):
            word = self._terms[first - 1] if first else ""
            if hour := int(word) if word.isdecimal() and len(word) < 3 else self._words.hours.get(word):
                is_late = hour < 7 or self._words.evening.found(self._terms[end : end + 3])
                start, stop = self._span(first - 1, end)
                yield start, (stop, time((hour % 12 + 12 if is_late else hour) % 24))

    def _counts_down(self, clock: time, start: int, end: int) -> bool:
        """Whether it is part of a countdown, as in "5 days 03:11:00", "3h 20m" and "12:30 left"."""
        before, after = terms(self._text[max(start - _AROUND, 0) : start]), terms(self._text[end : end + 20])
        is_after_days = (
            len(before) > 1 and before[-2].isdecimal() and self._words.countdown_before.found(before[-1:])
        )
        return bool(
            clock.second not in (0, 59)
            or is_after_days
            or any(at == 0 for at, _, _ in self._words.countdown_after.scan(after))
            or (self._text[end - 1] in "hH" and _MINUTES_LEFT.match(self._text, end))
        )


def _after_noon(clock: time) -> time:
    return clock.replace(hour=clock.hour % 12 + 12)


def _iana(match: re.Match[str]) -> str | None:
    if match["west"]:  # its sign is the reverse of UTC+8's
        return offset_name(-60 * int(match["west"])) if abs(int(match["west"])) <= 14 else None
    return match[0] if is_region(match[0]) else None


def _offset(match: re.Match[str]) -> str:
    minutes = int(match["hours"]) * 60 + int(match["minutes"] or 0)
    return offset_name(minutes if match["sign"] == "+" else -minutes)


def _clock(text: str) -> time | None:
    hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0, 0][:3]
    half = re.sub(r"[^ap]", "", text.lower())
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    if (hour, minute) == (24, 0):
        return LAST_MINUTE
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None
