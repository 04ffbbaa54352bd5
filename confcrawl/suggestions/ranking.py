"""Ranking the directory's series for a draft."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from confcrawl.model.draft import Draft, SeriesProfile
from confcrawl.model.ranks import ranks_in_tags
from confcrawl.suggestions.citations import CitedVenues
from confcrawl.suggestions.leads import Lead, leads_among
from confcrawl.suggestions.subjects import Subjects, shared_phrases

# What each kind of evidence adds at most.
_CITED, _SUBJECT, _FIELD, _RANK = 1.0, 0.4, 0.2, 0.25
_REPEAT = 0.8  # what is left of a score for each better fit in the same field
_MOST_REPEATS = 3
_SURE_CITATIONS = 4  # with fewer, even the most cited venue says little
_NEAR = 0.25  # a subject's nearness that is good, however near the nearest is
_LEAST_NEARNESS = 0.03
_GRADES = {"A*": 1.0, "A": 0.8, "B": 0.4}


class Fit(NamedTuple):
    profile: SeriesProfile
    score: float
    citations: int
    is_near: bool  # in subject
    tag: str  # one that it shares with the venues that the draft cites or is nearest to

    def reason(self, draft: Draft) -> str:
        times = {1: "once", 2: "twice"}.get(self.citations, f"{self.citations} times")
        reasons = [f"you cite it {times}"] * bool(self.citations)
        if phrases := shared_phrases(draft, self.profile.phrases):
            reasons.append(f"its call lists {', '.join(phrases[:3])}")
        elif self.is_near:
            known = "call" if self.profile.phrases or self.profile.topics else "name"
            reasons.append(f"its {known} is near your subject")
        return "; ".join(reasons) or f"it has the tag {self.tag}, as the best fits do"


class Ranking:
    """It takes a moment to make, and can then rank for any number of drafts."""

    def __init__(self, profiles: Sequence[SeriesProfile]) -> None:
        self._profiles, self._venues, self._subjects = profiles, CitedVenues(profiles), Subjects(profiles)
        self._tags = [[tag for tag in each.tags if not ranks_in_tags([tag])] for each in profiles]
        self._grades = np.array(
            [np.mean([_GRADES.get(g, 0) for g in each.ranks.values()] or [0]) for each in profiles]
        )

    def rank(self, draft: Draft) -> tuple[list[Fit], list[Lead]]:
        """Return the series that there is a reason to suggest, best first, and the unknown venues."""
        cited = [self._venues.series_in(each.venue) for each in draft.references]
        leads = leads_among(
            each.venue for each, found in zip(draft.references, cited, strict=True) if not found
        )
        leads = [lead for lead in leads if not self._venues.series_in(lead.name)]  # a known one's workshop
        if not self._profiles:
            return [], leads
        nearness = self._subjects.nearness(draft)
        subject = nearness / max(nearness.max(), _NEAR / 2)
        citations = self._citations([found for found in cited if len(found) == 1], subject)
        fields, tags = self._fields(citations, subject)
        # Of namesakes, the one that is cited is the one in the draft's field.
        citations = self._citations(list(filter(None, cited)), subject + fields)
        counted = np.log1p(citations) / np.log1p(max(citations.max(), _SURE_CITATIONS))
        scores = _CITED * counted + _SUBJECT * subject + (_FIELD + _RANK * self._grades) * fields
        scores = _spread(scores, tags)
        is_near = (
            (nearness >= _LEAST_NEARNESS) & (subject >= 0.5) & ((fields >= 0.25) | (np.array(tags) == ""))
        )
        fits = [
            Fit(self._profiles[n], round(float(scores[n]), 3), int(citations[n]), bool(is_near[n]), tags[n])
            for n in np.argsort(-scores, kind="stable")
            if citations[n] or is_near[n] or fields[n] >= 0.6
        ]
        return fits, leads

    def _citations(self, cited: Sequence[set[int]], likelihood: NDArray[np.float64]) -> NDArray[np.intp]:
        chosen = [max(sorted(found), key=lambda n: likelihood[n]) for found in cited]
        return np.bincount(np.array(chosen, np.intp), minlength=len(self._profiles))

    def _fields(
        self, citations: NDArray[np.intp], subject: NDArray[np.float64]
    ) -> tuple[NDArray[np.float64], list[str]]:
        """A directory's tags are its fields. Each counts by the evidence for the series that have it."""
        evidence = citations / max(citations.sum(), 2 * _SURE_CITATIONS) + subject**3 / max(
            (subject**3).sum(), 1
        )
        weights: dict[str, float] = defaultdict(float)
        sizes = Counter(tag for tags in self._tags for tag in tags)
        for n in np.flatnonzero(evidence):
            for tag in self._tags[n]:
                weights[tag] += evidence[n] * (
                    1 - sizes[tag] / len(self._tags)
                )  # one that all have says nothing
        best = [max(tags, key=weights.__getitem__, default="") for tags in self._tags]
        return np.array([weights[tag] for tag in best]) / max([*weights.values(), 0.2]), best


def _spread(scores: NDArray[np.float64], fields: Sequence[str]) -> NDArray[np.float64]:
    """A paper between two fields should hear of both, and not only of ten venues in the nearer one."""
    spread, better = scores.copy(), Counter[str]()
    for n in np.argsort(-scores, kind="stable"):
        spread[n] *= _REPEAT ** min(better[fields[n]], _MOST_REPEATS)
        better[fields[n]] += 1
    return spread
