"""Which of the things that a page has loaded are asked about again, to learn whether it has changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from confcrawl.download.browser.layout import Rendering
from confcrawl.download.browser.resources import Resource
from confcrawl.model.version import NO_ANSWER
from confcrawl.net.urls import site_of

_MOST_PARTS = 50  # to a site, since each takes a second of every visit


@dataclass(frozen=True)
class WatchedResources:
    parts: list[Resource]
    is_complete: bool  # nothing that it loaded is left out
    needs_render: bool  # its dates may come from something that cannot be asked for

    @classmethod
    def of(cls, rendering: Rendering, scripts_write_dates: bool) -> Self:
        """Other sites' files are mostly libraries, fonts and trackers. They count if they may bring dates."""
        site = site_of(rendering.layout.url)

        def counts(part: Resource) -> bool:
            has_failed = part.version.status == NO_ANSWER or part.version.status >= 500
            may_bring_dates = scripts_write_dates and (part.is_data or not part.is_lasting)
            return site_of(part.version.asked) == site or has_failed or may_bring_dates

        counted = list(filter(counts, rendering.parts))
        parts = [part for part in counted if not part.is_posted]
        # A tracker's report is answered with 202 or 204, and a query with 200.
        has_queried = any(part.is_posted and part.version.status == 200 for part in counted)
        return cls(parts, len(parts) == len(rendering.parts), scripts_write_dates and has_queried)


def affordable(parts: Iterable[Resource]) -> list[Resource]:
    """Data first, since that is where dates are."""
    return sorted(parts, key=lambda part: not part.is_data)[:_MOST_PARTS]
