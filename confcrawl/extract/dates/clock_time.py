"""The time of day and the zone that a piece of text states."""

import re
from collections.abc import Sequence
from datetime import time
from typing import NamedTuple

from confcrawl.base.text import TERM, stem
from confcrawl.extract.dates.parts import CLOCK, OFFSET
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.zones import abbreviations, offset_name

_HOUR = re.compile(r"(?<![\d:.])\d\d?(?:\.\d\d)?(?= ?$)")
_MINUTES = re.compile(r" ?(\d\d?)[分분]")
_END_OF_DAY = time(23, 59)
_GLOSS = 8  # characters between a zone and its offset in brackets
_NEAR = 40  # characters between a time and its zone


class Stated(NamedTuple):
    time_of_day: time | None = None
    zone: str | None = None


def read_time(text: str, vocabulary: Vocabulary) -> Stated:
    """Of "23:59 AoE (11:59 UTC the next day)", the first."""
    matches = list(TERM.finditer(text))
    words = [stem(match[0]) for match in matches]
    zones = [(matches[start].start(), zone) for start, _, zone in vocabulary.zones.scan(words)]
    zones += [(match.start(), match[0]) for match in matches if match[0] in abbreviations()]
    offsets = {match.start(): _offset(match) for match in OFFSET.finditer(text)}
    zones = sorted((start, offsets.get(start, zone)) for start, zone in zones)

    blanked = OFFSET.sub(lambda match: " " * len(match[0]), text)
    times = [(match.start(), clock) for match in CLOCK.finditer(blanked) if (clock := _clock(match[0]))]
    times += _with_units(matches, words, {at for at, _ in times}, vocabulary)
    afternoons = {matches[end - 1].end() for _, end, _ in vocabulary.afternoon.scan(words)}
    times = [
        (at, clock.replace(hour=clock.hour % 12 + 12) if {at - 1, at} & afternoons else clock)
        for at, clock in times
    ]
    named = {
        matches[start].start(): time(12) if name == "noon" else _END_OF_DAY
        for start, _, name in vocabulary.times_of_day.scan(words)
    }
    # In "12:00 midnight" the word decides. In "11:59 am (noon)" it is only a gloss.
    times = [
        (at, clock)
        for at, clock in (*times, *named.items())
        if clock.minute or named.keys().isdisjoint(range(at + 1, at + 10))
    ]
    first_time = min(times, default=None)
    if not zones:
        return Stated(first_time[1] if first_time else None)
    at, zone = zones[0]
    # "CST (UTC+8)" says which CST it means.
    if zones[1:] and zones[1][0] in offsets and zones[1][0] - at < _GLOSS:
        zone = zone if abbreviations().get(zone) else zones[1][1]
    belongs = first_time and (first_time[0] < at or first_time[0] - at < _NEAR)
    return Stated(first_time[1] if first_time and belongs else None, zone)


def _with_units(
    matches: Sequence[re.Match[str]], words: Sequence[str], known: set[int], vocabulary: Vocabulary
) -> list[tuple[int, time]]:
    """As in "17 Uhr", "17.30 Uhr" and 17時30分. `known` are where other times begin."""
    found = []
    for n in (n for n, word in enumerate(words) if n and word in vocabulary.hour_units):
        text, unit = matches[n].string, matches[n]
        hour = _HOUR.search(text, max(unit.start() - 7, 0), unit.start())
        if hour and known.isdisjoint(range(hour.start() - 6, hour.start() + 1)):
            minutes = _MINUTES.match(text, unit.end())
            if clock := _clock(f"{hour[0]} {minutes[1] if minutes else ''}"):
                found.append((hour.start(), clock))
    return found


def _offset(match: re.Match[str]) -> str:
    minutes = int(match["hours"]) * 60 + int(match["minutes"] or 0)
    return offset_name(minutes if match["sign"] == "+" else -minutes)


def _clock(text: str) -> time | None:
    hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0, 0][:3]
    half = re.sub(r"[^ap]", "", text.lower())
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    if (hour, minute) == (24, 0):
        return _END_OF_DAY
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None
