"""What the crawl asks of a worker process, and what it answers. Each message follows its length."""

import struct
from typing import TypeAlias

from msgspec import Struct

from confcrawl.model.draft import Draft
from confcrawl.model.layout import Layout, Medium

LENGTH = struct.Struct("!I")


class ReadJob(Struct, frozen=True):
    medium: Medium
    body: bytes
    content_type: str = ""  # of a text
    tesseract: str = ""  # for a banner: the program, and its names for the site's languages
    languages: tuple[str, ...] = ()
    is_a_draft: bool = False  # a paper, and not a call


class Limits(Struct, frozen=True):
    seconds: float
    memory: int  # bytes
    pages: int
    words: int


class ReadFailure(Struct, frozen=True, tag=True):
    reason: str
    is_final: bool  # another try would end the same way


class ReadResult(Struct, frozen=True, tag=True):
    layout: Layout | None = None
    html: str = ""  # of a Word file, which the browser must set
    draft: Draft | None = None


Answer: TypeAlias = ReadResult | ReadFailure
