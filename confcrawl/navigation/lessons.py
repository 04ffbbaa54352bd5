"""What earlier walks teach: which words have led to dates, and where each series has kept them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from confcrawl.base.urls import site_of
from confcrawl.model.edition import Edition
from confcrawl.model.walk import FollowedLink, PastWalk

_CERTAIN = 20.0  # a keyword score over this is taken as the chance that its link is fruitful
_LEAST_SUPPORT = 3  # series, and hosts
_SMOOTHING = 5.0  # imagined sites on which the keywords were just right
_BOUND = 4.0  # a little over what makes a link worth a visit


class _Vote(NamedTuple):
    series: str
    host: str
    surprise: float  # how much more fruitful than the keywords foretold, from -1 to 1


class Lessons:
    def __init__(self, walks: Iterable[PastWalk] = ()) -> None:
        votes: dict[str, list[_Vote]] = defaultdict(list)
        self._by_series: dict[str, list[PastWalk]] = defaultdict(list)
        for past in walks:
            self._by_series[past.series].append(past)
            host = site_of(past.walk.root)
            for term, surprise in _surprises(past.walk.links).items():
                votes[term].append(_Vote(past.series, host, surprise))
        self._weights = {term: weight for term, cast in votes.items() if (weight := _weight(cast))}

    def adjustment(self, terms: Iterable[str]) -> float:
        """To a link's keyword score. Words come together, so only the best and the worst count."""
        weights = [0.0, *(self._weights.get(term, 0.0) for term in terms)]
        return max(weights) + min(weights)

    def previous_walk(self, edition: Edition) -> PastWalk | None:
        """Of the series' last edition before this one that has any."""
        year = edition.year or 0
        earlier = (past for past in self._by_series.get(edition.series, ()) if past.year < year)
        return max(earlier, key=lambda past: past.year, default=None)


def _surprises(links: Iterable[FollowedLink]) -> dict[str, float]:
    """Measured against the keywords, so that "for" earns nothing by standing in "call for papers"."""
    by_term: dict[str, list[float]] = defaultdict(list)
    for link in links:
        foretold = min(max(link.score / _CERTAIN, 0.0), 1.0)
        for term in link.terms:
            by_term[term].append(link.is_fruitful - foretold)
    return {term: fmean(surprises) for term, surprises in by_term.items()}


def _weight(votes: Sequence[_Vote]) -> float:
    """The editions of one series share one vote, and so do those on one host."""
    in_series, on_host = Counter(vote.series for vote in votes), Counter(vote.host for vote in votes)
    if min(len(in_series), len(on_host)) < _LEAST_SUPPORT:
        return 0.0
    shares = [1 / max(in_series[vote.series], on_host[vote.host]) for vote in votes]
    surprise = math.fsum(share * vote.surprise for share, vote in zip(shares, votes, strict=True))
    return min(max(_CERTAIN * surprise / (math.fsum(shares) + _SMOOTHING), -_BOUND), _BOUND)
