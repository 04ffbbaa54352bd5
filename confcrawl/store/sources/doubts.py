"""Dates that a source cannot mean: an impossible order, or a year that is off by one."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from confcrawl.model.schedule import Field, Schedule, Value, impossible_pairs

# In days. Series with many rounds open about 17 months ahead, and none opens much earlier.
_LONGEST_LEAD, _LONGEST_LEAD_OF_AN_ONLY_ROUND = 570, 450
_LONGEST_GAP = 300  # from an abstract to its paper, or from an event's first day to its last


@dataclass(frozen=True)
class SuspectDate:
    round_index: int | None  # None for the event
    field: Field
    value: Value
    likely: Value | None  # in another year, if that would fit
    why: str

    @property
    def finding(self) -> str:
        return f"the {self.field} date, {self.value.day}, {self.why}"

    def __str__(self) -> str:
        return self.finding + (f"; it may mean {self.likely.day}" if self.likely else "")


def doubts(schedule: Schedule, year: int) -> list[SuspectDate]:
    found = list(_among(schedule.event, {}, year, None, _LONGEST_LEAD))
    event = {**schedule.event, **{doubt.field: doubt.likely for doubt in found}}
    days = {name: value for name, value in event.items() if value}
    for index, round_ in enumerate(schedule.rounds):
        lead = _LONGEST_LEAD if schedule.rounds[1:] or round_.name else _LONGEST_LEAD_OF_AN_ONLY_ROUND
        found += _among(round_.deadlines, days, year, index, lead)
    return found


def _among(
    own: Mapping[Field, Value], event: Mapping[Field, Value], year: int, index: int | None, lead: int
) -> Iterator[SuspectDate]:
    if not (faults := _faults({**event, **own}, year, lead)):
        return
    # One mistyped year is likelier than all of them.
    for names in (*([name] for name in own), list(own)):
        for years in (1, -1):
            moved = {name: _years_on(own[name], years) for name in names}
            if not _faults({**event, **own, **moved}, year, lead):
                why = "is in the same wrong year"
                yield from (SuspectDate(index, n, own[n], moved[n], faults.get(n, why)) for n in names)
                return
    name = next((name for name in faults if name in own), None)
    if name and impossible_pairs({**event, **own}):
        yield SuspectDate(index, name, own[name], None, faults[name])


def _faults(values: Mapping[Field, Value], year: int, lead: int) -> dict[Field, str]:
    faults: dict[Field, str] = {}
    for earlier, later in impossible_pairs(values):
        faults.setdefault(later, f"is not after the {earlier} date, {values[earlier].day}")
        faults.setdefault(earlier, f"is not before the {later} date, {values[later].day}")
    for earlier, later in ((Field.ABSTRACT, Field.PAPER), (Field.START, Field.END)):
        if earlier not in values or later not in values:
            continue
        if (values[later].day - values[earlier].day).days > _LONGEST_GAP:
            faults.setdefault(earlier, f"is long before the {later} date, {values[later].day}")
            faults.setdefault(later, f"is long after the {earlier} date, {values[earlier].day}")
    start, paper = values.get(Field.START), values.get(Field.PAPER)
    # An edition may slip into the first weeks of the next year.
    if start and not paper and not date(year, 1, 1) <= start.day < date(year + 1, 3, 1):
        faults.setdefault(Field.START, f"is not in {year}")
    if paper and ((start.day if start else date(year, 1, 1)) - paper.day).days > lead:
        faults.setdefault(Field.PAPER, f"is over {lead // 30} months before the event")
    if paper and not start and paper.day.year > year:
        faults.setdefault(Field.PAPER, f"is after {year}")
    return faults


def _years_on(value: Value, years: int) -> Value:
    with suppress(ValueError):  # 29 February
        return replace(value, day=value.day.replace(year=value.day.year + years))
    return value
