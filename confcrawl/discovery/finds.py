"""An edition that `discover` has come upon, and whether the directory has it already."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property

from confcrawl.model.edition import Edition
from confcrawl.model.names import is_one_subject, subject_words
from confcrawl.model.schedule import Schedule
from confcrawl.net.urls import page_key
from confcrawl.text import compact


class HoldReason(StrEnum):
    """Why a find is held. The values are stored, and printed as they are."""

    NONE = ""
    GUESSED = "its address was guessed, and nothing known links to it"
    SHARED_HOST = "others may publish on that host too, and the series does not link to it"
    OTHER_NAME = "its full name is not the series'"
    UNCLEAR = "the page names the edition, but may not be its own site"
    CALLED_OFF = "the page says that it is called off"
    NEW = "the directory does not have it"
    STILL_THERE = "its old address is not gone for good, or the new one has no dates"


@dataclass(frozen=True)
class Find:
    acronym: str
    year: int
    url: str
    quote: str  # the words by which the page names itself
    found_on: str  # the page that links to it, or the address that it was worked out from
    name: str = ""
    dates: dict[str, str] = field(default_factory=dict)  # by Field, as ISO days
    doubt: HoldReason = HoldReason.NONE
    follows: str = ""  # the id of an earlier edition of its series
    moves: str = ""  # the id of the known edition whose new address it is


@dataclass(frozen=True)
class KnownEdition:
    """An edition of the directory, or a find that waits for review."""

    edition: Edition
    aliases: Collection[str] = ()
    name: str = ""
    dates: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, find: Find) -> "KnownEdition":
        return cls(Edition("", find.acronym, find.year, find.url), (), find.name, find.dates)

    @cached_property
    def names(self) -> set[str]:
        return {compact(self.edition.acronym), *self.aliases}


class KnownEditions:
    def __init__(self, known: Iterable[KnownEdition]) -> None:
        self.series: dict[str, list[KnownEdition]] = defaultdict(list)  # each oldest first
        self._by_year: dict[int | None, list[KnownEdition]] = defaultdict(list)
        self._by_name: dict[str, list[KnownEdition]] = defaultdict(list)
        for each in sorted(known, key=lambda each: each.edition.year or 0):
            self.series[each.edition.series].append(each)
            self._by_year[each.edition.year].append(each)
            for name in each.names:
                self._by_name[name].append(each)

    def has(self, find: Find) -> bool:
        return any(is_same_edition(find, known, self.name_of(known)) for known in self._by_year[find.year])

    def has_page(self, find: Find) -> bool:
        """Under its name, that is: joint conferences do share one."""
        same_year = (
            known for known in self._by_name[compact(find.acronym)] if known.edition.year == find.year
        )
        return any(page_key(known.edition.url) == page_key(find.url) for known in same_year)

    def name_of(self, known: KnownEdition) -> str:
        """Its full name, or else its series' latest."""
        return known.name or full_name(self.series[known.edition.series])

    def earlier_edition(self, find: Find) -> Edition | None:
        """Of the one series that it could belong to."""
        namesakes = self._by_name[compact(find.acronym)]
        fitting = [known.edition for known in namesakes if not _differ(find.name, self.name_of(known))]
        return fitting[-1] if len({edition.series for edition in fitting}) == 1 else None


def days_of(schedule: Schedule, today: date) -> dict[str, str]:
    return {name.value: value.text for name, value in schedule.headline(today).items()}


def is_to_come(dates: dict[str, str], year: int | None, today: date) -> bool:
    return dates.get("end", f"{year}-12-31") >= today.isoformat()


def full_name(series: Sequence[KnownEdition]) -> str:
    return next((known.name for known in reversed(series) if subject_words(known.name)), "")


def is_same_edition(find: Find, known: KnownEdition, known_name: str) -> bool:
    """In doubt it is: a duplicate would be worse than a conference that is missed."""
    if find.year != known.edition.year:
        return False
    acronym = compact(find.acronym)
    if page_key(find.url) == page_key(known.edition.url):
        return True
    shared = {step for step, day in find.dates.items() if known.dates.get(step) == day}
    if acronym in known.names:
        return not _differ(find.name, known_name) or "start" in shared
    is_alike = any(acronym in name or name in acronym for name in known.names if len(name) > 2)
    has_its_name = len(subject_words(find.name)) > 1 and subject_words(find.name) == subject_words(known_name)
    starts_apart = "start" in find.dates and "start" in known.dates and "start" not in shared
    return (is_alike and "start" in shared) or (has_its_name and not starts_apart) or len(shared) > 3


def _differ(name: str, other: str) -> bool:
    one, two = subject_words(name), subject_words(other)
    return bool(one and two) and not is_one_subject(one, two)
