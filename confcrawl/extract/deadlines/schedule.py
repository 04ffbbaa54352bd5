"""The best whole schedule of one track, and each deadline's probability over the likely schedules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.estimates import Estimate
from confcrawl.extract.deadlines.options import DeadlineOption, deadline_options
from confcrawl.extract.deadlines.rounds import papers_decision, round_decision
from confcrawl.extract.deadlines.tracks import other_track_of
from confcrawl.extract.linear_model import Verdict, Weights
from confcrawl.model.schedule import DEADLINES, SUBMISSIONS, Field

WORTH_A_LOOK = 0.25  # a near miss with this probability is kept, for a person to review

_MOST_SCHEDULES = 4
_UNLIKELY = 0.02


class ChosenRound(NamedTuple):
    name: str
    paper: DeadlineOption | None
    verdict: Verdict[DeadlineOption]  # on its other deadlines

    @property
    def deadlines(self) -> list[DeadlineOption]:
        found = [*self.verdict.with_near_misses(WORTH_A_LOOK), *filter(None, [self.paper])]
        return sorted(found, key=lambda deadline: DEADLINES.index(Field(deadline.step)))


@dataclass(frozen=True)
class ChosenSchedule:
    options: Mapping[str, Sequence[DeadlineOption]]
    papers: Verdict[DeadlineOption]
    rounds: Sequence[ChosenRound]
    shares: Mapping[tuple[str, date], float]  # by step and day
    extensions: Sequence[Candidate]  # submissions that are called extended, except other tracks'


def choose_schedule(estimates: Sequence[Estimate], paper_to_come: bool, weights: Weights) -> ChosenSchedule:
    options = deadline_options(estimates, paper_to_come)
    papers = papers_decision(options[Field.PAPER], weights).weigh(weights)
    taken = papers.with_near_misses(WORTH_A_LOOK)
    likely = {choice.options: share for choice, share in papers.odds[:_MOST_SCHEDULES] if share > _UNLIKELY}
    schedules = {each: list(_rounds(each, options, weights)) for each in {taken, *likely}}

    shares: dict[tuple[str, date], float] = defaultdict(float)
    for each, share in likely.items():
        given: dict[tuple[str, date], float] = defaultdict(float)
        for verdict in (round_.verdict for round_ in schedules[each]):
            for option in verdict.decision.options:
                given[option.step, option.day] = max(given[option.step, option.day], verdict.share(option))
        for key, chance in given.items():
            shares[key] += chance * share / sum(likely.values())
    shares |= {(paper.step, paper.day): papers.share(paper) for paper in papers.decision.options}
    extensions = [
        candidate
        for each in estimates
        if (candidate := each.candidate).keyword in SUBMISSIONS and "step.says_extended" in candidate.setting
        if not (
            candidate.is_replaced or other_track_of(each.row.block) or candidate.statement.is_sorted_by_cell
        )
    ]
    return ChosenSchedule(options, papers, schedules[taken], shares, extensions)


def _rounds(
    papers: Sequence[DeadlineOption], options: Mapping[str, Sequence[DeadlineOption]], weights: Weights
) -> Iterator[ChosenRound]:
    names = [paper.round_names[-1] if paper.round_names else "" for paper in papers]
    if len(papers) > 1 and len({*filter(None, names)}) < len(papers):
        numbers = [str(n) for n in range(1, len(papers) + 1)]
        filled = [name or number for name, number in zip(names, numbers, strict=True)]
        names = filled if len({*filled}) == len(papers) else numbers
    for name, paper in zip_longest(names or [""], papers):  # with no paper deadline, there is one round
        yield ChosenRound(name, paper, round_decision(paper, papers, options, weights).weigh(weights))
