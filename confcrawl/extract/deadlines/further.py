"""The main track's further steps, such as the rebuttal: at most one day for each in a round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from confcrawl.extract.deadlines.candidates import OTHER_STEPS
from confcrawl.extract.deadlines.estimates import Estimate
from confcrawl.extract.deadlines.options import DeadlineOption, deadline_options
from confcrawl.extract.deadlines.rounds import in_round
from confcrawl.extract.deadlines.schedule import ChosenSchedule
from confcrawl.extract.linear_model import Decision, Weights
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.schedule import (
    ARTIFACT,
    EARLY_REGISTRATION,
    MAIN_TRACK,
    REBUTTAL,
    REBUTTAL_START,
    Field,
    OtherDate,
    Round,
)


class FurtherStep(NamedTuple):
    round_name: str
    deadline: DeadlineOption
    share: float
    first_day: date | None  # of a rebuttal that is given as a period


def further_steps(
    estimates: Sequence[Estimate], chosen: ChosenSchedule, vocabulary: Vocabulary, weights: Weights
) -> Iterator[FurtherStep]:
    papers = [round_.paper for round_ in chosen.rounds if round_.paper]
    narrowed = [_narrowed(each, vocabulary) for each in estimates if each.candidate.keyword in OTHER_STEPS]
    others = [each for each in estimates if each.candidate.keyword not in OTHER_STEPS]
    steps = (*OTHER_STEPS, REBUTTAL_START, EARLY_REGISTRATION)
    by_step = deadline_options([*narrowed, *others], True, steps)
    for round_ in chosen.rounds:
        taken = set()
        for step, options in reversed(by_step.items()):
            if options:
                decision = Decision.at_most_one(in_round(options, round_.paper, papers, weights))
                verdict = decision.weigh(weights)
                for best in verdict.best:
                    taken.add(step)
                    first = _first_day(best) if step == REBUTTAL and REBUTTAL_START not in taken else None
                    yield FurtherStep(round_.name, best, verdict.share(best), first)


def _narrowed(estimate: Estimate, vocabulary: Vocabulary) -> Estimate:
    """Refine a rebuttal or a registration by its label: the start of one, or an early registration."""
    candidate, wording = estimate.candidate, estimate.candidate.wording
    keyword, words = candidate.keyword, [*wording.words, *wording.small_print]
    is_a_start = "opening" in wording.also_named and not candidate.mark.last
    if keyword == REBUTTAL and is_a_start:
        step = REBUTTAL_START
    elif keyword == "registration" and is_a_start:
        step = ""
    elif keyword == "registration" and vocabulary.early.found(words):
        step = EARLY_REGISTRATION
    else:
        return estimate
    return estimate._replace(steps={**estimate.steps, keyword: 0.0, step: estimate.steps[keyword]})


def _first_day(deadline: DeadlineOption) -> date | None:
    first, last = deadline.mark.first, deadline.day
    if not (first and deadline.mark.last):
        return None
    return first.in_year(last.year - ((first.month, first.day) > (last.month, last.day)))


def artifact_steps(others: Sequence[OtherDate], rounds: Sequence[Round]) -> Iterator[OtherDate]:
    """The artifact track's submission is a step of the round whose papers it follows."""
    due = [other for other in others if (other.track, other.step) == (ARTIFACT, Field.PAPER)]
    for round_, following in zip(rounds, [*rounds[1:], None], strict=False):
        decided = round_.deadlines.get(Field.NOTIFICATION)
        begins = decided.day if decided and rounds[1:] else round_.due
        ends = following and following.deadlines.get(Field.NOTIFICATION)
        for other in [o for o in due if begins <= o.value.day < (ends.day if ends else date.max)][:1]:
            yield replace(other, track=MAIN_TRACK, round_name=round_.name, step=ARTIFACT)
