"""Words that are direct neighbours are joined into clusters (Mattes 2011, section 3.3)."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from confcrawl.model.geometry import enclosing
from confcrawl.model.layout import Box, Gap, Layout, Word
from confcrawl.text import TERM, UNSPACED, length, narrow, terms

_COLUMN_GAP = 2.5  # the gap, in font sizes, that separates two columns on one line
_TOUCHING = 0.2  # font sizes within which two pieces are one word


class Cluster:
    """A line as its author meant it: it may wrap, but ends at a break, a block's edge or a wide gap."""

    def __init__(self, words: Sequence[Word], first_word: int) -> None:
        self.words, self.first_word = words, first_word
        self.block = words[0].block
        self.box = words[0].box if len(words) == 1 else enclosing([word.box for word in words])
        self.size = max([word.size for word in words])
        self.bold = all(word.bold for word in words if word.text[0].isalnum())
        self._pieces = [words[0].text]
        self._pieces += [
            word.text if word.gap is Gap.NONE and _glued(previous, word) else f" {word.text}"
            for previous, word in pairwise(words)
        ]
        self.printed = "".join(self._pieces)  # for quoting; a position in it is the same in `text`
        self.text = narrow(self.printed)
        self.terms = terms(self.text)

    @cached_property
    def length(self) -> float:
        return length(self.terms)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Each term's position in the text. It is lazy, since most lines never need it."""
        return [match.span() for match in TERM.finditer(self.text)]

    @cached_property
    def _offsets(self) -> list[int]:
        ends = accumulate(map(len, self._pieces))
        return [end - len(word.text) for end, word in zip(ends, self.words, strict=True)]

    def word_range(self, start: int, end: int) -> range:
        """The positions in `words` of those that make up text[start:end]."""
        return range(max(bisect_right(self._offsets, start) - 1, 0), bisect_left(self._offsets, end))

    def word_at(self, offset: int) -> Word:
        return self.words[max(bisect_right(self._offsets, offset) - 1, 0)]

    def gap_before(self, term: int) -> str:
        """What is printed between that term and the one before it."""
        return self.text[self.spans[term - 1][1] : self.spans[term][0]]

    def term_range(self, start: int, end: int) -> slice:
        return slice(bisect_left(self.spans, (start, 0)), bisect_left(self.spans, (end, 0)))

    def terms_in(self, start: int, end: int) -> list[str]:
        if start == 0 and end >= len(self.text):
            return self.terms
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


def _apart(previous: Word, word: Word) -> bool:
    if word.gap is Gap.BREAK or word.block != previous.block:
        return True
    gap = word.box.left - previous.box.right
    return gap > _COLUMN_GAP * word.size and gap > _COLUMN_GAP * previous.size


def _glued(previous: Word, word: Word) -> bool:
    if UNSPACED.match(previous.text[-1]) or previous.text[-1] in "，。、；：":
        return previous.struck == word.struck  # it may wrap anywhere, and only its first box is known
    touching = abs(word.box.left - previous.box.right) <= _TOUCHING * previous.size
    return touching and word.struck == previous.struck
