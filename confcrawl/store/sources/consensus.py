"""One schedule from what several sources list for an edition.

Where they disagree, the majority wins, and then the earliest date, which cannot make an author late. The
other dates are held for the site or a person to decide. A round is taken whole from one source, and only its
gaps are filled from the others.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from confcrawl.model.schedule import (
    FURTHER_STEPS,
    MAIN_TRACK,
    Fact,
    Field,
    OtherDate,
    Round,
    Value,
    impossible_pairs,
)
from confcrawl.model.zones import END_OF_DAY, instant
from confcrawl.store.policy.comparison import is_same_week, same_moment
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.policy.rounds import match_rounds
from confcrawl.store.sources.doubts import SuspectDate, doubts
from confcrawl.store.sources.entries import SourceEntry


@dataclass(frozen=True)
class Claim:
    """One source's round, or its days of the event."""

    entry: SourceEntry
    index: int | None
    values: Mapping[Field, Value]
    doubts: Sequence[SuspectDate]
    name: str = ""

    @property
    def likely(self) -> Round:
        return Round({**self.values, **{d.field: d.likely for d in self.doubts if d.likely}}, self.name)


@dataclass
class Agreed:
    claims: list[Claim]
    values: dict[Field, Value] = field(default_factory=dict)
    open: list[tuple[Field, Value | None, Reason, str]] = field(default_factory=list)  # for review, and why

    @property
    def round(self) -> Round:
        return Round(self.values, next((claim.name for claim in self.claims if claim.name), ""))


@dataclass(frozen=True)
class Consensus:
    rounds: Sequence[Agreed]
    event: Agreed
    others: Sequence[OtherDate]
    facts: Mapping[str, Fact]


def consensus(entries: Sequence[SourceEntry]) -> Consensus:
    rounds: list[list[Claim]] = []
    events: list[Claim] = []
    others: dict[object, OtherDate] = {}
    facts: dict[str, Fact] = {}
    for entry in sorted(entries, key=lambda entry: entry.rank):
        schedule = entry.given.schedule
        doubted = doubts(schedule, entry.given.year)
        claims = [
            Claim(entry, index, round_.deadlines, [d for d in doubted if d.round_index == index], round_.name)
            for index, round_ in enumerate(schedule.rounds)
        ]
        known = [replace(group[0].likely, id=number) for number, group in enumerate(rounds)]
        matches = match_rounds(known, [claim.likely for claim in claims], date.max)
        for claim, (old, _) in zip(claims, matches, strict=True):
            if old is None or old.id is None:
                rounds.append([claim])
            else:
                rounds[old.id].append(claim)
        if schedule.event:
            events.append(Claim(entry, None, schedule.event, [d for d in doubted if d.round_index is None]))
        others = {_key(other): other for other in schedule.others} | others
        facts = {**schedule.facts, **facts}
    return Consensus(list(map(_agree, rounds)), _agree(events), list(others.values()), facts)


def _key(other: OtherDate) -> object:
    """The main track's further steps are placed in rounds later, by their days."""
    if other.track == MAIN_TRACK and other.step in FURTHER_STEPS:
        return other.step, other.value.day
    return other.track, other.round_name, other.step


def _agree(claims: list[Claim]) -> Agreed:
    agreed = Agreed(claims)
    for claim in sorted(claims, key=lambda claim: _rank(claim, claims)):
        for name, value in claim.values.items():
            known = agreed.values.get(name)
            is_first = all(value in claim.values.values() for value in agreed.values.values())
            if not known and (is_first or not impossible_pairs({**agreed.values, name: value})):
                agreed.values[name] = value
                for doubt in claim.doubts:
                    if doubt.field is name:
                        reason = Reason.WRONG_YEAR if doubt.likely else Reason.MISORDERED
                        agreed.open.append((name, doubt.likely, reason, doubt.finding))
            elif known and not same_moment(known, value) and not is_same_week(agreed.values, claim.values):
                agreed.open.append((name, value, Reason.DISPUTED, ""))
    return agreed


def _rank(claim: Claim, claims: Sequence[Claim]) -> tuple[bool, int, object, int]:
    """A sort key that puts the most credible claim first."""
    name = next(name for name in (Field.PAPER, *Field) if name in claim.values)
    value = claim.values[name]
    backers = {c.entry.format for c in claims if name in c.values and same_moment(c.values[name], value)}
    moment = instant(value.day, value.time_of_day or END_OF_DAY, value.zone) or instant(
        value.day, END_OF_DAY, "AoE"
    )
    return bool(claim.doubts), -len(backers), moment and moment.replace(second=0), len(value.assumed)
