"""Step 5g: how one round's readings bear on each other, across the whole site."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from confcrawl.extract.deadlines import Reading
from confcrawl.extract.model import Decision, Features, Weights, named, score
from confcrawl.extract.plausibility import is_odd_gap
from confcrawl.schedule import DEADLINES, Field, can_precede

_MOST_OPTIONS = 3
_EXTENSION_DAYS = 45
_HOPELESS = -7.0


def round_decision(readings: Sequence[Reading], weights: Weights) -> Decision[Reading]:
    return Decision(
        [_options([reading for reading in readings if reading.field is name], weights) for name in DEADLINES],
        _together,
    )


def _options(readings: Sequence[Reading], weights: Weights) -> list[Reading]:
    """One reading for each day that the site gives this field: the best, noted with what the others add."""

    def merit(reading: Reading) -> float:
        return score(reading.features, weights)

    def is_credible(reading: Reading) -> bool:
        """Apart from having been replaced."""
        return merit(reading) - reading.has("replaced") * weights["deadline.replaced"] > 0

    credible = [reading for reading in readings if is_credible(reading)]
    standing = [reading for reading in credible if not reading.has("replaced")]
    firsts: dict[str, Reading] = {}
    for reading in standing:
        firsts.setdefault(reading.page, reading)
    by_day: dict[date, list[Reading]] = defaultdict(list)
    for reading in readings:
        by_day[reading.day].append(reading)

    options = []
    for day, same in by_day.items():
        best = max(same, key=merit)
        agreeing = [reading for reading in standing if reading.day == day]
        later = [other for other in standing if 0 < (other.day - day).days <= _EXTENSION_DAYS]
        best.lists |= {where for reading in agreeing for where in reading.lists}
        best.note(
            first_on_page=any(first.day == day for first in firsts.values()),
            repeated=min(len(agreeing) - 1, 2) / 2 if agreeing else 0,
            replaced_elsewhere=not best.has("replaced")
            and not best.has("extension")
            and any(other.day == day and other.has("replaced") for other in credible),
            later_date_elsewhere=any(other.page != best.page or best.has("struck") for other in later),
            extended_elsewhere=any(other.has("extension") for other in later),
        )
        options.append(best)
    return [option for option in sorted(options, key=merit, reverse=True) if merit(option) > _HOPELESS][:_MOST_OPTIONS]


def _together(earlier: Reading, later: Reading) -> Features:
    possible = can_precede(earlier.field, earlier.day, later.field, later.day)
    is_next = DEADLINES.index(later.field) - DEADLINES.index(earlier.field) == 1 or earlier.field is Field.PAPER
    return named(
        "together",
        same_list=is_next and bool(earlier.lists & later.lists) and earlier.context.track == later.context.track,
        odd_gap=possible and is_odd_gap(earlier.field, earlier.day, later.field, later.day),
        impossible_order=not possible,
    )
