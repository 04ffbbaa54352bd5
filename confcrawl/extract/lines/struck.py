"""Which parts of a quotation are struck out on its page."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby

from confcrawl.extract.lines.clusters import Cluster

_LONGEST = 2000  # characters of a line; alignment takes quadratic time


def struck_spans(quote: str, sources: Iterable[Cluster]) -> tuple[tuple[int, int], ...]:
    """A quotation is pieced together from parts of several lines, so it is aligned with them again."""
    clusters = list(dict.fromkeys(sources))
    if not any(word.struck for cluster in clusters for word in cluster.words):
        return ()
    text, is_struck = "", list[bool]()
    for cluster in clusters:
        start = max(cluster.printed.find(quote[:40]), 0) if len(cluster.printed) > _LONGEST else 0
        for at, character in enumerate(cluster.printed[start : start + _LONGEST], start):
            # A space counts as struck out only between two struck-out words.
            is_struck.append(cluster.word_at(at).struck and cluster.word_at(at + (character == " ")).struck)
            text += character
        text, is_struck = f"{text} ", [*is_struck, False]
    blocks = SequenceMatcher(None, quote, text, autojunk=False).get_matching_blocks()
    struck = [at + n for at, source, size in blocks for n in range(size) if is_struck[source + n]]
    runs = ([at for _, at in run] for _, run in groupby(enumerate(struck), lambda each: each[1] - each[0]))
    return tuple((run[0], run[-1] + 1) for run in runs)
