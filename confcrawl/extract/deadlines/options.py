"""One option for each step and day, with what the rest of the site says for and against it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.deadlines.blocks import Cycle, grouped
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.estimates import Estimate, abstracts_as_papers
from confcrawl.extract.labels.scores import STRONG
from confcrawl.extract.linear_model import Features, log_odds, named
from confcrawl.model.schedule import DEADLINES, Field

CREDIBLE, LIKELY = 0.25, 0.5  # chances
EXTENSION, _POSTPONEMENT = range(1, 45), range(45, 200)  # days by which a deadline moves

_HOPELESS, _FAINT = 0.002, 0.1
_MOST_DAYS, _MOST_PROOFS = 40, 8  # per step and per day; they bound the work on a page full of dates


@dataclass(frozen=True, eq=False)
class DeadlineOption:
    step: str
    day: date
    proofs: Sequence[Estimate]  # the best first, then other credible ones
    extends: Sequence[Estimate]  # the earlier dates that it would take the place of
    papers_beside: Sequence[set[date]]  # for each of its proofs, the paper deadlines in that cycle
    features: Features

    @property
    def candidate(self) -> Candidate:
        return self.proofs[0].candidate

    @property
    def answers(self) -> Mapping[str, str]:
        return {self.step: self.day.isoformat()}

    @property
    def quote(self) -> str:
        return self.candidate.statement.quote(self.mark)

    @property
    def page(self) -> str:
        return self.candidate.page

    @property
    def mark(self) -> DateMark:
        return self.candidate.mark

    @property
    def chance(self) -> float:
        return self.proofs[0].of(self.step)

    @property
    def is_superseded(self) -> bool:
        ways = ("replaced", "replaced_elsewhere", "extended_elsewhere", "brought_forward_elsewhere")
        return any(self.features.get(f"deadline.{way}", 0) > LIKELY for way in ways)

    @cached_property
    def cycles(self) -> set[Cycle]:
        """The cycles that it is in, including those of the dates that it extends."""
        return {each.cycle for each in (*self.proofs, *self.extends)}

    @cached_property
    def round_names(self) -> Sequence[str]:
        """Pages may call one round by different names. The best proof's outermost name is last."""
        names = (name for each in reversed((*self.proofs, *self.extends)) for name in each.round_names)
        return list(dict.fromkeys(names))


def deadline_options(
    estimates: Sequence[Estimate], paper_to_come: bool, steps: Iterable[str] = DEADLINES
) -> dict[str, list[DeadlineOption]]:
    """By step, the likeliest first. With `paper_to_come`, the site says that its paper deadline is TBA."""
    site = _Mentions(estimates if paper_to_come else abstracts_as_papers(estimates))
    return {str(step): site.options(str(step)) for step in steps}


class _Mentions:
    def __init__(self, estimates: Sequence[Estimate]) -> None:
        self._all, self._standing = estimates, [each for each in estimates if not each.candidate.is_replaced]
        self._by_cycle = {same[0].cycle: same for same in grouped(self._standing, lambda each: each.cycle)}

    def options(self, step: str) -> list[DeadlineOption]:
        possible = sorted(
            (each for each in self._all if each.of(step) > _HOPELESS), key=lambda e: -e.of(step)
        )
        days = grouped(possible, lambda each: each.candidate.day)[:_MOST_DAYS]
        standing = [each for same in days for each in same[:4] if not each.candidate.is_replaced]
        firsts = {each.candidate.page: each for each in reversed(self._standing) if each.of(step) > LIKELY}
        return [self._option(step, same, standing, firsts) for same in days]

    def _option(
        self,
        step: str,
        same: Sequence[Estimate],
        standing: Sequence[Estimate],
        firsts: Mapping[str, Estimate],
    ) -> DeadlineOption:
        least = min(CREDIBLE, same[0].of(step) / 2)
        credible = [each for each in same if each.of(step) > least and not each.candidate.is_replaced]
        # Prefer a page to a document as evidence, since the page is where a change will show.
        best = max(credible or same[:1], key=lambda e: e.of(step) > 0.7 and not e.candidate.in_document)
        others = [each for each in credible if each is not best and each.of(step) > CREDIBLE]
        proofs = [best, *others][:_MOST_PROOFS]
        beside = [self._by_cycle.get(each.cycle, ()) for each in proofs]
        company = (
            _surest((e for rows in beside for e in rows), other) for other in DEADLINES if other != step
        )
        is_clear = step != Field.PAPER and best.candidate.wording.score >= STRONG and best.of(step) > CREDIBLE
        features = named(
            "deadline",
            candidate=True,
            **{step: step in DEADLINES},
            likelihood=log_odds(best.of(step)),
            list_has_other_deadlines=min(sum(company), 2) / 2,
            first_on_page=any(firsts.get(each.candidate.page) is each for each in proofs),
            # A short call names each step once, in a sentence and with no list around it.
            unrivalled=is_clear
            and not any(e.candidate.day != best.candidate.day and e.of(step) > _FAINT for e in standing),
            repeated=min(sum(each.of(step) for each in proofs[1:]), 2) / 2,
            in_document=best.candidate.in_document,
            outdated_document=self._outdated.get(best.candidate.page, 0) if best.candidate.in_document else 0,
        )
        moves, extends = _moves(step, proofs, same, standing)
        papers = [
            {each.candidate.day for each in rows if each.steps[Field.PAPER] > LIKELY} for rows in beside
        ]
        return DeadlineOption(step, best.candidate.day, proofs, extends, papers, features | moves)

    @cached_property
    def _outdated(self) -> dict[str, float]:
        """For each document's URL, the probability that a page gives one of its deadlines another day.

        A site's pages are kept up to date; its PDF seldom is, unless it says "extended".
        """
        on_pages = [each for each in self._standing if not each.candidate.in_document]
        in_documents = (each for each in self._standing if each.candidate.in_document)
        found = {}
        for own in grouped(in_documents, lambda each: each.candidate.page):
            clashes, is_newer = [0.0], False
            for step in DEADLINES:
                its, theirs = (
                    {e.candidate.day: e for e in side if e.of(step) > LIKELY} for side in (own, on_pages)
                )
                if its and theirs and not its.keys() & theirs.keys():
                    clashes.append(min(_surest(its.values(), step), _surest(theirs.values(), step)))
                    is_newer |= max(its) > max(theirs) and its[max(its)].candidate.is_extension
            found[own[0].candidate.page] = 0.0 if is_newer else max(clashes)
        return found


