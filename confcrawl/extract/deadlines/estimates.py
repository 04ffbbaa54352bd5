"""The first model: the probability of a candidate's step, and that it is main-track and this edition's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from confcrawl.extract.deadlines.blocks import CandidateBlock, Cycle, find_blocks
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.steps import step_features
from confcrawl.extract.deadlines.tracks import track_features
from confcrawl.extract.linear_model import Features, Weights, log_odds, probability, score, shares
from confcrawl.model.schedule import Field

_MOST_PAPERS = 40
_NEGLIGIBLE = 0.01
_SHARPNESS = 2  # pushes a date towards being one step or the other, and not half of each


@dataclass(frozen=True, eq=False)
class CandidateRow:
    """A candidate in its block, with all the features that the first model weighs."""

    candidate: Candidate
    block: CandidateBlock
    steps: Mapping[str, Features]
    track: Features  # the block's


class Estimate(NamedTuple):
    row: CandidateRow
    steps: Mapping[str, float]  # each one's probability; the rest is that it is none of them
    main: float
    current: float

    @property
    def candidate(self) -> Candidate:
        return self.row.candidate

    @property
    def cycle(self) -> Cycle:
        return self.row.block.cycle

    @property
    def round_names(self) -> Sequence[str]:
        return self.cycle.names or self.candidate.context.rounds

    def of(self, step: str) -> float:
        """The probability that it is that step of this edition's main track, or was until it moved."""
        return self.steps.get(step, 0.0) * self.main * self.current


def rows_of(candidates: Sequence[Candidate], event_start: date | None) -> list[CandidateRow]:
    rows = {
        candidate: CandidateRow(candidate, block, step_features(candidate, block.cycle, event_start), track)
        for block, track in track_features(find_blocks(candidates)).items()
        for candidate in block.candidates
    }
    return [rows[candidate] for candidate in candidates]


def estimate(rows: Sequence[CandidateRow], weights: Weights) -> list[Estimate]:
    tracks = {row.block: row.track for row in rows}
    main = {block: probability(score(features, weights)) for block, features in tracks.items()}
    estimates = []
    for row in rows:
        _, *chances = shares([0.0, *(score(features, weights) for features in row.steps.values())])
        current = probability(score(row.candidate.age, weights))
        estimates.append(Estimate(row, dict(zip(row.steps, chances, strict=True)), main[row.block], current))
    return estimates


def abstracts_as_papers(estimates: Sequence[Estimate]) -> list[Estimate]:
    """An event that selects on abstracts alone has that deadline as its paper deadline.

    So an abstract's probability moves to the paper step, unless a paper deadline goes with it.
    """
    standing = (each for each in estimates if not each.candidate.is_replaced)
    papers = sorted(standing, key=lambda each: -each.of(Field.PAPER))[:_MOST_PAPERS]

    def has_paper(abstract: Estimate) -> float:
        day, rows = abstract.candidate.day, abstract.cycle.candidates
        last = max([day, *(row.day for row in rows if row.keyword == Field.ABSTRACT)])
        decided = max(
            (r.day for r in rows if r.keyword == Field.NOTIFICATION and r.day > day), default=date.max
        )
        return max(
            (
                paper.of(Field.PAPER)
                for paper in papers
                if paper is not abstract and paper.candidate.day < decided
                # Elsewhere, "submit by" that same day is about the abstracts too.
                if paper.candidate.day != last or _is_listed_with(paper, abstract)
            ),
            default=0.0,
        )

    def moved(each: Estimate) -> Estimate:
        abstract, paper = each.steps[Field.ABSTRACT], each.steps[Field.PAPER]
        if abstract < _NEGLIGIBLE:
            return each
        stays = probability(_SHARPNESS * log_odds(has_paper(each)))
        steps = {Field.ABSTRACT.value: abstract * stays, Field.PAPER.value: paper + abstract * (1 - stays)}
        return each._replace(steps={**each.steps, **steps})

    return list(map(moved, estimates))


def _is_listed_with(paper: Estimate, abstract: Estimate) -> bool:
    is_told = paper.candidate.statement.is_prose or abstract.candidate.statement.is_prose
    return paper.cycle is abstract.cycle and not is_told
