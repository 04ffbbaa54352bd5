"""Splitting text into comparable terms, and finding listed phrases among them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

# Scripts written without spaces have one term to a character.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
TERM = re.compile(rf"\d+|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    """Without case, accents or ligatures."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    marks = [ord(character) for character in set(decomposed) if unicodedata.combining(character)]
    return unicodedata.normalize("NFC", decomposed.translate(dict.fromkeys(marks)))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Folded and without a plural s, so that keyword lists need only one form."""
    folded = fold(word)
    return folded[:-1] if len(folded) > 3 and folded.endswith("s") else folded


def terms(text: str) -> list[str]:
    return list(_terms(text))


@lru_cache(maxsize=2_000)  # a heading is read again for each date under it
def _terms(text: str) -> tuple[str, ...]:
    return tuple(map(stem, TERM.findall(text)))


def exact_terms(text: str) -> list[str]:
    return TERM.findall(fold(text))


def compact(name: str) -> str:
    """Letters and digits only: "IEEE S&P" and "ieee-sp" are one name."""
    return "".join(exact_terms(name))


class Phrases(Generic[T]):
    """A keyword list. Where phrases overlap, the earliest and then the longest is the one found."""

    def __init__(self, entries: Iterable[tuple[str, T]], split: Callable[[str], list[str]] = terms) -> None:
        self._values = {tuple(split(phrase)): value for phrase, value in entries}
        self._longest: dict[str, int] = {}
        for phrase in filter(None, self._values):
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def scan(self, text: Sequence[str]) -> list[tuple[int, int, T]]:
        """The start, end and value of each phrase in these terms."""
        longest, values, resume = self._longest, self._values, 0
        hits: list[tuple[int, int, T]] = []
        if longest.keys().isdisjoint(text):
            return hits
        for start, term in enumerate(text):
            if term in longest and start >= resume:
                for end in range(min(start + longest[term], len(text)), start, -1):
                    if (phrase := tuple(text[start:end])) in values:
                        hits.append((start, end, values[phrase]))
                        resume = end
                        break
        return hits

    def values(self) -> Iterable[T]:
        return self._values.values()

    def found(self, text: Sequence[str]) -> list[T]:
        hits = self.scan(text)
        return [value for _, _, value in hits] if hits else []
