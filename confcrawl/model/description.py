"""What an edition is about, as its own call says."""

from msgspec import Struct


class Topic(Struct, frozen=True):
    """One of OpenAlex's research topics, with its parents."""

    id: str
    name: str
    subfield: str
    field: str
    domain: str


class PageText(Struct, frozen=True):
    """A page's or a document's own words, without menus and boilerplate."""

    url: str
    text: str


class Description(Struct, frozen=True):
    topics: tuple[Topic, ...] = ()  # the best first
    phrases: tuple[str, ...] = ()  # the key phrases, the best first
    texts: tuple[PageText, ...] = ()
