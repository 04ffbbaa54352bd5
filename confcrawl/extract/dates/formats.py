"""Which runs of marked parts make a date or a period."""

import re
from collections.abc import Iterator
from functools import lru_cache

# Table 3.1 of Mattes 2011. "#" separates two elements and "##" a period's ends; month* must be a name. The
# table lists day#month#year twice: for a month's name, and for its number.
PAPER_FORMATS = (
    "weekday#month#day##weekday#month#day#year",
    "weekday#weekday#month#day#day#year",
    "day#month#year##day#month#year",
    "month#day##month#day#year",
    "day#month##day#month#year",
    "month#day##day#year",
    "day##day#month#year",
    "day##day#month",
    "month#day##month#day",
    "month#day##day",
    "day#month#year",
    "weekday#month#day#year",
    "month#day#weekday#year",
    "weekday#day#month#year",
    "month#day#year",
    "year#month#day",
    "weekday#month#day",
    "weekday#day#month",
    "month*#day#weekday",
    "month*#day",
    "day#month*",
)
FURTHER_FORMATS = (
    "month#day#year##month#day#year",
    "year#month#day##year#month#day",
    "year#month#day##month#day",
    "year#month#day##day",
    "year#month#day#weekday##month#day",
    "year#month#day#weekday##year#month#day",
    "year#month#day#weekday",
    "year#month#day#weekday##day#weekday",
    "year#month#day#weekday##day",
    "year#month#day#weekday##month#day#weekday",
    "year#month#day#weekday##year#month#day#weekday",
    "year#month*#day#day##day",
    "month#day#weekday",
    "month#day#weekday##day#weekday",
    "month#day#weekday##month#day#weekday",
    "day#month#weekday",
    "month#day",
    "day#month",
    "day#month##day#month",
    "weekday#day#month#year##weekday#day#month#year",
    "weekday#day#month##weekday#day#month#year",
    "weekday#month*#day#year##weekday#month*#day#year",
    "weekday#day#month*##weekday#day#month*",
    "weekday#month*#day##weekday#month*#day",
    "weekday#day##weekday#day#month*#year",
    "weekday#day##weekday#day#month*",
    "month*#day#weekday##month*#day#weekday#year",
    "month*#day#weekday##day#weekday#year",
    "day#weekday##day#weekday#month*#year",
    "month*#day##day##day#year",
    "day##day##day#month*#year",
    "month*#day#day##day#year",
    "day#day##day#month*#year",
    "month*#day#day##day",
    "day#day##day#month*",
    "day#day#day##day#month*#year",
    "year#month*",
    "month*#year",  # no day: not a date, but it answers its label as TBA does
)

_ELEMENTS = {"weekday": "W", "day": "[ndo]", "year": "[Yydn]"}
_WINDOW = 15  # symbols in the longest format


def _patterns(template: str) -> Iterator[re.Pattern[str]]:
    """Yield a pattern with the month as a name, and one with it as a number and tighter separators."""
    tokens = re.split("(#+)", template)
    for numeric in (False, True) if "*" not in template else (False,):
        pattern = ""
        for n, token in enumerate(tokens):
            if token == "##":
                is_one_month = not numeric and tokens[n - 1] == tokens[n + 1] == "day"
                pattern += "[-~&?/]" if is_one_month and template.count("day") == 2 else "[-~&?]"
            elif token == "#":
                pattern += _joint(tokens[n - 1], tokens[n + 1], numeric)
            else:
                pattern += _ELEMENTS.get(token) or ("n" if numeric else "M")
        yield re.compile(pattern)


def _joint(left: str, right: str, numeric: bool) -> str:
    if left == right:  # Monday-Friday, June 23-27
        return "[-~& ]"
    if "weekday" in (left, right):
        return "[-~ ./]"
    return "[-./]" if numeric else "[- ./]"


_FORMATS = [
    (tuple(element.rstrip("*") for element in re.split("#+", template)), pattern)
    for template in (*PAPER_FORMATS, *FURTHER_FORMATS)
    for pattern in _patterns(template)
]


def formats_at(symbols: str, part: int) -> tuple[tuple[str, ...], ...]:
    """The formats that fit from that part on, each as the meanings of its parts."""
    return _formats_starting(symbols[2 * part : 2 * part + _WINDOW].partition("|")[0])


@lru_cache(maxsize=20_000)
def _formats_starting(symbols: str) -> tuple[tuple[str, ...], ...]:
    return tuple(dict.fromkeys(elements for elements, pattern in _FORMATS if pattern.match(symbols)))
