"""One site's pages for one visit, each had in the cheapest way that is still right.

In that order: its stored Layout, if neither it nor what it loads has changed; an outline of its HTML,
if it cannot matter; a render.
"""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import timedelta

from msgspec.structs import replace
from scrapy.crawler import Crawler

from confcrawl.base import clock
from confcrawl.base.urls import page_key
from confcrawl.documents.kinds import Unreadable
from confcrawl.download.allowance import Allowance
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError
from confcrawl.download.fetching import Fetched, fetch, present_version
from confcrawl.download.layout import Rendering, render_request
from confcrawl.download.loads import Part
from confcrawl.download.outline import outline
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Outcome
from confcrawl.model.layout import Layout, Medium
from confcrawl.model.memory import PageMemory, Reading, SiteMemory
from confcrawl.model.version import Version
from confcrawl.navigation.relevance import ScriptsWork, could_matter
from confcrawl.spiders.watching import Watch, affordable

# Each is a little under its round figure, so that a job at the same hour each day is never too early.
_WEEKLY, _DAILY = timedelta(days=6, hours=20), timedelta(hours=20)


@dataclass(frozen=True)
class Past:
    memory: SiteMemory
    snapshot: Callable[[bytes], Awaitable[Layout | None]]
    urgent_pages: Collection[str] = ()  # by page_key: those that prove a deadline which is near


class SiteSource:
    def __init__(self, crawler: Crawler, past: Past | None = None) -> None:
        self._crawler, self._past, self._now = crawler, past, clock.now()
        self._before = past.memory if past else SiteMemory()
        self._allowance = Allowance.from_settings(crawler.settings)
        self._for_parts = Allowance.from_settings(crawler.settings)  # so that they cannot starve the walk
        self._fetched: dict[str, Fetched] = {}
        self._unchanged: dict[str, PageMemory] = {}
        self._present: dict[str, Version] = {}
        self._pages: dict[str, PageMemory] = {}
        self._parts: dict[str, Part] = {}

    async def is_unchanged(self) -> bool:
        """Whether the whole site is as it was. What is learnt here is not asked again by the walk."""
        for url in self._before.pages:
            if not await self._is_unchanged(url):
                return False
        for known in self._before.banners:
            fetched = await fetch(self._crawler, known.asked, self._for_parts, known, accept="image/*")
            if not fetched.version.is_same_as(known):
                return False
        return True

    @property
    def has_answered(self) -> bool:
        return any(page.version.is_content for page in self._pages.values())

    def unchanged_memory(self) -> SiteMemory:
        return replace(self._before, pages=self._unchanged, parts=self._before.parts | self._present)

    def memory(self, renderer: bytes, banners: list[Version], reading: Reading | None) -> SiteMemory:
        """Of the pages that `layout` was asked for."""
        parts = {part.version.asked: part.version for part in affordable(self._parts.values())}
        pages = dict(self._pages)
        for url, page in self._pages.items():
            if len(kept := tuple(filter(parts.__contains__, page.parts))) < len(page.parts):
                pages[url] = replace(page, parts=kept, is_sealed=False)
        return SiteMemory(renderer, pages, parts, banners, reading)

    async def layout(self, url: str, skip_by: Vocabulary | None = None) -> Layout:
        """With a vocabulary to judge it by, a page that cannot matter is only outlined."""
        if await self._is_unchanged(url) and (layout := await self._recall(url)):
            return layout
        fetched = self._fetched.pop(url, None)
        if not fetched or not (fetched.response or fetched.error):
            fetched = await fetch(self._crawler, url, self._allowance)
        self._pages[url] = PageMemory(fetched.version, self._now)
        if fetched.error:
            raise fetched.error
        assert fetched.response
        try:
            return await self._read(url, Document.from_response(fetched.response), skip_by)
        except Unreadable as reason:
            raise PageError(Outcome.UNREADABLE, str(reason)) from None
        except Exception as error:
            is_final = isinstance(error, PageError) and error.is_final
            self._pages[url] = replace(self._pages[url], must_be_rendered=not is_final)
            raise

    async def _is_unchanged(self, url: str) -> bool:
        if url in self._fetched or not (page := self._before.pages.get(url)):
            return url in self._unchanged
        is_urgent = self._past and page.url and page_key(page.url) in self._past.urgent_pages
        age = self._now - page.read_at
        is_stale = not timedelta(0) <= age < (_DAILY if is_urgent else _WEEKLY)
        known = None if is_stale or page.must_be_rendered else page.version
        fetched = self._fetched[url] = await fetch(self._crawler, url, self._allowance, known)
        if page.must_be_rendered or not fetched.version.is_same_as(page.version):
            return False
        if getattr(fetched.error, "retry_after", 0):
            return False  # the walk reports how long
        if is_stale and not (page.is_sealed and fetched.version.exact == page.version.exact):
            return False
        for part in map(self._before.parts.__getitem__, page.parts):
            if part.asked not in self._present:
                self._present[part.asked] = await present_version(self._crawler, part, self._for_parts)
            if not self._present[part.asked].is_same_as(part):
                return False
        # The exact digest stays that of the bytes which were read.
        version = replace(fetched.version, exact=page.version.exact)
        self._unchanged[url] = replace(page, version=version, read_at=self._now if is_stale else page.read_at)
        if page.snapshot:
            self._fetched[url] = Fetched(version)  # its body would only take up room
        return True

    async def _recall(self, url: str) -> Layout | None:
        page = self._unchanged[url]
        if not (self._past and page.snapshot and (layout := await self._past.snapshot(page.snapshot))):
            return None
        self._pages[url] = page
        for asked in page.parts:
            self._parts.setdefault(asked, Part(self._present[asked], is_data=asked in page.data))
        self._allowance.words -= len(layout.words)
        self._crawler.stats.inc_value("layout/unchanged")
        return layout

    async def _read(self, url: str, document: Document, skip_by: Vocabulary | None) -> Layout:
        needs_outline = document.medium is Medium.PAGE and (skip_by or document.has_scripts)
        sketch = outline(document) if needs_outline else None
        site_is_script_filled = any(page.is_script_filled for page in self._pages.values())
        if sketch and skip_by and not could_matter(sketch, skip_by, site_is_script_filled):
            self._allowance.words -= len(sketch.layout.words)
            self._crawler.stats.inc_value("layout/skipped")
            return sketch.layout
        response = await self._crawler.engine.download_async(render_request(document, self._allowance))
        rendering: Rendering = response.meta["rendering"]
        work = ScriptsWork.of(sketch, rendering.layout) if document.has_scripts else ScriptsWork()
        watch = Watch.of(rendering, work.writes_dates)
        for part in watch.parts:
            self._parts.setdefault(part.version.asked, self._with_digests(part))
        self._pages[url] = replace(
            self._pages[url],
            snapshot=rendering.layout.digest,
            url=rendering.layout.url,
            parts=tuple(dict.fromkeys(part.version.asked for part in watch.parts)),
            data=frozenset(part.version.asked for part in watch.parts if part.is_data),
            is_sealed=watch.is_complete and not document.has_scripts,
            is_script_filled=work.fills_the_page or work.writes_dates,
            must_be_rendered=watch.is_in_vain or not rendering.is_whole,
        )
        return rendering.layout

    def _with_digests(self, part: Part) -> Part:
        """Fetched a moment before the browser's copy, it has digests, which outlast a changing ETag."""
        fetched = self._present.get(part.version.asked)
        is_better = fetched and fetched.steady and part.version.is_content and not part.is_data
        return Part(fetched, is_data=False) if fetched and is_better else part
