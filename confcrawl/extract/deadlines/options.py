"""One option for each step and day, with what the rest of the site says for and against it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.deadlines.blocks import Cycle, grouped
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.estimates import Estimate, abstracts_as_papers
from confcrawl.extract.linear_model import Features, log_odds, named
from confcrawl.model.schedule import DEADLINES, Field

CREDIBLE = 0.25

_HOPELESS = 0.002
EXTENSION_DAYS = 45
_POSTPONEMENT = range(EXTENSION_DAYS, 200)
_MOST_DAYS = 40  # of one step; bounds the work on a page that is all dates


@dataclass(frozen=True, eq=False)
class Deadline:
    step: str
    day: date
    proofs: Sequence[Estimate]  # the best first, then other credible ones
    extends: Sequence[Estimate]  # the earlier dates that it would take the place of
    papers_beside: Sequence[frozenset[date]]  # for each of its proofs, the paper deadlines in that list
    features: Features

    @property
    def candidate(self) -> Candidate:
        return self.proofs[0].row.candidate

    @property
    def answers(self) -> Mapping[str, str]:
        return {self.step: self.day.isoformat()}

    @property
    def quote(self) -> str:
        return self.candidate.quote

    @property
    def page(self) -> str:
        return self.candidate.page

    @property
    def mark(self) -> DateMark:
        return self.candidate.mark

    @property
    def chance(self) -> float:
        return self.proofs[0].of(self.step)

    @cached_property
    def cycles(self) -> frozenset[Cycle]:
        """An extension takes the old date's place in the old date's lists."""
        return frozenset(each.row.block.cycle for each in (*self.proofs, *self.extends))

    @cached_property
    def lists(self) -> frozenset[tuple[str, int]]:
        return frozenset((c.candidates[0].page, c.candidates[0].list_number) for c in self.cycles)

    @cached_property
    def round_names(self) -> Sequence[str]:
        """Pages may call one round by different names. The outermost name is last."""
        return list(
            dict.fromkeys(n for each in reversed((*self.proofs, *self.extends)) for n in _names(each))
        )

    @property
    def is_superseded(self) -> bool:
        return any(map(self.has, ("replaced", "replaced_elsewhere", "extended_elsewhere")))

    def has(self, feature: str) -> bool:
        return self.features.get(f"deadline.{feature}", 0) > 0.5


def deadline_options(estimates: Sequence[Estimate], paper_to_come: bool) -> dict[str, list[Deadline]]:
    """By step. `paper_to_come` is whether the site says that its paper deadline is to be announced."""
    estimates = estimates if paper_to_come else abstracts_as_papers(estimates)
    return {step.value: options_for(step.value, estimates) for step in DEADLINES}


def options_for(step: str, estimates: Sequence[Estimate]) -> list[Deadline]:
    """The likeliest first."""
    possible = sorted((each for each in estimates if each.of(step) > _HOPELESS), key=lambda e: -e.of(step))
    days = grouped(possible, lambda each: each.row.candidate.day)[:_MOST_DAYS]
    standing = [each for same in days for each in same[:4] if not each.row.candidate.is_replaced]
    site = _Site(estimates)
    return [_option(step, same, standing, site) for same in days]


class _Site:
    def __init__(self, estimates: Sequence[Estimate]) -> None:
        self._estimates = [each for each in estimates if not each.row.candidate.is_replaced]
        self.by_cycle = {same[0].row.block.cycle: same for same in grouped(self._estimates, _cycle)}
        self.papers = {
            cycle: frozenset(each.row.candidate.day for each in its if each.steps[Field.PAPER] > 0.5)
            for cycle, its in self.by_cycle.items()
        }

    def is_first_on_its_page(self, step: str, proof: Estimate) -> bool:
        page = proof.row.candidate.page
        return (
            next((e for e in self._estimates if e.row.candidate.page == page and e.of(step) > 0.5), None)
            is proof
        )

    @cached_property
    def outdated(self) -> dict[str, float]:
        """By a document's URL: how surely a page gives one of its deadlines another day.

        A site's pages are kept up to date; its PDF seldom is, unless it says "extended".
        """
        on_pages = [each for each in self._estimates if not each.row.candidate.in_document]
        found = {}
        for own in grouped(
            (e for e in self._estimates if e.row.candidate.in_document), lambda e: e.row.candidate.page
        ):
            clashes, is_newer = [0.0], False
            for step in DEADLINES:
                its, theirs = (
                    {e.row.candidate.day: e for e in side if e.of(step) > 0.5} for side in (own, on_pages)
                )
                if its and theirs and not its.keys() & theirs.keys():
                    clashes.append(min(max(e.of(step) for e in side.values()) for side in (its, theirs)))
                    is_newer |= max(its) > max(theirs) and its[max(its)].row.candidate.is_extension
            found[own[0].row.candidate.page] = 0.0 if is_newer else max(clashes)
        return found


def _cycle(estimate: Estimate) -> Cycle:
    return estimate.row.block.cycle


def _earlier_versions(estimate: Estimate) -> list[Candidate]:
    statement = estimate.row.candidate.statement
    return [c for c in estimate.row.block.candidates if c.statement is statement and c.is_replaced]


def _is_a_copy(one: Estimate, other: Estimate) -> bool:
    """The same row of the same list on another page, where only one of the two was kept up to date."""
    rows = [
        {(c.keyword, c.day) for c in _cycle(each).candidates if c.keyword in DEADLINES}
        for each in (one, other)
    ]
    first, second = one.row.candidate, other.row.candidate
    is_alike = first.wording.words == second.wording.words or bool(rows[0] & rows[1])
    return first.page != second.page and is_alike and one.main > other.main - 0.02


def _names(estimate: Estimate) -> Sequence[str]:
    return _cycle(estimate).names or estimate.row.candidate.context.rounds


def _option(step: str, same: Sequence[Estimate], standing: Sequence[Estimate], site: _Site) -> Deadline:
    def surest(estimates: Iterable[Estimate]) -> float:
        return max((each.of(step) for each in estimates), default=0.0)

    def merit(each: Estimate) -> tuple[bool, bool]:
        # Of equals the page is the better proof, since that is where a change will show.
        is_credible = (
            each.of(step) > min(CREDIBLE, same[0].of(step) / 2) and not each.row.candidate.is_replaced
        )
        return is_credible, is_credible and each.of(step) > 0.7 and not each.row.candidate.in_document

    best = max(same, key=merit)
    candidate, names = best.row.candidate, _names(best)
    agreeing = [
        e for e in same if e is not best and e.of(step) > CREDIBLE and not e.row.candidate.is_replaced
    ]
    proofs = [best, *agreeing]
    is_extension = any(each.row.candidate.is_extension for each in proofs)
    # Another round's date is no later version of this one.
    rivals = [e for e in standing if not (names and _names(e) and {*names}.isdisjoint(_names(e)))]
    later = [e for e in rivals if 0 < (e.row.candidate.day - candidate.day).days < EXTENSION_DAYS]
    earlier = [e for e in rivals if 0 < (candidate.day - e.row.candidate.day).days < EXTENSION_DAYS]
    was = {c.day for each in same for c in _earlier_versions(each)}

    def may_extend(other: Estimate) -> bool:
        """Two lists that each strike out other dates are two tracks'."""
        its = {c.day for c in _earlier_versions(other)}
        if is_extension and other.row.candidate.wording.qualifier and _cycle(other) is _cycle(best):
            return False
        return not (was and its) or not its.isdisjoint({candidate.day, *was})

    company = [
        max(
            (each.of(other) for proof in proofs[:5] for each in site.by_cycle.get(_cycle(proof), ())),
            default=0,
        )
        for other in DEADLINES
        if other != step
    ]
    features = named(
        "deadline",
        candidate=True,
        **{step: step in DEADLINES},
        likelihood=log_odds(best.of(step)),
        list_has_other_deadlines=min(sum(company), 2) / 2,
        first_on_page=any(site.is_first_on_its_page(step, each) for each in proofs[:5]),
        repeated=min(sum(each.of(step) for each in agreeing), 2) / 2,
        earlier_list=surest(
            e
            for e in rivals
            if not names
            and (candidate.day - e.row.candidate.day).days >= EXTENSION_DAYS
            and _cycle(e) is not _cycle(best)
        )
        * (step == Field.PAPER and not is_extension),
        second_in_its_list=surest(
            e for e in rivals if _cycle(e) is _cycle(best) and e.row.candidate.day < candidate.day
        )
        * (not is_extension and not candidate.statement.is_told),
        struck=candidate.mark.struck,
        replaced=candidate.is_replaced,
        replaced_elsewhere=0
        if candidate.is_replaced or is_extension
        else surest(each for each in same if each.row.candidate.is_replaced),
        extends_a_date=surest(earlier) * is_extension,
        later_date_elsewhere=surest(
            e for e in later if e.row.candidate.page != candidate.page or candidate.mark.struck
        ),
        later_in_a_copy=surest(e for e in later if _is_a_copy(e, best)),
        struck_and_later_elsewhere=surest(
            e for e in later if candidate.mark.struck and not e.row.candidate.mark.struck
        ),
        extended_elsewhere=surest(e for e in later if e.row.candidate.is_extension and may_extend(e)),
        postponed_elsewhere=surest(
            e
            for e in rivals
            if (e.row.candidate.day - candidate.day).days in _POSTPONEMENT
            and e.row.candidate.page != candidate.page
            if e.row.candidate.is_extension and not is_extension and not _earlier_versions(e)
        ),
        in_document=candidate.in_document,
        outdated_document=site.outdated.get(candidate.page, 0) if candidate.in_document else 0,
    )
    extends = [each for each in earlier if is_extension and each.of(step) > 0.5]
    papers = [site.papers.get(_cycle(each), frozenset()) for each in proofs]
    return Deadline(step, candidate.day, proofs, extends, papers, features)
