"""The confidence model: the probability that a chosen date is right, from features of its reading.

It is fitted on the mistakes that the other models make on sites which they have not seen.
"""

from confcrawl.extract.deadlines.options import EXTENSION, DeadlineOption
from confcrawl.extract.deadlines.schedule import ChosenSchedule
from confcrawl.extract.linear_model import Features, Weights, log_odds, named, probability, score
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.schedule import SUBMISSIONS, Field


def confidence(doubts: Features, weights: Weights) -> float:
    return probability(score(doubts, weights))


def deadline_doubts(deadline: DeadlineOption, schedule: ChosenSchedule, site: EditionPages) -> Features:
    proof, step = deadline.proofs[0], deadline.step
    taken = {(each.step, each.day) for round_ in schedule.rounds for each in round_.deadlines}
    # A later date that is called an extension may extend this one, however low the model scored it.
    is_outrun = step in SUBMISSIONS and any(
        (extension.day - deadline.day).days in EXTENSION and extension.day not in {day for _, day in taken}
        for extension in schedule.extensions
    )
    rows = proof.cycle.candidates
    return basic_doubts(schedule.shares.get((step, deadline.day), 0), site) | named(
        "confidence",
        unexplained_extension=is_outrun,
        unexplained_row=any(not row.keyword for row in rows),
        relabelled=deadline.candidate.keyword != step,
        apart_from_its_paper=step != Field.PAPER and "together.same_block_as_paper" not in deadline.features,
        in_prose=all(each.candidate.statement.is_told for each in deadline.proofs),
    )


def further_doubts(deadline: DeadlineOption, share: float, site: EditionPages) -> Features:
    is_told = all(each.candidate.statement.is_told for each in deadline.proofs)
    return basic_doubts(share, site) | named("confidence", in_prose=is_told)


def basic_doubts(share: float, site: EditionPages) -> Features:
    return named(
        "confidence",
        share=log_odds(share),
        other_language=bool(site.vocabulary.languages),
        unknown_language=site.is_in_unknown_language,
    )
