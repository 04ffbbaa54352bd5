"""An edition's dates, each with the words that prove it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, timezone
from enum import StrEnum
from itertools import combinations
from typing import Any, Self

from confcrawl.model.zones import END_OF_DAY, instant


class Field(StrEnum):
    """The six dates, in the order in which they fall."""

    ABSTRACT = "abstract"
    PAPER = "paper"
    NOTIFICATION = "notification"
    CAMERA_READY = "camera_ready"
    START = "start"
    END = "end"


DEADLINES = (Field.ABSTRACT, Field.PAPER, Field.NOTIFICATION, Field.CAMERA_READY)
SUBMISSIONS = (Field.ABSTRACT, Field.PAPER)
DUE_DATES = (Field.ABSTRACT, Field.PAPER, Field.CAMERA_READY)  # those that an author can miss
# Further steps of the main track, in the order in which they fall. `rebuttal` is its last day.
FURTHER_STEPS = SUPPLEMENTARY, REBUTTAL_START, REBUTTAL, COMMITMENT, ARTIFACT, EARLY_REGISTRATION = (
    "supplementary",
    "rebuttal_start",
    "rebuttal",
    "commitment",
    "artifact",
    "early_registration",
)
EVENT_DAYS = (Field.START, Field.END)
MAIN_TRACK = "main"
FACTS = PLACE, NAME, URL, STATUS, SUBMISSION_URL = "place", "name", "url", "status", "submission_url"
STATUSES = CANCELLED, POSTPONED = "cancelled", "postponed"
TIME, ZONE = "time", "zone"
FIRM = 0.9  # a rival with this confidence is more than a doubt
LONGEST_QUOTE = 300  # characters

_LAST_ZONE = timezone(timedelta(hours=-12))
_LONG_OVER = timedelta(days=30)


def open_day(now: datetime) -> date:
    """The earliest day that has not yet ended everywhere."""
    return now.astimezone(_LAST_ZONE).date()


@dataclass(frozen=True)
class Evidence:
    quote: str
    page: str
    confidence: float
    struck: tuple[tuple[int, int], ...] = ()  # the start and end offsets of the struck-out parts

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """Build it from a stored row or a record."""
        struck = tuple((start, end) for start, end in keys.get("struck", ()))
        return cls(keys["quote"], keys["page"], keys["confidence"], struck)


class Origin(StrEnum):
    IMPORT = "import"
    CRAWL = "crawl"
    PERSON = "person"


@dataclass(frozen=True)
class Rival:
    """A different reading of a stored value, which waits in review."""

    text: str  # a day or a text; empty if the reading is a withdrawal
    evidence: Evidence
    time_of_day: time | None = None
    zone: str | None = None


@dataclass(frozen=True)
class Standing:
    """Where a stored value came from, and whether the site still confirms it."""

    origin: Origin
    confirmed_at: datetime
    confirmed: bool = True  # by the latest visit
    locked: bool = False
    rival: Rival | None = None


@dataclass(frozen=True)
class Witness:
    """A submission system that has the same deadline."""

    system: str
    evidence: Evidence


@dataclass(frozen=True)
class Value:
    day: date  # as the site prints it
    evidence: Evidence
    time_of_day: time | None = None  # this and the zone only where a source gives them
    zone: str | None = None
    standing: Standing | None = None  # set once stored
    assumed: tuple[str, ...] = ()  # TIME or ZONE, if it is filled in and was not stated
    time_evidence: Evidence | None = None  # these two where they were read on a site
    zone_evidence: Evidence | None = None
    earliest: datetime | None = None  # the earliest instant that the site may mean, if it is unclear
    witness: Witness | None = None

    @property
    def is_from_a_system(self) -> bool:
        """Whether only the submission system gives it."""
        return self.witness is not None and self.witness.evidence == self.evidence

    @property
    def timing_evidence(self) -> dict[str, Evidence]:
        """By TIME and ZONE."""
        return {part: its for part, its in ((TIME, self.time_evidence), (ZONE, self.zone_evidence)) if its}

    @property
    def notes(self) -> list[Evidence]:
        """The evidence for its time and zone, where that is not in its own quotation."""
        if not (self.time_evidence or self.zone_evidence):
            return []
        others = (its for its in self.timing_evidence.values() if its.quote not in self.evidence.quote)
        return list({its.quote: its for its in others}.values())

    @property
    def instant(self) -> datetime | None:
        """The exact instant, if known. With a zone but no time, it is the end of that day."""
        return None if self.earliest else instant(self.day, self.time_of_day or END_OF_DAY, self.zone)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """TIME and ZONE, each if the instant depends on it but it was not stated."""
        ends_with_its_day = self.time_of_day is None and self.instant
        return tuple(
            part for part in (TIME, ZONE) if part in self.assumed or (part == TIME and ends_with_its_day)
        )

    @property
    def text(self) -> str:
        return self.day.isoformat()

    def beside(self, other: "Value") -> str:
        """Return its day, and its time and zone too if the other has the same day."""
        clock = f"{self.time_of_day:%H:%M}" if self.time_of_day else ""
        return " ".join(filter(None, (self.text, clock, self.zone))) if self.day == other.day else self.text

    @property
    def rival(self) -> "Value | None":
        """The other date, while this one is in dispute."""
        if not (self.standing and (rival := self.standing.rival) and rival.text):
            return None
        return Value(date.fromisoformat(rival.text), rival.evidence, rival.time_of_day, rival.zone)

    @property
    def safest(self) -> "Value":
        """Of a deadline and its rival, the earlier is the one to count down to."""
        if not (rival := self.rival):
            return self
        own, its = self.instant, rival.instant
        return rival if (its < own if own and its else rival.day < self.day) else self

    @property
    def latest(self) -> "Value":
        """Of a deadline and its rival, the later is the one until which it may still be open."""
        return (self.rival or self) if self.safest is self else self


@dataclass(frozen=True)
class Fact:
    """A value that is no date: the place, the full name, a better link, the status, or where to submit."""

    text: str
    evidence: Evidence
    standing: Standing | None = None


@dataclass(frozen=True)
class OtherDate:
    """Another track's deadline, or a further step of the main track such as the rebuttal."""

    track: str
    round_name: str
    step: str
    value: Value
    round_id: int | None = None  # set once stored


