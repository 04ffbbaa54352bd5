"""A schedule as the fields of a form, and what a person has typed into them."""

from collections.abc import Sequence
from dataclasses import dataclass

from confcrawl.errors import InputError
from confcrawl.extract.typed_value import typed_value
from confcrawl.formats.records.editions import timing
from confcrawl.model.schedule import (
    DEADLINES,
    EVENT_DAYS,
    FURTHER_STEPS,
    NAME,
    PLACE,
    STATUS,
    Fact,
    Field,
    Round,
    Schedule,
    Value,
)
from confcrawl.text import printable


@dataclass
class FormField:
    key: str  # its name in the form
    field: str
    value: Value | Fact | None  # as it was read, or is stored
    typed: str = ""
    is_locked: bool = False
    stays_unlocked: bool = False  # though it was retyped
    fault: str = ""
    new: Value | Fact | None = None  # the parsed form of `typed`

    def __post_init__(self) -> None:
        self.typed, self.new = self.text, self.value
        self.is_locked = self.was_locked

    @property
    def text(self) -> str:
        """An assumed time or zone is left out, so that saving does not turn it into a stated one."""
        stated = timing(self.value if isinstance(self.value, Value) else None)
        parts = self.value.text if self.value else "", stated["time"], stated["timezone"]
        return " ".join(filter(None, parts))

    @property
    def is_folded(self) -> bool:
        """Whether to collapse the field: it is for a further step, and empty."""
        return self.field in FURTHER_STEPS and not (self.typed or self.value)

    @property
    def was_locked(self) -> bool:
        return bool(self.value and self.value.standing and self.value.standing.locked)

    def understand(self, note: str) -> None:
        try:
            self.new = typed_value(self.field, self.typed, note)
        except InputError as error:
            self.fault = str(error)


@dataclass
class FieldGroup:
    title: str
    boxes: list[FormField]
    round: Round | None = None
    is_spare: bool = False  # for a further round


def groups_of(schedule: Schedule) -> list[FieldGroup]:
    """There is always an empty round at the end. A stored round has boxes for its further steps too."""
    groups = []
    for number, round_ in enumerate((*schedule.rounds, Round({})), 1):
        key = (round_.id or number) if round_.deadlines else "new"
        boxes = [FormField(f"{key}.{step}", step, round_.deadlines.get(step)) for step in DEADLINES]
        further = schedule.further_steps(round_)
        boxes += [FormField(f"{key}.{step}", step, further.get(step)) for step in FURTHER_STEPS if round_.id]
        is_spare = number > 1 and not round_.deadlines
        title = f"Round {number}" if is_spare or schedule.rounds[1:] else "Deadlines"
        groups.append(FieldGroup(title, boxes, round_, is_spare))
    whole = [FormField(end, end, schedule.event.get(end)) for end in EVENT_DAYS]
    whole += [FormField(name, name, schedule.facts.get(name)) for name in (PLACE, NAME, STATUS)]
    return [*groups, FieldGroup("The event", whole)]


def schedule_of(groups: Sequence[FieldGroup]) -> Schedule:
    """Build a schedule from the form's fields."""

    def dates(group: FieldGroup) -> dict[Field, Value]:
        return {Field(box.field): box.new for box in group.boxes if isinstance(box.new, Value)}

    *rounds, event = groups
    facts = {box.field: box.new for box in event.boxes if isinstance(box.new, Fact)}
    return Schedule(tuple(Round(dates(each)) for each in rounds if dates(each)), dates(event), facts=facts)


def has_faults(groups: Sequence[FieldGroup]) -> bool:
    return any(box.fault for group in groups for box in group.boxes)


def is_retyped(typed: str, shown: str) -> bool:
    return typed.split() != printable(shown).split()
