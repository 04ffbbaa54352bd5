"""Text as runs of content words, and their stems. The catalogue and the sites are read alike."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from confcrawl.text import SPACED_LETTER, fold
from confcrawl.topics.wordlists import listed

_PART = rf"(?:{SPACED_LETTER}|\d)+"
_TOKEN = re.compile(rf"{_PART}(?:[-‐‑]{_PART})*|\S")
_HYPHEN = re.compile("[-‐‑]")
_ADDRESS = re.compile(r"(?<!\S)\S*?(?:://|@|www\.)\S*")
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=ation|ing$|e[dr]?$)|(?<=\w{3}o)u(?=r(?:al)?$)")
_ENDING = re.compile(r"(?<=\w{4})(?:ical|ic|ation(?:al)?|(?<=l)l(?:ing|ed)|ing|ed|y|e)$")
_LONGEST_WORD = 40


class WordKind(Enum):
    CONTENT = auto()
    VAGUE = auto()  # says little alone
    FILLER = auto()  # also signs and numbers
    BUSINESS = auto()  # of submitting and attending


class Token(NamedTuple):
    text: str
    kind: WordKind
    stems: tuple[str, ...] = ()  # one for each part of a hyphenated word


def tokens_of(text: str) -> list[Token]:
    if "://" in text or "@" in text or "www." in text:
        text = _ADDRESS.sub("/", text)
    return list(map(_token, _TOKEN.findall(text)))


def runs_of(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The stretches between fillers. A joining word, such as "of", does not end one."""
    run: list[Token] = []
    joining = listed("words", "joining")
    for n, token in enumerate(tokens):
        if token.stems or (run and token.text in joining and n + 1 < len(tokens) and tokens[n + 1].stems):
            run.append(token)
        elif run:
            yield run
            run = []
    if run:
        yield run


def terms_of(run: Sequence[Token]) -> list[str]:
    """Each stem, and each pair of neighbours."""
    stems = [stem for token in run for stem in token.stems]
    return stems + [f"{one} {other}" for one, other in pairwise(stems)]


@lru_cache(maxsize=20_000)
def _token(text: str) -> Token:
    word = _singular(fold(text))
    kind = _kinds().get(word, WordKind.CONTENT)
    is_a_word = 1 < len(text) <= _LONGEST_WORD and (word[:1].isalpha() or word[1:2] in ("d", "g"))  # 3D, 5G
    if kind is WordKind.BUSINESS:
        return Token(text, kind)
    if kind is WordKind.FILLER or not is_a_word or word[-2:].isdigit():
        return Token(text, WordKind.FILLER)
    parts = [_singular(part) for part in _HYPHEN.split(word) if part]
    stems = tuple(_stem(part) for part in parts if _kinds().get(part) is not WordKind.FILLER)
    return Token(text, kind if stems else WordKind.FILLER, stems)


def _singular(word: str) -> str:
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]


def _stem(word: str) -> str:
    """Lighter than Snowball's, which takes "communication" for "community", and is ten times as slow."""
    american = _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", word)
    return american if american in _unstemmed() else _ENDING.sub("", american)


@cache
def _unstemmed() -> frozenset[str]:
    return frozenset(map(_singular, listed("words", "unstemmed")))


@cache
def _kinds() -> dict[str, WordKind]:
    kinds = (WordKind.VAGUE, WordKind.FILLER, WordKind.BUSINESS)
    return {_singular(fold(word)): kind for kind in kinds for word in listed("words", kind.name.lower())}
