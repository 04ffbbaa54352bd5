"""A paper that is looking for a conference."""

from msgspec import Struct


class Reference(Struct, frozen=True):
    authors: tuple[str, ...]
    title: str
    venue: str  # as printed, such as "Proc. of PLDI '08"
    year: int | None


class Draft(Struct, frozen=True):
    title: str = ""
    authors: tuple[str, ...] = ()
    abstract: str = ""  # or the opening words, if there is no abstract
    references: tuple[Reference, ...] = ()


class SeriesProfile(Struct, frozen=True):
    """What the directory knows of a series, for comparing it with a draft."""

    series: str
    acronym: str  # of its latest edition
    acronyms: tuple[str, ...] = ()  # every one that it has had, and its key in dblp
    names: tuple[str, ...] = ()  # in full, the latest first
    tags: tuple[str, ...] = ()
    ranks: dict[str, str] = {}
    topics: tuple[str, ...] = ()  # these two from its latest call that was read
    phrases: tuple[str, ...] = ()
