"""The evidence for each step that a candidate may be: its words, and its place among its neighbours."""

from collections.abc import Sequence
from datetime import date

from confcrawl.extract.deadlines.blocks import Cycle
from confcrawl.extract.deadlines.candidates import OTHER_STEPS, Candidate
from confcrawl.extract.labels.scores import STRONG
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.subject.words import in_section, word_features
from confcrawl.model.schedule import DEADLINES, MAIN_TRACK, Field, can_precede

ABSTRACT, PAPER, NOTIFICATION, CAMERA_READY = DEADLINES

_CERTAINLY_CAMERA_READY = 300  # a label's score
_SOON = 22  # days from an abstract to its paper


def step_features(candidate: Candidate, cycle: Cycle, event_start: date | None) -> dict[str, Features]:
    """Return the features for each step. The option "none of them" has no features, and so scores 0."""
    wording, keyword = candidate.wording, candidate.keyword
    others = [
        c
        for c in cycle.candidates
        if (c.statement, c.keyword) != (candidate.statement, keyword) and not c.is_replaced
        if "step.news" not in c.setting
    ]
    steps = {c.keyword for c in others if c.keyword in DEADLINES}
    shared = candidate.setting | named(
        "step",
        unlisted_words=wording.unlisted,
        deadline_for_something_else=wording.is_for_something_else,
        list_has_other_deadlines=min(len(steps - {keyword}), 2) / 2,
    )
    # These have a weight of their own for each step.
    own = {"candidate": 1.0, f"keyword_{keyword or 'none'}": 1.0} | _place(candidate, others, event_start)
    own |= word_features("label", [wording.words]) | word_features("beside", [wording.small_print])
    is_due = "step.says_due" in candidate.setting
    has_clearer = any(_is_clearer(other, candidate) for other in others)

    def named_as(step: str) -> Features:
        fits = step in DEADLINES and _fits(Field(step), candidate.day, others)
        is_missing = fits and bool(steps) and step not in steps
        # "Notification on abstracts" names another step, and is not it.
        is_open = keyword not in (step, NOTIFICATION, CAMERA_READY, "opening", "registration")
        return named(
            "step",
            weak_keyword=step == keyword and wording.score < STRONG / 2 and not is_due,
            out_of_order=step in DEADLINES and not fits,
            fills_a_gap=is_missing,
            also_named_and_fills_a_gap=is_missing and is_open and step in wording.also_named,
            named_in_heading=step in wording.named_in_heading,
            due_under_its_heading=not keyword and is_due and step in wording.named_in_heading,
            keyword=step == keyword,
            strong_keyword=step == keyword and wording.score >= STRONG and not has_clearer,
            clearer_label_in_list=step == keyword and has_clearer,
            completed_by_small_print=step != keyword and step == wording.completed_as,
            also_named=step != keyword and step in wording.also_named,
            named_in_small_print=step != keyword and step in wording.named_in_small_print,
        )

    features = {step.value: shared | named_as(step) | in_section(step, own) for step in DEADLINES}
    if keyword in OTHER_STEPS:
        features[keyword] = shared | named_as(keyword) | named("step", further_step=True)
    return features


def _fits(step: Field, day: date, others: Sequence[Candidate]) -> bool:
    """Whether each of the list's other steps has a row that this step could precede or follow."""

    def in_order(other: Field, its_day: date) -> bool:
        is_earlier = DEADLINES.index(other) < DEADLINES.index(step)
        return (
            can_precede(other, its_day, step, day) if is_earlier else can_precede(step, day, other, its_day)
        )

    days = {other: [c.day for c in others if c.keyword == other] for other in DEADLINES if other != step}
    return all(any(in_order(other, each) for each in its) for other, its in days.items() if its)


def _is_clearer(one: Candidate, other: Candidate) -> bool:
    """Whether `one` has the clearer label for the same step, as "Submission" beside "Paper enrolment"."""
    if one.keyword != other.keyword or one.day == other.day or one.context.rounds != other.context.rounds:
        return False
    if other.wording.is_lesser_form and not one.wording.is_lesser_form:
        return not one.wording.unlisted
    if other.is_extension or other.context.own_track == MAIN_TRACK:
        return False
    is_vague = other.wording.unlisted >= 0.5 or not other.wording.is_clear
    is_main = (
        one.context.own_track == MAIN_TRACK and one.context.conference >= 0 and not one.statement.is_prose
    )
    return is_main or (is_vague and not one.wording.unlisted)


def _place(candidate: Candidate, others: Sequence[Candidate], start: date | None) -> Features:
    """Features of a row's position among the others, which can tell its step when its label does not."""
    day, keyword, wording = candidate.day, candidate.keyword, candidate.wording
    before = [c.keyword for c in others if c.day < day and c.keyword]
    after = [c.keyword for c in others if c.day > day and c.keyword]
    facts = {
        "after_the_event": bool(start and day >= start),
        "paper_before": PAPER in before,
        "decision_before": NOTIFICATION in before,
        "decision_after": NOTIFICATION in after,
        "paper_soon_after": any(
            c.keyword == PAPER and c.wording.score >= STRONG / 2 and 0 < (c.day - day).days < _SOON
            for c in others
        ),
        f"{keyword or 'none'}_before_{after[0] if after else 'nothing'}": True,
        f"{keyword or 'none'}_after_{before[-1] if before else 'nothing'}": True,
    }
    if keyword == NOTIFICATION:
        facts |= _among_decisions(before, after)
    elif keyword == PAPER:
        is_decided = ABSTRACT in before and NOTIFICATION in before and NOTIFICATION not in after
        facts["paper_after_the_decision"] = is_decided and PAPER not in before and wording.score > STRONG / 2
        facts["period_of_a_call"] = wording.is_a_call and "step.period" in candidate.setting
        facts["and_a_final_version"] = facts["paper_after_the_decision"] and CAMERA_READY in after
    elif keyword == CAMERA_READY:  # "final submission", before any decision
        is_first = NOTIFICATION in after and (
            before[-1:] == [ABSTRACT] or not {PAPER, NOTIFICATION} & {*before}
        )
        facts["final_before_any_decision"] = is_first and wording.score < _CERTAINLY_CAMERA_READY
    elif keyword == "revision":  # "revised version", with no decision to follow
        is_last = NOTIFICATION not in after and not {CAMERA_READY, "revision"} & {*before, *after}
        is_plain = wording.unlisted < 0.5 and not (candidate.context.rounds or candidate.statement.is_told)
        facts["revision_is_last"] = NOTIFICATION in before and is_last and is_plain
    elif keyword == "registration":
        is_first = NOTIFICATION not in before and ABSTRACT not in (*before, *after)
        facts["registration_soon_before_paper"] = (
            facts["paper_soon_after"] and is_first and not wording.is_about_money
        )
    return {name: 1.0 for name, holds in facts.items() if holds}


def _among_decisions(before: list[str], after: list[str]) -> dict[str, bool]:
    """The notification is the accept or reject decision: not an early one, nor the one after a revision."""

    def up_to(step: Field, steps: list[str]) -> list[str]:
        return steps[: steps.index(step)] if step in steps else steps

    since_paper, until_paper = up_to(PAPER, before[::-1]), up_to(PAPER, after)
    is_first, is_last = NOTIFICATION not in since_paper, NOTIFICATION not in until_paper
    until_next = [] if is_last else up_to(NOTIFICATION, until_paper)
    revised_before = not is_first and "revision" in since_paper
    return {
        "after_revision": revised_before,
        "before_revision": "revision" in until_next,
        "before_rebuttal": "rebuttal" in until_next and "revision" not in until_next,
    }
