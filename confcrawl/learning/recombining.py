"""More sites to learn from, made of the labelled ones' parts.

A made-up site is one real page, reworded from other sites, re-dated, perhaps reordered, and with another
track's list put in. So the model meets each wording in other company, and many more rival lists.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from random import Random

from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.estimates import rows_of
from confcrawl.extract.deadlines.wording import Wording
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.learning.examples import Sample
from confcrawl.learning.truth import Truth
from confcrawl.lexicon.vocabulary import ANY_TRACK
from confcrawl.model.schedule import DEADLINES, Field

_REWORDED, _REVERSED, _WITH_A_RIVAL, _FOREIGN = 0.6, 0.15, 0.7, 0.3  # chances
_NO_CALL = 0.2
_RIVALS_TRACKS = {None: 0.5, ANY_TRACK: 0.4, "": 0.1}  # None: as it is


class Recombiner:
    """It takes parts only from the samples that it is given, so that folds stay apart."""

    def __init__(self, samples: Sequence[Sample], random: Random) -> None:
        self._random = random
        self._wordings: dict[tuple[str, str, bool], list[Wording]] = defaultdict(list)
        self._rivals: list[Sequence[Candidate]] = []
        for rows, *_, truth in samples:
            for candidate in (row.candidate for row in rows):
                if _step_of(candidate, truth) and not is_other_track(candidate.context.track):
                    self._wordings[_kind(candidate, truth)].append(candidate.wording)
            for cycle in dict.fromkeys(row.block.cycle for row in rows):
                its = cycle.candidates
                has_paper = any(c.keyword == Field.PAPER for c in its) and is_other_track(
                    its[0].context.track
                )
                if has_paper and len(its) > 1 and not any(_step_of(c, truth) for c in its):
                    self._rivals.append(its)

    def variants(self, sample: Sample, count: int) -> Iterator[Sample]:
        candidates, truth = [row.candidate for row in sample.rows], sample.truth
        wanted = {(step, day) for step in DEADLINES for day in truth.stated.get(step, ())}
        pages = [
            own
            for page in dict.fromkeys(candidate.page for candidate in candidates)
            if (own := [c for c in candidates if c.page == page])
            if wanted <= {(_step_of(c, truth), str(c.day)) for c in own}
        ]
        for _ in range(count if wanted and pages else 0):
            if self._random.random() < _NO_CALL:
                yield _without_its_call(sample)
            else:
                yield self._variant(self._random.choice(pages), sample)

    def _variant(self, candidates: list[Candidate], sample: Sample) -> Sample:
        random, truth = self._random, sample.truth
        first = min(date.fromisoformat(day) for step in DEADLINES for day in truth.stated.get(step, ()))
        pivot, stretch = sample.event_start or first, random.uniform(1, 1.25)

        def moved(day: date) -> date:
            return pivot + (day - pivot) * stretch

        candidates = [replace(c, day=moved(c.day), wording=self._wording(c, truth)) for c in candidates]
        if random.random() < _REVERSED:
            candidates.reverse()
        if self._rivals and random.random() < _WITH_A_RIVAL:
            rival = self._rival(candidates[0], moved(first))
            candidates = candidates + rival if random.random() < 0.7 else rival + candidates
        if random.random() < _FOREIGN:  # as in a language of which only the keywords are known
            candidates = list(map(_without_words, candidates))
        return Sample(
            rows_of(candidates, sample.event_start),
            sample.event_start,
            sample.paper_to_come,
            truth.redated(moved),
        )

    def _wording(self, candidate: Candidate, truth: Truth) -> Wording:
        others = self._wordings.get(_kind(candidate, truth))
        return (
            self._random.choice(others) if others and self._random.random() < _REWORDED else candidate.wording
        )

    def _rival(self, host: Candidate, near: date) -> list[Candidate]:
        its = self._random.choice(self._rivals)
        shift = date.fromordinal(near.toordinal() + self._random.randint(-20, 70)) - its[0].day
        # Its name may be in no list, or may not even be seen as a name.
        (track,) = self._random.choices(list(_RIVALS_TRACKS), list(_RIVALS_TRACKS.values()))

        def context(candidate: Candidate) -> Candidate:
            own = replace(
                candidate.context,
                page_track=host.context.page_track,
                on_entry_page=host.context.on_entry_page,
            )
            if track is not None:
                return _without_words(replace(candidate, context=replace(own, track=track, own_track="")))
            return replace(candidate, context=own)

        return [replace(context(c), day=c.day + shift, page=host.page, list_number=-2) for c in its]


def _without_its_call(sample: Sample) -> Sample:
    """Labelled sites nearly all state their deadlines. A directory has many that do not yet."""
    truth = sample.truth
    days = {
        *truth.superseded,
        *(day for step in DEADLINES for day in (*truth.stated.get(step, ()), *truth.also_ok.get(step, ()))),
    }
    cycles = {row.block.cycle for row in sample.rows if str(row.candidate.day) in days}
    rest = [row.candidate for row in sample.rows if row.block.cycle not in cycles]
    nothing = replace(truth, rounds=(), stated=dict.fromkeys(DEADLINES, ()), also_ok={})
    return sample._replace(rows=rows_of(rest, sample.event_start), truth=nothing)


def _step_of(candidate: Candidate, truth: Truth) -> str:
    steps = [step for step in DEADLINES if str(candidate.day) in truth.stated.get(step, ())]
    return candidate.keyword if candidate.keyword in steps else "".join(steps[:1])


def _kind(candidate: Candidate, truth: Truth) -> tuple[str, str, bool]:
    """Wordings of one kind can stand in for each other."""
    return _step_of(candidate, truth), candidate.keyword, candidate.statement.is_prose


def _without_words(candidate: Candidate) -> Candidate:
    wording = replace(candidate.wording, words=(), small_print=())
    return replace(candidate, wording=wording, context=replace(candidate.context, words={}))
