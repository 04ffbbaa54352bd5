"""Where each series has kept its dates."""

from collections import defaultdict
from collections.abc import Iterable

from confcrawl.model.edition import Edition
from confcrawl.model.evidence_paths import PastEvidence


class EvidenceBySeries:
    def __init__(self, walks: Iterable[PastEvidence] = ()) -> None:
        self._by_series: dict[str, list[PastEvidence]] = defaultdict(list)
        for past in walks:
            self._by_series[past.series].append(past)

    def previous(self, edition: Edition) -> PastEvidence | None:
        """Of the series' last edition before this one that has any."""
        year = edition.year or 0
        earlier = (past for past in self._by_series.get(edition.series, ()) if past.year < year)
        return max(earlier, key=lambda past: past.year, default=None)
