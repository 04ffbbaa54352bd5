"""Candidates in blocks: the part of a list, table or section that has one track and one round."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.lexicon.vocabulary import ANY_TRACK
from confcrawl.model.schedule import SUBMISSIONS, Field

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Cycle:
    """A list's rows from one submission to the next, without those that name another track."""

    candidates: Sequence[Candidate]  # by day
    names: Sequence[str]  # what its submissions' rows or headings call the round, nearest first
    qualifier: str  # a word that its labels begin with, and the rest of the list's do not


@dataclass(frozen=True, eq=False)
class CandidateBlock:
    """The rows of a cycle that name their track and conference alike. Most cycles are one block."""

    candidates: Sequence[Candidate]
    cycle: Cycle


def grouped(things: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return list(groups.values())


def find_blocks(candidates: Iterable[Candidate]) -> list[CandidateBlock]:
    return [
        CandidateBlock(alike, cycle)
        for rows in grouped(candidates, lambda c: (c.page, c.list_number, _other_track(c)))
        for qualifier, its in _by_qualifier(rows).items()
        for cycle in _cycles(its, qualifier)
        for alike in _alike(cycle.candidates)
    ]


def _by_qualifier(rows: Sequence[Candidate]) -> dict[str, list[Candidate]]:
    """Split a list by qualifier: beside "Submission", the "Encore ..." rows are a list of their own."""
    papers = [row for row in rows if row.keyword == Field.PAPER and row.wording.is_clear]
    if not all(row.is_extension or row.is_replaced for row in papers):  # an extension may give its reason
        papers = [row for row in papers if not (row.is_extension and "step.says_extended" in row.setting)]
    submitted = {row.wording.qualifier for row in papers}
    parts = defaultdict(list)
    for row in rows:
        is_apart = len(submitted) > 1 and row.wording.qualifier in submitted and not row.context.rounds
        parts[row.wording.qualifier * is_apart].append(row)
    return parts


def _other_track(candidate: Candidate) -> str:
    return candidate.context.track if is_other_track(candidate.context.track) else ""


def _alike(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    def naming(candidate: Candidate) -> Hashable:
        context = candidate.context
        return (
            context.track == ANY_TRACK,
            context.conference < 0,
            context.under_other_edition,
            context.unlisted_row,
        )

    return grouped(candidates, naming)


def _cycles(rows: Sequence[Candidate], qualifier: str) -> Iterator[Cycle]:
    firsts = [same[0].day for same in grouped(rows, lambda row: row.statement)]
    gaps = [(later - earlier).days for earlier, later in pairwise(firsts)]
    if sum(gap < 0 for gap in gaps) > 2 * sum(gap > 0 for gap in gaps):
        rows = rows[::-1]  # newest first
    # "First round notification" names a round of review, unless a submission has that name too.
    known = {row.context.rounds[-1] for row in rows if row.keyword in SUBMISSIONS and row.context.rounds}
    cycles: dict[str | int, list[Candidate]] = defaultdict(list)
    key: str | int = 0
    last_decision = max((n for n, row in enumerate(rows) if row.keyword == Field.NOTIFICATION), default=0)
    for n, row in enumerate(rows):
        name = next((name for name in reversed(row.context.rounds) if name in known), None)
        if name:
            key = name
        elif row.keyword in SUBMISSIONS and n < last_decision and _is_complete(cycles[key]):
            key = n
        cycles[key].append(row)
    for key, its in cycles.items():
        names = next(
            (c.context.rounds for c in its if c.keyword in SUBMISSIONS and key in c.context.rounds), ()
        )
        yield Cycle(sorted(its, key=lambda candidate: candidate.day), names, qualifier)


def _is_complete(rows: Sequence[Candidate]) -> bool:
    return {Field.PAPER, Field.NOTIFICATION} <= {row.keyword for row in rows}
