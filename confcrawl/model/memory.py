"""What is kept of a site from one visit to the next, so that what has not changed is not read again.

It is only a cache: one that cannot be decoded, or that other code has made, counts as none.
"""

from datetime import datetime

from msgspec import Struct

from confcrawl.model.edition import Outcome, PageFailure
from confcrawl.model.schedule import Findings, Schedule
from confcrawl.model.version import Version


class PageMemory(Struct, frozen=True):
    version: Version
    read_at: datetime  # when it was last rendered, or found to be the same to the byte
    snapshot: bytes | None = None  # its Layout's digest; none if it was not rendered
    url: str = ""  # its Layout's
    parts: tuple[str, ...] = ()  # addresses in SiteMemory.parts
    data: frozenset[str] = frozenset()  # those of them that scripts have fetched
    is_sealed: bool = True  # its bytes and its parts are all that it depends on
    is_script_filled: bool = False
    must_be_rendered: bool = False  # nothing else can tell whether it has changed


class LoadMemory(Struct, frozen=True):
    """How a page loaded when it was last read, by which to tell tonight whether it has finished."""

    writes_dates: bool = False  # its scripts did
    lacking: frozenset[str] = frozenset()  # what it did without even then
    unfinished_since: datetime | None = None
    text: bytes = b""  # a digest of the words in its HTML


class ReadingKey(Struct, frozen=True):
    """When a reading may be used again, if the site is unchanged."""

    reader: bytes  # a fingerprint of everything but the site that went into it
    evidence_pages: frozenset[str]  # those that the walk would have had to read, and did

    def covers(self, reader: bytes, evidence_pages: frozenset[str]) -> bool:
        return reader == self.reader and evidence_pages <= self.evidence_pages


class CachedReading(Struct, frozen=True):
    """What the pipelines made of the site, before the store had its say."""

    key: ReadingKey
    outcome: Outcome
    detail: str
    pages: list[tuple[str, bytes]]  # each one's URL and snapshot
    failures: list[PageFailure]
    sure: Schedule
    findings: Findings


class SiteMemory(Struct, frozen=True):
    renderer: bytes = b""  # a fingerprint of the code that made its snapshots
    pages: dict[str, PageMemory] = {}  # by the address asked for, in the order of the walk
    parts: dict[str, Version] = {}
    banners: list[Version] = []
    reading: CachedReading | None = None
    loadings: dict[str, LoadMemory] = {}  # by the address asked for; they outlast failures and upgrades
