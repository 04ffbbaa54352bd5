"""Which paper deadlines are rounds, and which of the other deadlines belong to each.

Rounds are recognised mainly by their pattern, named or not: the same steps again, with later dates.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import product

from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.options import DeadlineOption
from confcrawl.extract.linear_model import Decision, Features, Weights, best_first, named
from confcrawl.model.schedule import DEADLINES, SUBMISSIONS, Field, can_precede
from confcrawl.text import terms

_MOST_PAPERS = 24
_MOST_OPTIONS = 3  # for each other step of a round
_CLOSE, _APART = 21, 25  # days between two paper deadlines
_REVISING = timedelta(days=30)  # revisions may be due shortly before the first final versions
_FIRST_NAMES, _SECOND_NAMES = {"1", "early"}, {"2"}
_USUAL_GAPS = {  # in days
    (Field.ABSTRACT, Field.PAPER): range(30),
    (Field.PAPER, Field.NOTIFICATION): range(5, 151),
    (Field.NOTIFICATION, Field.CAMERA_READY): range(4, 135),
    (Field.PAPER, Field.CAMERA_READY): range(14, 240),
}


def papers_decision(papers: Sequence[DeadlineOption], weights: Weights) -> Decision[DeadlineOption]:
    """Decide which paper deadlines to keep. Each one that is kept is a round."""
    by_day = sorted(best_first(papers, weights)[:_MOST_PAPERS], key=lambda paper: paper.day)
    return Decision.any_number(by_day, _as_rounds, weights)


def _as_rounds(earlier: DeadlineOption, later: DeadlineOption) -> Features:
    if earlier.is_superseded or later.is_superseded:
        return named("rounds", another=True)
    gap, (first, second) = (later.day - earlier.day).days, (earlier.round_names, later.round_names)
    are_named = bool(first and second) and first[-1] != second[-1]
    decisions = [_decision_on(earlier), _decision_on(later)]
    has_own_decisions = all(decisions) and decisions[0] != decisions[1]
    pairs = [(a.candidate, b.candidate) for a, b in product(earlier.proofs, later.proofs)]
    on_one_page = [(a, b) for a, b in pairs if a.page == b.page]
    is_repeated = gap >= _APART and any(_naming(a) == _naming(b) for a, b in on_one_page)
    one_label = earlier.candidate.statement is later.candidate.statement
    step = int(second[-1]) - int(first[-1]) if are_named and (first[-1] + second[-1]).isdecimal() else 0
    return named(
        "rounds",
        another=True,
        named_differently=are_named,
        numbered_in_turn=step == 1,
        numbered_backwards=step < 0,
        only_the_second_is_named=not first and not _SECOND_NAMES.isdisjoint(second),
        only_the_first_is_named=not second and not _FIRST_NAMES.isdisjoint(first),
        one_label=one_label and not are_named,
        same_steps_again=is_repeated and has_own_decisions and not (are_named or one_label),
        own_decisions=has_own_decisions,
        same_page=bool(on_one_page),
        close=gap < _CLOSE,
        # A round adds to the score only as far as it is itself certain.
        doubt=2 - earlier.chance - later.chance,
    )


def _naming(candidate: Candidate) -> tuple[object, ...]:
    """Return its label and headings without numbers. These are equal across rounds, but not tracks."""
    over = [word for word in terms(" ".join(candidate.statement.headings)) if word.isalpha()]
    return candidate.wording.words, candidate.wording.small_print, over


def _decision_on(paper: DeadlineOption) -> date | None:
    rows = (candidate for each in paper.proofs for candidate in each.cycle.candidates)
    return min((c.day for c in rows if c.keyword == Field.NOTIFICATION and c.day > paper.day), default=None)


def round_decision(
    paper: DeadlineOption | None,
    papers: Sequence[DeadlineOption],
    options: Mapping[str, Sequence[DeadlineOption]],
    weights: Weights,
) -> Decision[DeadlineOption]:
    """The other deadlines of that paper's round. `papers` are those of all the rounds."""
    steps = (step for step in DEADLINES if step != Field.PAPER)
    return Decision.one_of_each(
        [in_round(options[s], paper, papers, weights) for s in steps], _order, _is_for_revisions
    )


