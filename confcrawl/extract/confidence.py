"""The last, small model: the chance that a chosen date is right, from what its reading left in doubt.

It is fitted on the mistakes that the other models make on sites which they have not seen.
"""

from confcrawl.extract.deadlines.options import CREDIBLE, EXTENSION_DAYS, Deadline
from confcrawl.extract.deadlines.schedule import ChosenSchedule
from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.linear_model import Features, Verdict, Weights, log_odds, named, probability, score
from confcrawl.extract.subject.site import Site
from confcrawl.model.schedule import SUBMISSIONS, Field


def confidence(doubts: Features, weights: Weights) -> float:
    return probability(score(doubts, weights))


def deadline_doubts(deadline: Deadline, schedule: ChosenSchedule, site: Site) -> Features:
    proof, step = deadline.proofs[0], deadline.step
    taken = {(each.step, each.day) for round_ in schedule.rounds for each in round_.deadlines}
    rivals = [
        other.chance
        for other in schedule.options[step]
        if (step, other.day) not in taken and not (other.is_superseded or other.has("outdated_document"))
    ]
    # However little the model made of it, a later date that is called an extension may be this one's.
    is_outrun = step in SUBMISSIONS and any(
        0 < (extension.day - deadline.day).days < EXTENSION_DAYS
        and extension.day not in {day for _, day in taken}
        for extension in schedule.extensions
    )
    rows = proof.row.block.cycle.candidates
    return _doubts(schedule.shares.get((step, deadline.day), 0), site) | named(
        "confidence",
        unexplained_rival=max([0, *(chance for chance in rivals if chance > CREDIBLE)]),
        unexplained_extension=is_outrun,
        unexplained_row=any(not row.keyword for row in rows),
        relabelled=deadline.candidate.keyword != step,
        stands_alone=not deadline.has("list_has_other_deadlines") and len(deadline.proofs) == 1,
        apart_from_its_paper=step != Field.PAPER and "together.same_block_as_paper" not in deadline.features,
        silent_extension=all(each.row.candidate.is_silent_extension for each in deadline.proofs),
        in_prose=all(each.row.candidate.statement.is_told for each in deadline.proofs),
        several_rounds=len(schedule.rounds) > 1,
    )


def event_doubts(days: EventDays, verdict: Verdict[EventDays], site: Site) -> Features:
    return _doubts(verdict.share(days), site) | named(
        "confidence", workshops_days=site.subject.is_workshop, one_day=days.start == days.last
    )


def _doubts(share: float, site: Site) -> Features:
    return named("confidence", share=log_odds(share), other_language=bool(site.vocabulary.languages))
