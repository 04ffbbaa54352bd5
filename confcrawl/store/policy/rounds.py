"""Matching the rounds on a site with the stored rounds, by dates and name but never by position."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from confcrawl.model.schedule import Field, Origin, Round, impossible_pairs

# A past round further than this from every round on the site was removed, not extended.
SAME_ROUND_DAYS = 45
_RENAMED_DAYS = 21  # monthly rounds are further apart
_LEFTOVER_DAYS = 300  # a round so much earlier was last year's, in a copy of last year's site


def follow_rounds(
    stored: Sequence[Round], read: Sequence[Round], today: date, replaced: Collection[tuple[str, date]]
) -> list[tuple[Round | None, Round]]:
    """Pair stored rounds with read ones. A round that has left the site is paired with an empty one.

    If a round disappears before its deadline and another appears, it is the same round, however far it moved.
    """
    pairs = list(match_rounds(stored, read, today, replaced))
    gone = [old for old in stored if not any(old is each for each, _ in pairs)]
    is_only = len(stored) == len(read) == 1
    for n, (known, new) in enumerate(pairs):
        moved = [] if known else [old for old in gone if _may_have_moved(old, new, today, is_only)]
        if moved:
            pairs[n] = min(moved, key=lambda old: abs(old.due - new.due)), new
            gone = [old for old in gone if old is not pairs[n][0]]
    return [*pairs, *((old, Round({})) for old in gone)]


def _may_have_moved(old: Round, new: Round, today: date, is_only: bool) -> bool:
    decided = old.deadlines.get(Field.NOTIFICATION)
    may_be_the_next = bool(old.name or new.name or (decided and decided.day < today))
    is_leftover = (new.due - old.due).days >= _LEFTOVER_DAYS
    return not _is_imported(old) and (old.due >= today or is_leftover or (is_only and not may_be_the_next))


def match_rounds(
    stored: Sequence[Round], read: Sequence[Round], today: date, replaced: Collection[tuple[str, date]] = ()
) -> Iterator[tuple[Round | None, Round]]:
    """Yield (stored round or None, read round). `replaced` are the dates that the site marks as old."""
    ranked = []
    old_names, new_names = ({round_.name for round_ in rounds} for rounds in (stored, read))
    for i, old in enumerate(stored):
        for j, new in enumerate(read):
            days, shared = _days_apart(old, new), _share_a_date(old, new)
            is_namesake = bool(old.name) and old.name == new.name
            if old.name and new.name:
                is_near = days <= _RENAMED_DAYS and old.name not in new_names and new.name not in old_names
            else:
                is_only = len(stored) == len(read) == 1
                is_near = days <= SAME_ROUND_DAYS or (is_only and _is_same_round(old, new, today))
            is_near = is_near or (_is_imported(old) and abs(days - 365) <= _RENAMED_DAYS)  # a mistyped year
            if days == 0 or shared or is_namesake or is_near or (Field.PAPER, old.due) in replaced:
                # A date outranks a name, since a site may number its remaining rounds afresh.
                ranked.append(
                    (days > 0, not (shared and days <= SAME_ROUND_DAYS), not is_namesake, days, i, j)
                )
    matches: dict[int, int] = {}
    for *_, i, j in sorted(ranked):
        if j not in matches and i not in matches.values():
            matches[j] = i
    for j, new in enumerate(read):
        yield (stored[matches[j]] if j in matches else None), new


def _is_same_round(old: Round, new: Round, today: date) -> bool:
    """Whether a site's only round is still the one that it had, and not the next."""
    decided = old.deadlines.get(Field.NOTIFICATION)
    is_locked = any(value.standing and value.standing.locked for value in old.deadlines.values())
    is_in_doubt = _is_imported(old) and not old.name and not new.name  # a person should see the difference
    return old.due >= today or new.due < (decided.day if decided else old.due) or is_locked or is_in_doubt


def _is_imported(round_: Round) -> bool:
    """Whether all its deadlines are imported, and not yet confirmed by the site."""
    return all(
        value.standing and value.standing.origin is Origin.IMPORT for value in round_.deadlines.values()
    )


def _share_a_date(old: Round, new: Round) -> bool:
    """Compare abstract and notification dates only: a camera-ready date often serves several rounds."""
    shared = {Field.ABSTRACT, Field.NOTIFICATION} & old.deadlines.keys() & new.deadlines.keys()
    return any(old.deadlines[name].day == new.deadlines[name].day for name in shared)


def _days_apart(old: Round, new: Round) -> int:
    """Measure the gap between the first deadline that both rounds have."""
    for name in (Field.PAPER, Field.ABSTRACT, Field.NOTIFICATION, Field.CAMERA_READY):
        if name in old.deadlines and name in new.deadlines:
            return abs((old.deadlines[name].day - new.deadlines[name].day).days)
    fit_together = not impossible_pairs({**old.deadlines, **new.deadlines})
    return SAME_ROUND_DAYS if fit_together else abs((old.due - new.due).days)
