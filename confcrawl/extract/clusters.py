"""Step 1: words that are direct neighbours are joined into clusters (Mattes 2011, section 3.3)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from confcrawl.layout import Box, Gap, Layout, Word
from confcrawl.text import TERM, stem

_COLUMN_GAP = 2.5  # font sizes of empty space that part two columns on one line
_TOUCHING = 0.2  # font sizes within which two pieces are one word


class Cluster:
    """A line as its author meant it: it may wrap, but ends at a break, a block's edge or a wide gap."""

    __slots__ = ("_offsets", "block", "bold", "box", "first_word", "size", "spans", "terms", "text", "words")

    def __init__(self, words: Sequence[Word], first_word: int) -> None:
        self.words, self.first_word = words, first_word
        self.block = words[0].block
        self.box = enclosing(word.box for word in words)
        self.size = max(word.size for word in words)
        self.bold = all(word.bold for word in words if word.text[0].isalnum())
        self._offsets: list[int] = []
        pieces: list[str] = []
        length = 0
        for previous, word in zip((None, *words), words, strict=False):
            space = "" if previous is None or _glued(previous, word) else " "
            self._offsets.append(length + len(space))
            pieces += (space, word.text)
            length += len(space) + len(word.text)
        self.text = "".join(pieces)
        matches = list(TERM.finditer(self.text))
        self.terms = [stem(match[0]) for match in matches]
        self.spans = [match.span() for match in matches]

    def word_range(self, start: int, end: int) -> range:
        """The positions in `words` of those that make up text[start:end]."""
        return range(max(bisect_right(self._offsets, start) - 1, 0), bisect_left(self._offsets, end))

    def word_at(self, offset: int) -> Word:
        return self.words[max(bisect_right(self._offsets, offset) - 1, 0)]

    def term_range(self, start: int, end: int) -> slice:
        return slice(bisect_left(self.spans, (start, 0)), bisect_left(self.spans, (end, 0)))

    def terms_in(self, start: int, end: int) -> list[str]:
        return self.terms[self.term_range(start, end)]


def cluster_words(page: Layout) -> list[Cluster]:
    words = page.words
    starts = [n for n in range(len(words)) if n == 0 or _apart(words[n - 1], words[n])]
    clusters = (
        Cluster(words[start:end], start)
        for start, end in zip(starts, [*starts[1:], len(words)], strict=False)
    )
    return [cluster for cluster in clusters if cluster.terms]  # without icons, bullets and rules


def cluster_of_text(text: str) -> Cluster | None:
    """For text that has no place on the page, such as its title."""
    nowhere = Box(0, 0, 0, 0)
    words = [Word(word, 0, -1, nowhere, 0, False, False, Gap.SPACE) for word in text.split()]
    return Cluster(words, 0) if words else None


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _apart(previous: Word, word: Word) -> bool:
    if word.gap is Gap.BREAK or word.block != previous.block:
        return True
    return word.box.left - previous.box.right > _COLUMN_GAP * max(word.size, previous.size)


def _glued(previous: Word, word: Word) -> bool:
    touching = abs(word.box.left - previous.box.right) <= _TOUCHING * previous.size
    return word.gap is Gap.NONE and touching and word.struck == previous.struck
