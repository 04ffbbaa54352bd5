"""What is kept of a site from one visit to the next, so that what has not changed is not read again.

It is only a cache. It is ignored if it cannot be decoded, or was made by another version of the code.
"""

from datetime import datetime

from msgspec import Struct

from confcrawl.model.edition import Outcome, PageFailure
from confcrawl.model.schedule import Findings, Schedule
from confcrawl.model.systems import SiteLinks
from confcrawl.model.version import Version


class PageMemory(Struct, frozen=True):
    version: Version
    read_at: datetime  # when it was last rendered, or found to be byte-identical
    snapshot: bytes | None = None  # its Layout's digest; none if it was not rendered
    url: str = ""  # the Layout's URL
    parts: tuple[str, ...] = ()  # the resources that it loads, as keys of SiteMemory.parts
    data: frozenset[str] = frozenset()  # the parts that scripts fetched
    is_sealed: bool = True  # it depends only on its own bytes and its parts
    is_script_filled: bool = False
    must_be_rendered: bool = False  # only a render can tell whether it has changed


class LoadMemory(Struct, frozen=True):
    """How a page loaded last time, which is used to tell whether it has finished loading now."""

    writes_dates: bool = False  # its scripts added dates to the page
    lacking: frozenset[str] = frozenset()  # what failed to load even then
    unfinished_since: datetime | None = None
    text: bytes = b""  # a digest of the words in its HTML


class ReadingKey(Struct, frozen=True):
    """The conditions under which a cached reading of an unchanged site may be reused."""

    reader: bytes  # a fingerprint of all the reading's inputs except the site
    evidence_pages: frozenset[str]  # the pages that the walk had to read, and did

    def covers(self, reader: bytes, evidence_pages: frozenset[str]) -> bool:
        return reader == self.reader and evidence_pages <= self.evidence_pages


class CachedReading(Struct, frozen=True):
    """The pipelines' result for the site, before the write policy is applied."""

    key: ReadingKey
    outcome: Outcome
    detail: str
    pages: list[tuple[str, bytes]]  # each one's URL and snapshot
    failures: list[PageFailure]
    sure: Schedule
    findings: Findings
    links: SiteLinks = SiteLinks()


class SiteMemory(Struct, frozen=True):
    renderer: bytes = b""  # a fingerprint of the code that made its snapshots
    pages: dict[str, PageMemory] = {}  # by the address asked for, in the order of the walk
    parts: dict[str, Version] = {}
    banners: list[Version] = []
    reading: CachedReading | None = None
    loadings: dict[str, LoadMemory] = {}  # by requested URL; kept across failures and upgrades
