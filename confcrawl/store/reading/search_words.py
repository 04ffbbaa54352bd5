"""Splitting text into search words, and choosing the passage of a call to show for a query.

PostgreSQL stems and matches the words, but they are split and folded here. Its own parser takes "ML/NLP" for
a path, cannot split Chinese, and folds neither accents nor, in the C locale, capitals outside ASCII.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from confcrawl.model.description import PageText
from confcrawl.text import UNSPACED, fold

_WORD = re.compile(rf"({UNSPACED.pattern}+)|(?:(?!{UNSPACED.pattern})[^\W_])+")
_ACCENTED = re.compile("[À-ɏḀ-ỿά-ώёЁ]")
_WITH_A_STROKE = str.maketrans("øłđħı", "oldhi")
_MOST_WORDS = 80_000  # a tsvector holds a megabyte
_LEAD, _SNIPPET = 60, 220  # characters
_MOST_HITS = 12  # of one word on one page


class Snippet(NamedTuple):
    page: str
    pieces: list[str]  # alternating plain text and matched words

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def _plain(text: str) -> str:
    """Remove case and accents. Unlike `fold`, this keeps every character's position."""
    if text.isascii():
        return text.lower()
    return _ACCENTED.sub(lambda match: fold(match[0])[:1].translate(_WITH_A_STROKE), text).lower()


def search_words(text: str) -> list[str]:
    """Split text into words. In a script without spaces, each pair of adjacent characters is a word."""
    return list(islice(_words(_plain(text)), _MOST_WORDS))


def _words(text: str) -> Iterator[str]:
    for match in _WORD.finditer(text):
        if match[1] and len(match[1]) > 1:
            yield from map("".join, pairwise(match[1]))
        else:
            yield match[0]


def snippet(texts: Sequence[PageText], stems: Sequence[str]) -> Snippet | None:
    """Return the first passage that has the most of these stems."""
    # The stemmer turns "privacy" into "privaci".
    starts = [stem.removesuffix("i") if len(stem) > 4 else stem for stem in stems]
    best: tuple[int, PageText, str, int] | None = None
    for page in texts:
        plain = _plain(page.text)
        hits = sorted((at, start) for start in starts for at, _ in islice(_hits(plain, start), _MOST_HITS))
        for n, (at, _) in enumerate(hits):
            near = {start for other, start in hits[n : n + _MOST_HITS] if other - at < _SNIPPET - _LEAD}
            if not best or len(near) > best[0]:
                best = len(near), page, plain, at
            if len(near) == len(starts):
                return _passage(page, plain, at, starts)
    return _passage(*best[1:], starts) if best else None


def _hits(plain: str, start: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of words with this prefix. A short one must be the whole word: "ai" is not "aim"."""
    is_spaced = not UNSPACED.match(start)
    at = -1
    while (at := plain.find(start, at + 1)) >= 0:
        word = None if at and _is_spaced_letter(plain[at - 1]) else _WORD.match(plain, at)
        if not is_spaced:
            yield at, at + len(start)
        elif word and (len(start) > 3 or word[0] in (start, f"{start}s")):
            yield word.span()


def _is_spaced_letter(character: str) -> bool:
    return character.isalnum() and not UNSPACED.match(character)


def _passage(page: PageText, plain: str, at: int, starts: Sequence[str]) -> Snippet:
    text = page.text
    begin = text.rfind("\n", 0, at) + 1
    if is_cut := at - begin > _LEAD:
        begin = text.find(" ", at - _LEAD, at) + 1 or at
    end = min(begin + _SNIPPET, len(text))
    if end < len(text) and (space := text.rfind(" ", at + 1, end)) > 0:
        end = space
    window, done = text[begin:end], 0
    pieces = []
    for first, last in sorted(hit for start in starts for hit in _hits(plain[begin:end], start)):
        pieces += [window[done:first], window[max(first, done) : last]]
        done = max(done, last)
    pieces.append(window[done:] + " …" * (end < len(text)))
    pieces[0] = "… " * is_cut + pieces[0]
    return Snippet(page.url, [piece.replace("\n", " · ") for piece in pieces])
