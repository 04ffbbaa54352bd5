"""Whether a site still says what it said: tonight's pages against those of the last time."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from confcrawl.layout import Layout
from confcrawl.schedule import Evidence
from confcrawl.text import compact


class Continuity:
    def __init__(
        self, tonight: Iterable[Layout], unchanged: set[str], last_time: Callable[[str], Layout | None]
    ) -> None:
        """`unchanged` has the URLs of pages that are the same in every respect."""
        self._tonight: Mapping[str, Layout] = {page.url: page for page in tonight}
        self._unchanged, self._last_time = unchanged, cache(last_time)

    def seen_before(self, evidence: Evidence) -> bool:
        """A visitor counter or a news item elsewhere on the page does not make these words new."""
        if evidence.page in self._unchanged:
            return True
        before, now = self._last_time(evidence.page), self._tonight.get(evidence.page)
        return bool(before and now and _struck(before) == _struck(now) and _holds(before, evidence))

    def still_shown(self, evidence: Evidence) -> bool:
        now = self._tonight.get(evidence.page)
        return bool(now and (evidence.page in self._unchanged or _holds(now, evidence)))


def _struck(page: Layout) -> list[str]:
    return [word.text for word in page.words if word.struck]


def _holds(page: Layout, evidence: Evidence) -> bool:
    return compact(evidence.quote) in compact(" ".join(word.text for word in page.words))
