"""Text: making it safe to show, splitting it into comparable terms, and finding phrases among those."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

# Scripts written without spaces have one term to a character.
_UNSPACED = "\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
SPACED_LETTER = rf"[^\W\d_{_UNSPACED}]"
TERM = re.compile(rf"\d+|[{_UNSPACED}]|{SPACED_LETTER}+")
UNSPACED = re.compile(f"[{_UNSPACED}]")

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x301C: ord("~")}
_KANA_END, _HANGUL_START = "\u30ff", "\uac00"
_CYRILLIC = re.compile("[а-яё]+")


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
    """Folded, and without a plural s or a Russian ending, so that keyword lists need only one form."""
    if len(word) > 3 and _CYRILLIC.fullmatch(lower := word.lower()):
        from snowballstemmer import stemmer  # late: it loads thirty languages

        return fold(stemmer("russian").stemWord(lower))
    folded = fold(word)
    return folded[:-1] if len(folded) > 3 and folded.endswith("s") else folded


def narrow(text: str) -> str:
    """With full-width digits, letters and signs as ASCII. Every character keeps its position."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def without_unspaced(text: str) -> str:
    """So that a name in Latin letters stands alone, though no space parts it from its neighbours."""
    return text if text.isascii() else UNSPACED.sub(" ", text)


def length(words: Sequence[str]) -> float:
    """About as many words as English would take. In an unspaced script, a term is only part of one."""
    if (joined := "".join(words)).isascii():
        return len(words)
    characters = UNSPACED.findall(joined)
    shares = (0.2 if c <= _KANA_END else 0.35 if c >= _HANGUL_START else 0.5 for c in characters)
    return len(words) - len(characters) + sum(shares)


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


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


class Phrases(Generic[T]):
    """A keyword list. Where phrases overlap, the earliest and then the longest is the one found."""

    def __init__(
        self,
        entries: Iterable[tuple[str, T]],
        split: Callable[[str], list[str]] = terms,
        unless: Iterable[str] = (),
    ) -> None:
        """Nothing is found within a phrase of `unless`."""
        self._values = {tuple(split(phrase)): value for phrase, value in entries}
        self._passed_over = {tuple(split(phrase)) for phrase in unless}
        self._longest: dict[str, int] = {}
        for phrase in filter(None, (*self._values, *self._passed_over)):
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
                    elif phrase not in self._passed_over:
                        continue
                    resume = end
                    break
        return hits

    def covers(self, text: Sequence[str]) -> bool:
        return sum(end - start for start, end, _ in self.scan(text)) == len(text)

    def ending(self, text: Sequence[str]) -> list[T]:
        """The value of the phrase that these terms end with, if any."""
        return [value for _, end, value in self.scan(text[-8:])[-1:] if end == len(text[-8:])]

    def values(self) -> Iterable[T]:
        return self._values.values()

    def found(self, text: Sequence[str]) -> list[T]:
        hits = self.scan(text)
        return [value for _, _, value in hits] if hits else []
