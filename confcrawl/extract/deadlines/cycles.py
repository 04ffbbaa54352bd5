"""Which round a list's row belongs to, where the row itself does not say."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from confcrawl.base.text import terms
from confcrawl.extract.deadlines.reading import Reading
from confcrawl.model.schedule import SUBMISSIONS, Field

_APART = 45  # days between the paper deadlines of rounds that have no names


def name_cycles(readings: Sequence[Reading]) -> None:
    """`readings` are one track's in one list, in its order."""
    cycles = _cycles(readings)
    if len(cycles) < 2:
        return
    names = [
        next((r.context.rounds for r in cycle if r.step in SUBMISSIONS and r.context.rounds), [])
        for cycle in cycles
    ]
    if not any(names) and _repeat_one_pattern(cycles):
        names = [[str(n)] for n in range(1, len(cycles) + 1)]
    # One date for the final versions, at the end, serves every round.
    has_own_end = sum(any(r.step == Field.CAMERA_READY for r in cycle) for cycle in cycles) > 1
    for cycle, name in zip(cycles, names, strict=True):
        for reading in cycle:
            if not reading.context.rounds and (has_own_end or reading.step != Field.CAMERA_READY):
                reading.context = replace(reading.context, rounds=name)


def _cycles(readings: Sequence[Reading]) -> list[list[Reading]]:
    """A submission that is listed after a decision begins the next."""
    cycles: list[list[Reading]] = [[]]
    for reading in readings:
        if reading.step in SUBMISSIONS and any(other.step == Field.NOTIFICATION for other in cycles[-1]):
            cycles.append([])
        cycles[-1].append(reading)
    return [cycle for cycle in cycles if _papers(cycle) and any(r.step == Field.NOTIFICATION for r in cycle)]


def _papers(cycle: Sequence[Reading]) -> list[Reading]:
    return [reading for reading in cycle if reading.step == Field.PAPER and not reading.has("replaced")]


def _repeat_one_pattern(cycles: Sequence[Sequence[Reading]]) -> bool:
    """The same words again with later dates. Another track's rows would name that track."""
    if any(len(_papers(cycle)) > 1 for cycle in cycles):
        return False
    papers = [_papers(cycle)[0] for cycle in cycles]
    wordings = {
        tuple(word for word in terms("".join(p.statement.own_texts[:1])) if word.isalpha()) for p in papers
    }
    qualifiers = {paper.statement.qualifiers for paper in papers}
    is_spaced = all((later.day - earlier.day).days >= _APART for earlier, later in pairwise(papers))
    return len(wordings) == len(qualifiers) == 1 and is_spaced and not any(p.has("news") for p in papers)
