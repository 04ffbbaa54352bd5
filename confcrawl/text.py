"""Splitting text into comparable terms, and finding listed phrases among them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

# Scripts written without spaces have one term to a character.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
TERM = re.compile(rf"\d+|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    """Without case, accents or ligatures."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(c for c in decomposed if not unicodedata.combining(c)))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Folded and without a plural s, so that keyword lists need only one form."""
    folded = fold(word)
    return folded[:-1] if len(folded) > 3 and folded.endswith("s") else folded


def terms(text: str) -> list[str]:
    return [stem(word) for word in TERM.findall(text)]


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

    def scan(self, text: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and value of each phrase in these terms."""
        resume = 0
        for start, term in enumerate(text):
            if start < resume or term not in self._longest:
                continue
            for end in range(min(start + self._longest[term], len(text)), start, -1):
                if (phrase := tuple(text[start:end])) in self._values:
                    yield start, end, self._values[phrase]
                    resume = end
                    break

    def values(self) -> Iterable[T]:
        return self._values.values()

    def found(self, text: Sequence[str]) -> list[T]:
        return [value for _, _, value in self.scan(text)]
