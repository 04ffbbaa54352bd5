"""What a submission system says of an edition. These are stored as JSON, so a new field needs a default."""

from datetime import datetime

from msgspec import Struct

from confcrawl.model.schedule import Field, Value


class SubmissionLink(Struct, frozen=True):
    """A link on the edition's site that may lead to its submission system."""

    url: str
    quote: str  # the words around it
    page: str


class SiteLinks(Struct, frozen=True):
    links: tuple[SubmissionLink, ...] = ()  # the likeliest first
    title: str = ""  # the entry page's title and first heading
    opening: str = ""  # its first words, which say what the edition calls itself


class Closing(Struct, frozen=True):
    """One deadline in a system."""

    value: Value
    steps: tuple[Field, ...]  # those that it may be, the likeliest first
    label: str = ""  # the system's name for its round or track
    only_confirms: bool = False  # its step is too unclear for it to add or dispute a date


class SystemReading(Struct, frozen=True):
    link: SubmissionLink
    asked_at: datetime
    system: str = ""  # empty if the link leads to none that is known
    page: str = ""  # its public page with the deadlines
    title: str = ""  # what the system calls the conference; empty if it has never answered
    closings: tuple[Closing, ...] = ()
    is_fresh: bool = True  # false if it failed on the latest visit, and this is what it last said