def _surest(estimates: Iterable[Estimate], step: str) -> float:
    return max((each.of(step) for each in estimates), default=0.0)


def _moves(
    step: str, proofs: Sequence[Estimate], same: Sequence[Estimate], standing: Sequence[Estimate]
) -> tuple[Features, list[Estimate]]:
    """Return the features for the day being replaced or being new, and the dates that it extends."""
    best, own, names = proofs[0], proofs[0].candidate, {*proofs[0].round_names}
    is_extension = any(each.candidate.is_extension for each in proofs)
    # Another round's date is no later version of this one.
    rivals = [e for e in standing if not (names and e.round_names and names.isdisjoint(e.round_names))]
    by_gap = [((each.candidate.day - own.day).days, each) for each in rivals]
    later, earlier = ([each for gap, each in by_gap if sign * gap in EXTENSION] for sign in (1, -1))
    was = {day for each in same for day in _earlier_days(each)}

    def may_extend(other: Estimate) -> bool:
        if is_extension and other.candidate.wording.qualifier and other.cycle is best.cycle:
            return False
        its = _earlier_days(other)  # two lists that strike out different dates belong to different tracks
        return other.candidate.is_extension and (not (was and its) or not its.isdisjoint({own.day, *was}))

    far_later = (e for gap, e in by_gap if gap in _POSTPONEMENT and e.candidate.page != own.page)
    far_earlier = (e for gap, e in by_gap if -gap >= EXTENSION.stop and e.cycle is not best.cycle)
    chances: dict[str, Iterable[Estimate]] = {
        "later_date_elsewhere": (e for e in later if e.candidate.page != own.page or own.mark.struck),
        "later_in_a_copy": (e for e in later if _is_a_copy(e, best)),
        "struck_and_later_elsewhere": (e for e in later if own.mark.struck and not e.candidate.mark.struck),
        "extended_elsewhere": filter(may_extend, later),
        "original_of_a_later_date": later if "step.says_original" in own.setting else (),
        "brought_forward_elsewhere": (e for e in earlier if "step.says_earlier" in e.candidate.setting),
    }
    if is_extension:
        chances["extends_a_date"] = earlier
    else:
        chances |= {
            "replaced_elsewhere": (e for e in same if e.candidate.is_replaced and not own.is_replaced),
            "postponed_elsewhere": (
                e for e in far_later if e.candidate.is_extension and not _earlier_days(e)
            ),
            "earlier_list": far_earlier if step == Field.PAPER and not names else (),
            "second_in_its_list": (
                e for gap, e in by_gap if gap < 0 and e.cycle is best.cycle and not own.statement.is_told
            ),
        }
    values = {name: _surest(estimates, step) for name, estimates in chances.items()}
    extends = [each for each in earlier if is_extension and each.of(step) > LIKELY]
    return named("deadline", struck=own.mark.struck, replaced=own.is_replaced, **values), extends


def _earlier_days(estimate: Estimate) -> set[date]:
    statement = estimate.candidate.statement
    return {row.day for row in estimate.cycle.candidates if row.statement is statement and row.is_replaced}


def _is_a_copy(one: Estimate, other: Estimate) -> bool:
    """Whether they are the same row of a list that is repeated on two pages."""
    if one.candidate.page == other.candidate.page or one.main < other.main - 0.02:
        return False
    rows = [
        {(c.keyword, c.day) for c in each.cycle.candidates if c.keyword in DEADLINES} for each in (one, other)
    ]
    return one.candidate.wording.words == other.candidate.wording.words or bool(rows[0] & rows[1])
