"""Which stored round a round on the site is: by its dates and its name, and never by position."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from confcrawl.model.schedule import Field, Origin, Round, impossible_pairs

# A passed round that is further than this from any on the site has dropped off; it was not extended.
SAME_ROUND_DAYS = 45
_RENAMED_DAYS = 21  # monthly rounds are further apart
_LEFTOVER_DAYS = 300  # a round so much earlier was last year's, in a copy of last year's site


def follow_rounds(
    stored: Sequence[Round], read: Sequence[Round], today: date, replaced: Collection[tuple[str, date]]
) -> list[tuple[Round | None, Round]]:
    """Every round of a site, last time and tonight. One that the site no longer has goes with an empty one.

    Where one round has gone before its time and another has come, the round has moved, however far.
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
    """Each round that was read, with the stored one if there is any. `replaced` are the site's old dates."""
    ranked = []
    old_names, new_names = ({round_.name for round_ in rounds} for rounds in (stored, read))
    for i, old in enumerate(stored):
        for j, new in enumerate(read):
            days, shared, is_namesake = (
                _days_apart(old, new),
                _share_a_date(old, new),
                bool(old.name) and old.name == new.name,
            )
            if old.name and new.name:
                is_near = days <= _RENAMED_DAYS and old.name not in new_names and new.name not in old_names
            else:
                is_near = days <= SAME_ROUND_DAYS or (
                    len(stored) == len(read) == 1 and _goes_on(old, new, today)
                )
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


def _goes_on(old: Round, new: Round, today: date) -> bool:
    """Whether a site's only round is still the one that it had, and not the next."""
    decided = old.deadlines.get(Field.NOTIFICATION)
    is_locked = any(value.standing and value.standing.locked for value in old.deadlines.values())
    is_in_doubt = _is_imported(old) and not old.name and not new.name  # a person should see the difference
    return old.due >= today or new.due < (decided.day if decided else old.due) or is_locked or is_in_doubt


def _is_imported(round_: Round) -> bool:
    """And not yet borne out by the site."""
    return all(
        value.standing and value.standing.origin is Origin.IMPORT for value in round_.deadlines.values()
    )


def _share_a_date(old: Round, new: Round) -> bool:
    """Of these two; a camera-ready date often serves several rounds."""
    shared = {Field.ABSTRACT, Field.NOTIFICATION} & old.deadlines.keys() & new.deadlines.keys()
    return any(old.deadlines[name].day == new.deadlines[name].day for name in shared)


def _days_apart(old: Round, new: Round) -> int:
    """By the first deadline that both have."""
    for name in (Field.PAPER, Field.ABSTRACT, Field.NOTIFICATION, Field.CAMERA_READY):
        if name in old.deadlines and name in new.deadlines:
            return abs((old.deadlines[name].day - new.deadlines[name].day).days)
    fit_together = not impossible_pairs({**old.deadlines, **new.deadlines})
    return SAME_ROUND_DAYS if fit_together else abs((old.due - new.due).days)
