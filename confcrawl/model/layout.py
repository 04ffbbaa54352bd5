"""What a reader sees on one page, document or banner: all that extraction is given.

Layouts are stored, and `download/browser/layout.js` writes the array-like structs by position.
So add fields only at the end, with a default.
"""

import hashlib
from enum import IntEnum, StrEnum
from functools import cached_property

from msgspec import Struct, json


class Box(Struct, array_like=True, frozen=True, gc=False):
    """A rectangle in CSS pixels, from the top left corner of the page."""

    left: int
    top: int
    right: int
    bottom: int


class Gap(IntEnum):
    """What separates a word from the one before it."""

    NONE = 0  # as in 1<sup>st</sup>
    SPACE = 1  # also where a line merely wraps
    BREAK = 2  # the author began a new line


class Word(Struct, array_like=True, frozen=True, gc=False):
    text: str
    node: int  # its text node, counted in document order
    block: int  # index into Layout.blocks
    box: Box
    size: int  # font size in pixels
    struck: bool
    bold: bool
    gap: Gap


class Role(StrEnum):
    PLAIN = ""
    HEADING = "heading"
    TABLE = "table"
    ROW = "row"
    CELL = "cell"
    HEADER_CELL = "header_cell"
    LIST = "list"
    ITEM = "item"
    NAVIGATION = "navigation"
    FOOTER = "footer"


class Visibility(IntEnum):
    SHOWN = 0
    COLLAPSED = 1  # a click or a scroll away: a tab, an accordion, a fade-in
    HIDDEN = 2  # nothing on the page is seen to reveal it


class Block(Struct, array_like=True, frozen=True, gc=False):
    """An element that starts a box of its own. A parent always comes before its children."""

    parent: int  # -1 for the root
    role: Role
    box: Box
    visibility: Visibility
    name: str  # the text of the tab or button that reveals it


class LinkKind(StrEnum):
    ANCHOR = "anchor"
    FRAME = "frame"


class Link(Struct, array_like=True, frozen=True, gc=False):
    url: str
    kind: LinkKind
    text: str
    start: int  # its words are Layout.words[start:end]; none for an image or a closed menu
    end: int


VISITORS_TIME = "visitors_time"


class Note(Struct, array_like=True, frozen=True, gc=False):
    """Text that is not printed on the page: a tooltip, an image's description, or an instant in the markup.

    A VISITORS_TIME note has the text that a script shows in place of that word in another time zone.
    """

    attribute: str  # "title", "alt", "datetime" or VISITORS_TIME
    text: str
    start: int  # the words that it is attached to, as for Link
    end: int


class Picture(Struct, array_like=True, frozen=True, gc=False):
    """An image or a background near the top of the page, which may be its banner."""

    url: str
    box: Box  # empty if only the image itself knows its size, since the browser does not load it


class Medium(StrEnum):
    PAGE = "page"
    PDF = "pdf"
    DOCX = "docx"
    TEXT = "text"
    BANNER = "banner"  # the words in a page's picture
    OUTLINE = "outline"  # a page that was not worth a render; only the walk sees it

    @property
    def is_document(self) -> bool:
        return self in (Medium.PDF, Medium.DOCX, Medium.TEXT)


class Layout(Struct, frozen=True, omit_defaults=True, dict=True):
    url: str
    title: str = ""
    description: str = ""
    language: str = ""
    words: tuple[Word, ...] = ()
    blocks: tuple[Block, ...] = ()
    links: tuple[Link, ...] = ()
    notes: tuple[Note, ...] = ()
    json_ld: tuple[str, ...] = ()
    forwards_to: str = ""  # where a meta refresh or a script sends the visitor
    pictures: tuple[Picture, ...] = ()
    medium: Medium = Medium.PAGE

    @cached_property
    def digest(self) -> bytes:
        """The key of its snapshot."""
        return hashlib.sha256(json.encode(self)).digest()


class Outline(Struct, frozen=True):
    layout: Layout
    headings: str  # the top-level headings
    unseen: str  # inline scripts and data, tooltips, descriptions
    has_scripts: bool
    has_more: bool  # frames, a refresh, or links that only a browser can follow
