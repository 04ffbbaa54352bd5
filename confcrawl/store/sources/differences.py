"""What has changed between two readings of one entry."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from operator import eq
from typing import NamedTuple

from confcrawl.model.listing import Listing
from confcrawl.model.schedule import FURTHER_STEPS, MAIN_TRACK, PLACE, Round
from confcrawl.store.policy.comparison import AnyValue, are_the_same
from confcrawl.store.policy.rounds import match_rounds


class Difference(NamedTuple):
    old_round: int | None  # positions in the two listings; both None for the event's days and the place
    new_round: int | None
    field: str
    old: AnyValue | None
    new: AnyValue | None


def pair_rounds(old: Sequence[Round], new: Sequence[Round]) -> dict[int, int]:
    """Map each new round's position to its old position. Added rounds are left out."""
    numbered = [Round(round_.deadlines, round_.name, number) for number, round_ in enumerate(old)]
    matches = enumerate(match_rounds(numbered, new, date.max))
    pairs = {index: known.id for index, (known, _) in matches if known and known.id is not None}
    gone = [number for number in range(len(old)) if number not in pairs.values()]
    added = [index for index in range(len(new)) if index not in pairs]
    # A round that moved far is still the same round, unless its name changed.
    moved = zip(added, gone, strict=True) if len(added) == len(gone) else ()
    return pairs | {index: number for index, number in moved if new[index].name == old[number].name}


def differences(old: Listing, new: Listing) -> Iterator[Difference]:
    before, after = old.schedule, new.schedule
    pairs = pair_rounds(before.rounds, after.rounds)
    places: list[tuple[int | None, int | None]] = [(pairs.get(n), n) for n in range(len(after.rounds))]
    places += [(n, None) for n in range(len(before.rounds)) if n not in pairs.values()]
    for was, now in [*places, (None, None)]:
        is_event = was is None and now is None
        one, other = _values(old, was, is_event), _values(new, now, is_event)
        for name in {**one, **other}:
            if name not in other and name in new.unreadable:
                continue
            if not _are_equal(name, one.get(name), other.get(name)):
                yield Difference(was, now, name, one.get(name), other.get(name))


def _values(listing: Listing, index: int | None, is_event: bool) -> Mapping[str, AnyValue]:
    schedule = listing.schedule
    if is_event:
        return dict([*schedule.event.items(), *(fact for fact in schedule.facts.items() if fact[0] == PLACE)])
    if index is None:
        return {}
    further = {
        other.step: other.value
        for other in reversed(schedule.others)
        if other.track == MAIN_TRACK and other.step in FURTHER_STEPS
        if schedule.round_before(other.value.day) == index
    }
    return dict([*schedule.rounds[index].deadlines.items(), *further.items()])


def _are_equal(name: str, one: AnyValue | None, other: AnyValue | None) -> bool:
    return are_the_same(name, one, other, eq) if one and other else one is other
