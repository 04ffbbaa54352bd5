"""Which words of a page depend on the reader's time zone, from rendering it in a second one."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from confcrawl.model.layout import VISITORS_TIME, Layout, Note

SECOND_ZONE = "Etc/GMT+12"  # anywhere on Earth: a day that differs there must not be taken as it stands

_MOST_WORDS = 12  # in which two blocks differ; more is another text, as in a slide show


def visitors_notes(page: Layout, elsewhere: Layout) -> Iterator[Note]:
    own, other = _blocks(page), _blocks(elsewhere)
    matcher = SequenceMatcher(None, [words for _, words in own], [words for _, words in other])
    for kind, a, b, c, d in matcher.get_opcodes():
        for (first, words), (_, others) in (
            zip(own[a:b], other[c:d], strict=False) if kind == "replace" else ()
        ):
            changes = [
                each for each in SequenceMatcher(None, words, others).get_opcodes() if each[0] == "replace"
            ]
            if sum(end - start for _, start, end, _, _ in changes) <= _MOST_WORDS:
                for _, start, end, begin, stop in changes:
                    text = " ".join(others[begin:stop])
                    yield from (
                        Note(VISITORS_TIME, text, first + n, first + n + 1) for n in range(start, end)
                    )


def _blocks(page: Layout) -> list[tuple[int, tuple[str, ...]]]:
    """Each one's first position among the words, and its words."""
    runs = (list(run) for _, run in groupby(enumerate(page.words), lambda entry: entry[1].block))
    return [(run[0][0], tuple(word.text for _, word in run)) for run in runs]