def in_round(
    options: Sequence[DeadlineOption],
    paper: DeadlineOption | None,
    papers: Sequence[DeadlineOption],
    weights: Weights,
) -> list[DeadlineOption]:
    """Return the best few options, each with features for whether it belongs to that round."""
    options = [
        replace(o, features=o.features | (_with_paper(o, paper, papers) if paper else _without_paper(o)))
        for o in options
    ]
    return best_first(options, weights)[:_MOST_OPTIONS]


def _without_paper(option: DeadlineOption) -> Features:
    """Where there is no call, a sentence that promises a decision is about grants or the like."""
    is_told = all(each.candidate.statement.is_told for each in option.proofs)
    return named(
        "together",
        told_without_a_paper=is_told and option.step in DEADLINES,
        list_has_another_paper=all(option.papers_beside),
    )


def _with_paper(option: DeadlineOption, paper: DeadlineOption, papers: Sequence[DeadlineOption]) -> Features:
    others = [other for other in papers if other is not paper]
    in_cycle = bool(option.cycles & paper.cycles)
    in_other_cycle = any(option.cycles & other.cycles for other in others)
    names = {name for each in option.proofs for name in each.candidate.context.rounds}
    is_named = bool(others) and bool(paper.round_names) and paper.round_names[-1] in names
    is_claimed = any(other.round_names and other.round_names[-1] in names for other in others)
    if option.step in (*SUBMISSIONS, "opening"):
        has_nearer = any(option.day <= other.day < paper.day for other in others)
    else:
        has_nearer = any(paper.day < other.day < option.day for other in others)
    # A list with a paper deadline that lost is another track's, or out of date.
    days = {each.day for each in papers} | {e.candidate.day for each in papers for e in each.extends}
    pair = (option, paper) if option.step in (Field.ABSTRACT, "opening") else (paper, option)
    has_own_row = any(
        a.row is not b.row
        and a.cycle is b.cycle
        and b.candidate.keyword == Field.PAPER
        and not a.candidate.statement.is_told
        for a, b in product(option.proofs, paper.proofs)
    )
    named_steps = option.candidate.wording.also_named | option.candidate.wording.named_in_small_print
    is_on_abstracts = option.step == Field.NOTIFICATION and named_steps & {*SUBMISSIONS} == {Field.ABSTRACT}
    return _order(*pair) | named(
        "together",
        same_block_as_paper=in_cycle,
        list_has_another_paper=not in_cycle
        and all(own and own.isdisjoint(days) for own in option.papers_beside),
        same_round_name=is_named,
        other_round=not is_named and (is_claimed or (in_other_cycle and not in_cycle)),
        nearer_round=has_nearer and not is_named and (not in_cycle or in_other_cycle),
        decision_on_abstracts=is_on_abstracts and paper.candidate.keyword == Field.PAPER,
        same_date_as_paper=option.day == paper.day and not has_own_row,
    )


def _is_for_revisions(winner: DeadlineOption, other: DeadlineOption) -> bool:
    """A second decision or final version, for revised papers, does not compete with the first."""
    rows = (row for cycle in winner.cycles & other.cycles for row in cycle.candidates)
    is_revised = any(
        row.keyword == "revision" and winner.day - _REVISING < row.day < other.day for row in rows
    )
    return winner is other or (winner.step == other.step and winner.day < other.day and is_revised)


def _order(earlier: DeadlineOption, later: DeadlineOption) -> Features:
    if earlier.step not in DEADLINES or later.step not in DEADLINES:
        return {}
    first, second = Field(earlier.step), Field(later.step)
    is_possible, usual = can_precede(first, earlier.day, second, later.day), _USUAL_GAPS.get((first, second))
    is_odd = usual is not None and (later.day - earlier.day).days not in usual
    return named("together", odd_gap=is_possible and is_odd, impossible_order=not is_possible)
