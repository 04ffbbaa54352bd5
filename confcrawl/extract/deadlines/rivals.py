"""How one round's readings bear on each other, across the whole site."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.linear_model import Decision, Features, Weights, best_first, named, score
from confcrawl.model.schedule import DEADLINES, Field, can_precede

_MOST_OPTIONS = 3
_EXTENSION_DAYS = 45
_HOPELESS = -7.0
_USUAL_GAPS = {  # in days
    (Field.ABSTRACT, Field.PAPER): range(30),
    (Field.PAPER, Field.NOTIFICATION): range(5, 151),
    (Field.NOTIFICATION, Field.CAMERA_READY): range(4, 135),
    (Field.PAPER, Field.CAMERA_READY): range(14, 240),
}


def round_decision(readings: Sequence[Reading], weights: Weights) -> Decision[Reading]:
    by_field = [[reading for reading in readings if reading.step == name] for name in DEADLINES]
    # Once some paper deadline names no track, an unlisted track's whole list is another's.
    if any(not r.has("unlisted_track") and score(r.features, weights) > 0 for r in by_field[1]):
        for reading in readings:
            reading.note(rival_has_no_track=reading.has("unlisted_track"))
    return Decision([step_options(same, weights) for same in by_field], _together)


def step_options(readings: Sequence[Reading], weights: Weights) -> list[Reading]:
    """One reading for each day that the site gives a step: the best, noted with what the others add."""
    merit = {reading: score(reading.features, weights) for reading in readings}
    by_day: dict[date, list[Reading]] = defaultdict(list)
    standing: dict[date, list[Reading]] = defaultdict(list)
    replaced: set[date] = set()
    first_on_page: dict[str, date] = {}
    for reading in readings:
        by_day[reading.day].append(reading)
        if reading.has("replaced"):
            if merit[reading] - weights["deadline.replaced"] > 0:
                replaced.add(reading.day)
        elif merit[reading] > 0:
            standing[reading.day].append(reading)
            first_on_page.setdefault(reading.page, reading.day)
    someone_is_plain = any(not r.has("unlisted_track") for same in standing.values() for r in same)
    someone_is_named = any(r.has("this_conference") for same in standing.values() for r in same)

    options = []
    for day, same in by_day.items():
        # Of equals the page is the better proof, since that is where a change will show.
        best = max(same, key=lambda r: (merit[r] > 1 and not r.has("in_document"), merit[r]))
        agreeing = standing.get(day, [])
        later = [r for n in range(1, _EXTENSION_DAYS) for r in standing.get(day + timedelta(days=n), [])[:3]]
        # Another track's later date, or its extension, leaves this one standing.
        later = [r for r in later if best.has("unlisted_track") or not r.has("unlisted_track")]
        is_extension = any(reading.has("extension") for reading in agreeing)
        best.lists |= {where for reading in agreeing for where in reading.lists}
        if is_extension:  # it takes the old date's place in the old date's lists
            earlier = (
                r for n in range(1, _EXTENSION_DAYS) for r in standing.get(day - timedelta(days=n), [])[:3]
            )
            best.lists |= {where for reading in earlier for where in reading.lists}
        best.note(
            first_on_page=day in first_on_page.values(),
            repeated=min(len(agreeing) - 1, 2) / 2 if agreeing else 0,
            replaced_elsewhere=day in replaced and not best.has("replaced") and not is_extension,
            later_date_elsewhere=any(other.page != best.page or best.has("struck") for other in later),
            extended_elsewhere=any(other.has("extension") for other in later),
            rival_has_no_track=someone_is_plain and best.has("unlisted_track"),
            rival_names_this_conference=someone_is_named and best.has("other_conference"),
        )
        options.append(best)
    # A replaced date is kept, however low it scores, since `explain` should show why it lost.
    hopeful = (
        o
        for o in options
        if score(o.features, weights) > _HOPELESS + weights["deadline.replaced"] * o.has("replaced")
    )
    return best_first(hopeful, weights)[:_MOST_OPTIONS]


def _together(earlier: Reading, later: Reading) -> Features:
    steps = (Field(earlier.step), earlier.day, Field(later.step), later.day)
    possible = can_precede(*steps)
    is_next = earlier.step != Field.ABSTRACT or later.step == Field.PAPER
    same_track = earlier.has("other_track") == later.has("other_track")
    return named(
        "together",
        same_list=is_next and same_track and bool(earlier.lists & later.lists),
        odd_gap=possible and _is_odd_gap(*steps),
        impossible_order=not possible,
    )


def _is_odd_gap(earlier: Field, earlier_day: date, later: Field, later_day: date) -> bool:
    usual = _USUAL_GAPS.get((earlier, later))
    return usual is not None and (later_day - earlier_day).days not in usual
