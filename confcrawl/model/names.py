"""Whether a text or a URL names an edition: by its acronym, its full name, and by which years."""

import re
from collections.abc import Collection
from functools import lru_cache

from confcrawl.text import TERM, fold, narrow, terms

# People put these before an acronym, or leave them out.
SPONSORS = frozenset({"acm", "ieee", "usenix", "iacr", "ifip", "isoc", "siam", "cvf", "rsj"})

_YEAR = re.compile(r"(?<!\d)(?:19[7-9]|20[0-7])\d(?!\d)")
# Folded Latin, Greek and Cyrillic. With all scripts, each pattern would take 15 ms to compile.
_LETTER = "[a-z\xdf-\u02af\u0370-\u052f]"
_SHORTEST_TERM = 4  # shorter words of a full name are mostly "on", "the" and "ACM"
_IN_ANY_NAME = set(terms("international annual conference symposium workshop ieee meeting joint"))


@lru_cache(maxsize=1000)
def acronym_pattern(acronym: str) -> re.Pattern[str]:
    """Matches in folded text however the parts are joined; group 1 is a year right after it."""
    parts = "[\\W_]{0,3}".join(map(re.escape, TERM.findall(fold(acronym)))) or "(?!)"
    year = r"(?:[\s'’‘`´_-]{0,3}((?:19|20)?\d\d)(?![\d:]|st\b|nd\b|rd\b|th\b))?"
    return re.compile(f"(?<!{_LETTER}){parts}(?!{_LETTER}){year}")


def full_year(digits: str) -> int:
    year = int(digits)
    return year if year >= 100 else year + (1900 if year >= 80 else 2000)


@lru_cache(maxsize=2_000)
def names_acronym(text: str, acronym: str) -> bool:
    return bool(acronym_pattern(acronym).search(fold(text)))


def edition_years(text: str, acronym: str) -> list[int]:
    """The years written right after the acronym, as in "ABC 2027" and "abc'27"."""
    return [full_year(match[1]) for match in acronym_pattern(acronym).finditer(fold(text)) if match[1]]


def years_in(text: str, acronym: str = "") -> set[int]:
    return {*map(int, _YEAR.findall(narrow(text))), *edition_years(text, acronym)}


def titled(acronym: str, year: int | None) -> str:
    """Return "ABC 2027", without repeating a year that is already in the acronym."""
    return acronym if years_in(acronym) else f"{acronym} {year}"


@lru_cache(maxsize=5_000)
def subject_words(full_name: str) -> frozenset[str]:
    """Return the words of a full name that tell one conference from another."""
    words = terms(full_name)
    return frozenset(w for w in words if len(w) >= _SHORTEST_TERM and w.isalpha() and w not in _IN_ANY_NAME)


def is_one_subject(one: Collection[str], other: Collection[str]) -> bool:
    return 2 * len({*one} & {*other}) > min(len(one), len(other))
