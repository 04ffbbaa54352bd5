"""Numbers in Chinese characters, as in 二〇二七年三月十五日."""

from collections.abc import Iterator, Mapping
from itertools import groupby

_LONGEST = 5  # characters


def written_numbers(text: str, numerals: Mapping[str, int]) -> Iterator[tuple[int, int, int]]:
    """Yield the start, end and value of each number."""
    if not numerals or numerals.keys().isdisjoint(text):
        return
    start = 0
    for is_number, characters in groupby(text, numerals.__contains__):
        run = list(characters)
        if is_number and len(run) <= _LONGEST:
            yield start, start + len(run), _value([numerals[each] for each in run])
        start += len(run)


def _value(figures: list[int]) -> int:
    """A year is spelt digit by digit. Other numbers count their tens and hundreds: 二十五 is 2 * 10 + 5."""
    if max(figures) < 10:
        return int("".join(map(str, figures)))
    total = pending = 0
    for figure in figures:
        total, pending = (total + (pending or 1) * figure, 0) if figure >= 10 else (total, figure)
    return total + pending
