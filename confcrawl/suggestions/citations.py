"""Which series a reference's venue names: by acronym, in full, or cut short as in "Mach. Learn."."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from confcrawl.model.draft import SeriesProfile
from confcrawl.model.names import SPONSORS
from confcrawl.text import compact, exact_terms, fold

MEETING = re.compile(r"\b(?:conf|symp|workshop|meeting|colloq|congress)", re.IGNORECASE)
JOURNAL = re.compile(
    r"\b(?:journal|trans(?:actions\b|\.)|j\.|letters|magazine|review\b|arxiv|corr\b|thesis|report)",
    re.IGNORECASE,
)

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_IN_ANY_NAME = frozenset(
    [
        *SPONSORS,
        *["a", "an", "and", "at", "for", "in", "of", "on", "the", "to", "with", "st", "nd", "rd", "th"],
        *[
            "proc",
            "procs",
            "proceedings",
            "adv",
            "advances",
            "annu",
            "ann",
            "annual",
            "int",
            "intl",
            "internat",
            "international",
        ],
        *[
            "conf",
            "conference",
            "conferences",
            "symp",
            "sympos",
            "symposium",
            "meeting",
            "colloq",
            "colloquium",
        ],
        *_ORDINALS.split(),
        *["twenty", "thirty", "forty", "fifty"],
    ]
)
_AN_ORDINAL = re.compile(r"\w+(?:teenth|tieth)")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\s\w&'’/+-]|\s[-–]\s")
_ACRONYM_PART = re.compile(r"[^\W\d_]+|\d+")
_LONGEST_ACRONYM = 3  # words


class _Word(NamedTuple):
    text: str
    begins: bool  # a name may begin here, as after a comma or "Proceedings of the"
    ends: bool
    is_cut_short: bool


class _Name(NamedTuple):
    words: list[str]
    needed: set[str]  # acronyms that a citation must have too
    series: int


class CitedVenues:
    def __init__(self, profiles: Sequence[SeriesProfile]) -> None:
        self._acronyms: dict[str, set[int]] = defaultdict(set)
        self._names: dict[str, list[_Name]] = defaultdict(list)  # by their first letter
        loose: dict[str, set[int]] = defaultdict(set)
        for n, profile in enumerate(profiles):
            for key in _forms(profile.acronym):
                self._acronyms[key].add(n)
            for key in (form for acronym in profile.acronyms for form in _forms(acronym)):
                loose[key].add(n)
                loose[key.removeprefix("sig")].add(n)
            for name in profile.names:
                bare = re.sub(r"\(.*?\)", " ", name)
                if words := [word.text for word in _words(bare)]:
                    self._names[words[0][0]].append(_Name(words, _needed(bare, len(words)), n))
        self._acronyms = {key: found for key, found in loose.items() if len(key) > 2} | self._acronyms

    def series_in(self, venue: str) -> set[int]:
        """Return their places among the profiles. There are several if namesakes cannot be told apart."""
        if JOURNAL.search(venue) and not MEETING.search(venue):
            return set()
        named, abbreviated = self._by_name(venue), list(self._by_acronym(venue))
        if both := next((named & found for _, found in abbreviated if named & found), None):
            return both
        # "SIGCOMM Workshop on Hot Topics" is not SIGCOMM, and a workshop "with ICML" is not ICML.
        is_a_workshop = "workshop" in venue.lower()
        own = [found for key, found in abbreviated if not (is_a_workshop and _is_only_the_host(key, venue))]
        if named:
            return named
        return next(
            (found for key, found in abbreviated if found in own and not key.startswith("sig")),
            own[0] if own else set(),
        )

    def _by_acronym(self, venue: str) -> Iterator[tuple[str, set[int]]]:
        parts, at = _ACRONYM_PART.findall(venue), 0
        while at < len(parts):
            for size in range(min(_LONGEST_ACRONYM, len(parts) - at), 0, -1):
                words = parts[at : at + size]
                key = fold("".join(words))
                if (found := self._acronyms.get(key) or self._proceedings(words[0], size)) and _is_an_acronym(
                    words, venue
                ):
                    yield key, found
                    break
            at += size

    def _proceedings(self, word: str, size: int) -> set[int] | None:
        """Some series publish as a journal, whose acronym is theirs after a P."""
        return self._acronyms.get(fold(word[1:])) if size == 1 and word[0] == "P" and len(word) > 4 else None

    def _by_name(self, venue: str) -> set[int]:
        words, found = _words(venue), defaultdict[int, set[int]](set)
        is_a_meeting = bool(MEETING.search(venue) or re.search(r"\bProc", venue))
        for at, first in enumerate(words):
            for name, needed, series in self._names.get(first.text[0], ()) if first.begins else ():
                printed = words[at : at + len(name)]
                is_whole = len(printed) == len(name) and printed[-1].ends
                # Without "Conference on", a short name such as "Machine Learning" is a journal's.
                if is_whole and all(map(_stands_for, printed, name)) and (is_a_meeting or name[2:]):
                    found[len(name)] |= {series} if needed.issubset(exact_terms(venue)) else set()
        return next(filter(None, (found[size] for size in sorted(found, reverse=True))), set())


def _needed(name: str, words: int) -> set[str]:
    """Many a "Conference on Artificial Intelligence" or "Security Symposium" differs only by its sponsor."""
    acronyms = {fold(each) for each in re.findall(r"\b(?!SIG)[A-Z]{3,}\b", name)}
    return set() if words > 2 else acronyms - SPONSORS if words == 2 else acronyms - {"acm", "ieee"}


def _forms(acronym: str) -> Iterator[str]:
    """ "IEEE/ACM CGO" is also cited as CGO, "SIGOPS ATC" as ATC, and "ECML-PKDD" by either half."""
    if len(compact(acronym)) > 1 and compact(acronym) not in SPONSORS:
        yield compact(acronym)
    words = [word for word in re.split(r"[\s/]+", fold(acronym)) if word not in SPONSORS]
    bare = {compact("".join(words)), compact("".join(word for word in words if not word.startswith("sig")))}
    yield from (each for each in bare if len(each) > 1)
    halves = [compact(half) for half in re.split(r"[/+()-]", acronym)]
    yield from (half for half in halves if min(map(len, halves)) > 3 and half not in SPONSORS)


def _is_an_acronym(words: Sequence[str], printed: str) -> bool:
    """ "Security" and "Performance" are also ordinary words, so they must be in capitals or stand alone."""
    venue = _ACRONYM_PART.findall(printed)
    if len(words) == 1 and len(words[0]) == 2 and venue[4:]:  # it may be a state, as in "San Jose, CA"
        return f"({words[0]}" in printed or bool(re.search(rf"\b{words[0]} ?['’]\d\d\b", printed))
    if len(re.findall("[A-Z]", words[0])) > 1 or (
        len(words) > 1 and all(len(w) == 1 or w.isupper() for w in words)
    ):
        return True
    return (
        all(word in words or word.isdecimal() or word.lower() in _IN_ANY_NAME for word in venue)
        and len("".join(words)) > 2
    )


def _is_only_the_host(key: str, venue: str) -> bool:
    before = compact(venue).partition(key)[0]
    return (
        key.startswith("sig")
        or before.endswith(("with", "at", "withthe"))
        or f"{key}workshop" in re.sub(r"\d", "", compact(venue))
    )


def _words(text: str) -> list[_Word]:
    """Return the words that tell one name from another, without "Conference on", numbers and acronyms."""
    tokens, words = _TOKEN.findall(text), list[_Word]()
    is_shouted, may_begin = text.isupper(), True
    for token, following in pairwise([*tokens, ""]):
        word = fold(token)
        is_an_acronym = not is_shouted and len(re.findall("[A-Z]", token)) > 1
        if word.isalpha() and not (word in _IN_ANY_NAME or _AN_ORDINAL.fullmatch(word) or is_an_acronym):
            words.append(_Word(word, may_begin, False, following == "."))
            may_begin = False
        elif not word.isalpha() or is_an_acronym:
            may_begin = True
            words[-1:] = [each._replace(ends=True) for each in words[-1:]]
    words[-1:] = [each._replace(ends=True) for each in words[-1:]]
    return words


def _stands_for(printed: _Word, word: str) -> bool:
    short = printed.text
    if short.removesuffix("s") == word.removesuffix("s"):
        return True
    # An abbreviation is its word's beginning, as "Netw." is, or has lost its vowels, as "Mgmt." has.
    pattern = ".*".join(short[:8]) if not re.search("[aeiou]", short[1:]) else short
    return printed.is_cut_short and len(short) > 1 and bool(re.match(pattern, word))