@dataclass(frozen=True)
class Round:
    """One submission cycle of the main track."""

    deadlines: Mapping[Field, Value]
    name: str = ""
    id: int | None = None  # set once stored

    @property
    def due(self) -> date:
        """The day that places this round among the others."""
        if paper := self.deadlines.get(Field.PAPER):
            return paper.day
        return min(value.day for value in self.deadlines.values())

    @property
    def is_from_a_system(self) -> bool:
        return all(value.is_from_a_system for value in self.deadlines.values())


@dataclass(frozen=True)
class Schedule:
    rounds: tuple[Round, ...] = ()  # earliest first; none is empty
    event: Mapping[Field, Value] = field(default_factory=dict)
    others: tuple[OtherDate, ...] = ()
    facts: Mapping[str, Fact] = field(default_factory=dict)  # by the names in FACTS

    @property
    def status(self) -> str | None:
        return self.facts[STATUS].text if STATUS in self.facts else None

    def values(self) -> Iterator[Value]:
        """The main track's deadlines, and the event's days."""
        for round_ in self.rounds:
            yield from round_.deadlines.values()
        yield from self.event.values()

    def everything(self) -> Iterator[Value | Fact]:
        yield from self.values()
        yield from (other.value for other in self.others)
        yield from self.facts.values()

    def further_steps(self, round_: Round) -> dict[str, Value]:
        """Return the round's further steps. Ids are compared too, since two rounds may share a name."""
        own = (
            other for other in self.others if other.track == MAIN_TRACK and other.round_name == round_.name
        )
        return {other.step: other.value for other in own if other.round_id in (None, round_.id)}

    def round_before(self, day: date) -> int | None:
        """Return the index of the last round due by that day. A source's further step belongs to it."""
        return max((n for n, round_ in enumerate(self.rounds) if round_.due <= day), default=None)

    def current_round(self, today: date) -> Round | None:
        """Return the next round that is still open, or else the last."""
        still_open = (round_ for round_ in self.rounds if round_.due >= today)
        return next(still_open, self.rounds[-1] if self.rounds else None)

    def headline(self, today: date) -> dict[Field, Value]:
        current = self.current_round(today)
        return {**(current.deadlines if current else {}), **self.event}

    def disputed(self, today: date) -> list[str]:
        """Return the names of the headline dates and the facts that have a rival."""
        dates = self.headline(today)
        shown = [(name.value, dates[name].standing) for name in Field if name in dates]
        shown += [(name, self.facts[name].standing) for name in FACTS if name in self.facts]
        return [name for name, standing in shown if standing and standing.rival]

    def last_day(self, year: int) -> date:
        """Return the event's last day, or the end of its year if that is not known."""
        return max((value.day for value in self.event.values()), default=date(year, 12, 31))

    def is_long_over(self, year: int, today: date) -> bool:
        return today - self.last_day(year) > _LONG_OVER


@dataclass(frozen=True)
class SystemRival:
    """The other side of a difference between a site and its submission system."""

    step: Field
    against: date  # the day that is published
    value: Value
    is_fresh: bool  # the system has said so on this very visit


@dataclass(frozen=True)
class Findings:
    """What a visit saw besides the values that it is sure of."""

    with_unsure: Schedule = field(default_factory=Schedule)
    replaced: frozenset[tuple[str, date]] = frozenset()  # steps and days that the site shows as superseded
    to_be_announced: Mapping[Field, Evidence] = field(default_factory=dict)
    names_itself: bool = False  # by acronym and year
    dropped: Mapping[Field, Evidence] = field(default_factory=dict)  # steps that are "no longer required"
    earlier_paper: Value | None = None  # a paper deadline that lost to a later one, but is not struck out
    rivals: tuple[SystemRival, ...] = ()
    stale_pages: frozenset[str] = frozenset()  # of systems that failed, and whose last answer stands


def can_precede(earlier: Field, earlier_day: date, later: Field, later_day: date) -> bool:
    """Whether one round can have these two dates; `earlier` comes before `later` in Field."""
    if earlier is Field.CAMERA_READY:
        return True  # proceedings may be made after the event
    if later in (Field.NOTIFICATION, Field.CAMERA_READY) and earlier is not Field.NOTIFICATION:
        return earlier_day < later_day
    return earlier_day <= later_day


def impossible_pairs(values: Mapping[Field, Value]) -> list[tuple[Field, Field]]:
    present = [name for name in Field if name in values]
    return [
        (earlier, later)
        for earlier, later in combinations(present, 2)
        if not can_precede(earlier, values[earlier].day, later, values[later].day)
    ]
