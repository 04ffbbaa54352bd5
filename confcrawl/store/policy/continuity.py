"""Compares this visit's pages with the previous visit's, to tell new wording from old."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection
from functools import cache
from itertools import accumulate

from confcrawl.model.layout import Layout
from confcrawl.model.schedule import Evidence
from confcrawl.text import compact


class Continuity:
    def __init__(
        self,
        tonight: Callable[[str], Layout | None],
        unchanged_pages: Collection[str],
        unchanged_evidence: Collection[Evidence],
        last_time: Callable[[str], Layout | None],
    ) -> None:
        """`unchanged_pages` are as on the last visit, and `unchanged_evidence` is as when it was read."""
        self._unchanged_pages, self._unchanged_evidence = unchanged_pages, unchanged_evidence
        self._tonight, self._last_time = cache(tonight), cache(last_time)

    def seen_before(self, evidence: Evidence) -> bool:
        """Whether the quotation was on the page last time, whatever else on the page has changed."""
        if evidence.page in self._unchanged_pages:
            return True
        now = _as_printed(self._tonight(evidence.page), evidence)
        return now is not None and now == _as_printed(self._last_time(evidence.page), evidence)

    def still_shown(self, evidence: Evidence) -> bool:
        return (
            evidence in self._unchanged_evidence
            or _as_printed(self._tonight(evidence.page), evidence) is not None
        )


def _as_printed(page: Layout | None, evidence: Evidence) -> list[bool] | None:
    """For each word of the quotation, whether it is struck out. None if the page does not have it."""
    words = [compact(word.text) for word in page.words] if page else []
    quote = compact(evidence.quote)
    if not page or (start := "".join(words).find(quote)) < 0:
        return None
    ends = list(accumulate(map(len, words)))
    return [
        word.struck
        for word in page.words[bisect_right(ends, start) : bisect_left(ends, start + len(quote)) + 1]
    ]
