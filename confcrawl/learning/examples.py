"""What a labelled site teaches each of the models."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from confcrawl.extract.deadlines.estimates import CandidateRow, estimate
from confcrawl.extract.deadlines.options import DeadlineOption, deadline_options
from confcrawl.extract.deadlines.rounds import papers_decision, round_decision
from confcrawl.extract.linear_model import Choice, Decision, Weights
from confcrawl.extract.resolve import Pick
from confcrawl.learning.fitting import Example, Question, yes_or_no
from confcrawl.learning.truth import Truth
from confcrawl.model.schedule import DEADLINES, Field

_MOST_RIVALS = 25
_COINCIDENCE = 0.2  # of the chance of the likeliest mention


class Sample(NamedTuple):
    """A site's candidates for deadlines, with its label. It may be made up."""

    rows: Sequence[CandidateRow]
    event_start: date | None
    paper_to_come: bool
    truth: Truth


def row_examples(sample: Sample, start: Weights) -> Iterator[Example]:
    """For the first model: whether each candidate gives one of the labelled deadlines."""
    rows, *_, truth = sample
    steps = [step.value for step in DEADLINES if step in truth.stated]
    estimates, surest = estimate(rows, start), defaultdict[tuple[str, date], float](float)
    for each in estimates:
        for step in steps:
            key = step, each.candidate.day
            surest[key] = max(surest[key], each.of(step))
    # A table of fifty workshops is one site's way of writing, and must not outvote fifty sites.
    rivals = sum(row.candidate.keyword in DEADLINES for row in rows)
    for each in estimates if steps else ():
        row, candidate, day = each.row, each.candidate, str(each.candidate.day)
        stated = [step for step in steps if day in truth.stated[step]]
        if (
            Field.PAPER in stated
            and candidate.keyword == Field.ABSTRACT
            and not truth.stated.get(Field.ABSTRACT)
        ):
            stated.append(Field.ABSTRACT)  # an event that takes only abstracts
        # A poster's deadline or a news item may merely fall on the right day.
        given = [step for step in stated if each.of(step) >= _COINCIDENCE * surest[step, candidate.day]]
        is_unclear = (
            candidate.is_replaced or day in truth.superseded or any(truth.accepts(s, day) for s in steps)
        )
        if given or not is_unclear:
            weight = 1 if given else min(_MOST_RIVALS / max(rivals, 1), 1)
            which = Question(
                [[], *([part] for part in row.steps.values())],
                [False, *(s in (given or steps) for s in row.steps)],
            )
            yield Example([which, yes_or_no(row.track), yes_or_no(candidate.age)], bool(given), weight)


def schedule_examples(sample: Sample, weights: Weights) -> Iterator[Example]:
    """For the second: which paper deadlines are the rounds and, given those, what belongs to each."""
    if Field.PAPER not in (truth := sample.truth).stated:
        return
    options = deadline_options(estimate(sample.rows, weights), sample.paper_to_come)
    decision = papers_decision(options[Field.PAPER], weights)
    wanted = {Field.PAPER.value: truth.stated[Field.PAPER]}
    yield from _example(decision, wanted, truth)
    papers = min(decision.weigh(weights).odds, key=lambda entry: _errors(entry[0], wanted, truth))[0].options
    for paper in papers or [None]:
        if (round_ := _round_of(paper, truth)) is not None:
            steps = [step.value for step in DEADLINES if step != Field.PAPER and step in truth.stated]
            wanted = {step: [round_[step]] if step in round_ else [] for step in steps}
            yield from _example(round_decision(paper, papers, options, weights), wanted, truth)


def _round_of(paper: DeadlineOption | None, truth: Truth) -> Mapping[str, str] | None:
    if len(truth.rounds) < 2:
        return truth.rounds[0] if truth.rounds else {}
    return next((each for each in truth.rounds if paper and each.get(Field.PAPER) == str(paper.day)), None)


def decision_examples(decision: Decision[Any], truth: Truth) -> Iterator[Example]:
    """For the event's days, the place, and the paper deadline's zone and time."""
    keys = {key for option in decision.options for key in option.answers}
    if keys <= truth.stated.keys():
        yield from _example(decision, {key: truth.stated[key] for key in keys}, truth)


def confidence_examples(picks: Sequence[Pick], truth: Truth) -> Iterator[Example]:
    for option, _, doubts in picks:
        if doubts and option.answers.keys() <= truth.stated.keys():
            is_right = all(truth.accepts(key, answer) for key, answer in option.answers.items())
            yield Example([yes_or_no(doubts)], holds=is_right)


def _example(decision: Decision[Any], wanted: Mapping[str, Sequence[str]], truth: Truth) -> Iterator[Example]:
    """Where no choice is wholly right, the least wrong ones are to be preferred."""
    errors = [_errors(choice, wanted, truth) for choice in decision.choices]
    if (least := min(errors)) < max(errors):
        yield Example([Question([c.parts for c in decision.choices], [each == least for each in errors])])


def _errors(choice: Choice[Any], wanted: Mapping[str, Sequence[str]], truth: Truth) -> float:
    """Answers that are wrong, missing or too many."""
    errors = 0.0
    for key, stated in wanted.items():
        given = [option.answers[key] for option in choice.options if key in option.answers]
        right = sum(truth.accepts(key, answer, stated) for answer in given)
        errors += len(given) - right + (abs(len(stated) - right) if stated else 0)
        # Of two fair readings, one is to be preferred: or else each would keep the other unsure.
        errors += (
            sum(answer in truth.also_ok.get(key, ()) and answer not in stated for answer in given)
            / 4
            * bool(stated)
        )
    return errors
