"""Which stored round a round on the site is: by name, then by nearest dates, and never by position."""

from collections.abc import Iterator, Sequence
from datetime import date

from confcrawl.schedule import Field, Round, impossible_pairs

# A passed round that is further than this from any on the site has dropped off; it was not extended.
_SAME_ROUND_DAYS = 45


def match_rounds(
    stored: Sequence[Round], read: Sequence[Round], today: date
) -> Iterator[tuple[Round | None, Round]]:
    """Each round that was read, with the stored one if there is any."""
    ranked = sorted(
        # The very same day outranks a name, since a site may number its remaining rounds afresh.
        ((days := _days_apart(old, new)) > 0, not (old.name and old.name == new.name), days, i, j)
        for i, old in enumerate(stored)
        for j, new in enumerate(read)
    )
    matches: dict[int, int] = {}
    for _, names_differ, days, i, j in ranked:
        both_named = bool(stored[i].name and read[j].name)
        is_only = len(stored) == len(read) == 1 and (
            stored[i].due >= today or _share_a_date(stored[i], read[j])
        )
        is_near = days == 0 or (not both_named and (days <= _SAME_ROUND_DAYS or is_only))
        if (is_near or not names_differ) and j not in matches and i not in matches.values():
            matches[j] = i
    for j, new in enumerate(read):
        yield (stored[matches[j]] if j in matches else None), new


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
    return _SAME_ROUND_DAYS if fit_together else abs((old.due - new.due).days)
