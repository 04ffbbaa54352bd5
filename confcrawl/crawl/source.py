"""One site's pages for one visit, each had in the cheapest way that is still right.

In that order: its stored Layout, if neither it nor what it loads has changed; an outline of its HTML,
if it cannot matter; a render.
"""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace
from scrapy.crawler import Crawler

from confcrawl import clock
from confcrawl.crawl.loading import Missing, is_out_of_patience, lacks
from confcrawl.crawl.revalidation import Revalidation
from confcrawl.crawl.watching import WatchedResources, affordable
from confcrawl.documents.kinds import Unreadable
from confcrawl.download.allowance import Allowance
from confcrawl.download.browser.layout import Rendering, render_request
from confcrawl.download.browser.resources import Resource
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError
from confcrawl.download.http.fetching import ResourceVersions, fetch
from confcrawl.download.outline import outline
from confcrawl.model.edition import Outcome
from confcrawl.model.layout import Layout, Medium, Outline
from confcrawl.model.memory import LoadMemory, PageMemory, SiteMemory
from confcrawl.model.version import Version
from confcrawl.navigation.relevance import NeedsRender, ScriptsWork
from confcrawl.net.urls import page_key

_MOST_PAGES = 50  # whose way of loading is remembered


@dataclass(frozen=True)
class LastVisit:
    memory: SiteMemory
    parts: ResourceVersions
    snapshot: Callable[[bytes], Awaitable[Layout | None]]
    urgent_pages: Collection[str] = ()  # by page_key: those that prove a deadline which is near
    evidence_pages: Collection[str] = ()  # by page_key


class SiteSource:
    def __init__(self, crawler: Crawler, past: LastVisit | None = None) -> None:
        self._crawler, self._past, self._now = crawler, past, clock.now()
        self._allowance = Allowance.from_settings(crawler.settings)
        before, urgent_pages = (past.memory, past.urgent_pages) if past else (SiteMemory(), ())
        parts = past.parts if past else ResourceVersions(crawler)
        self.revalidation = Revalidation(crawler, before, parts, urgent_pages, self._allowance)
        self._pages: dict[str, PageMemory] = {}  # this and the parts are for the next visit's memory
        self._parts: dict[str, Resource] = {}
        self._loadings = dict(before.loadings)

    @property
    def has_answered(self) -> bool:
        return any(page.version.is_content for page in self._pages.values())

    def memory(self, renderer: bytes, banners: list[Version]) -> SiteMemory:
        """Of the pages that `layout` was asked for."""
        parts = {part.version.asked: part.version for part in affordable(self._parts.values())}
        pages = dict(self._pages)
        for url, page in self._pages.items():
            if len(kept := tuple(filter(parts.__contains__, page.parts))) < len(page.parts):
                pages[url] = replace(page, parts=kept, is_sealed=False)
        return SiteMemory(
            renderer, pages, parts, banners, None, dict([*self._loadings.items()][-_MOST_PAGES:])
        )

    async def layout(self, url: str, needs_render: NeedsRender | None = None) -> Layout:
        """A page that does not need a render is only outlined."""
        if (page := await self.revalidation.unchanged_page(url)) and (
            layout := await self._recall(url, page)
        ):
            return layout
        fetched = self.revalidation.take_answer(url) or await fetch(self._crawler, url, self._allowance)
        self._pages[url] = PageMemory(fetched.version, self._now)
        if fetched.error:
            raise fetched.error
        assert fetched.response
        try:
            return await self._read(url, Document.from_response(fetched.response), needs_render)
        except Unreadable as reason:
            raise PageError(Outcome.UNREADABLE, str(reason)) from None
        except Exception as error:
            is_final = isinstance(error, PageError) and error.is_final
            self._pages[url] = replace(self._pages[url], must_be_rendered=not is_final)
            raise

    async def _recall(self, url: str, page: PageMemory) -> Layout | None:
        if not (self._past and page.snapshot and (layout := await self._past.snapshot(page.snapshot))):
            return None
        self._pages[url] = page
        for asked in page.parts:
            self._parts.setdefault(
                asked, Resource(self.revalidation.parts[asked], is_data=asked in page.data)
            )
        self._allowance.words -= len(layout.words)
        self._crawler.stats.inc_value("layout/unchanged")
        return layout

    async def _read(self, url: str, document: Document, needs_render: NeedsRender | None) -> Layout:
        needs_outline = document.medium is Medium.PAGE and (needs_render or document.has_scripts)
        sketch = outline(document) if needs_outline else None
        site_is_script_filled = any(page.is_script_filled for page in self._pages.values())
        if sketch and needs_render and not await needs_render(sketch, site_is_script_filled):
            self._allowance.words -= len(sketch.layout.words)
            self._crawler.stats.inc_value("layout/skipped")
            return sketch.layout
        rendering, work = await self._render_whole(url, document, sketch)
        watch = WatchedResources.of(rendering, work.writes_dates)
        for part in watch.parts:
            self._parts.setdefault(part.version.asked, self.revalidation.with_digests(part))
        self._pages[url] = replace(
            self._pages[url],
            snapshot=rendering.layout.digest,
            url=rendering.layout.url,
            parts=tuple(dict.fromkeys(part.version.asked for part in watch.parts)),
            data=frozenset(part.version.asked for part in watch.parts if part.is_data),
            is_sealed=watch.is_complete and not document.has_scripts,
            is_script_filled=work.fills_the_page or work.writes_dates,
            must_be_rendered=watch.needs_render or bool(rendering.stalled),
        )
        return rendering.layout

    async def _render_whole(
        self, url: str, document: Document, sketch: Outline | None
    ) -> tuple[Rendering, ScriptsWork]:
        """A page that lacks something new gets a second, longer try. If it still does, it has failed."""
        is_known = url in self._loadings or (self._past and page_key(url) in self._past.evidence_pages)
        before = self._loadings.get(url, LoadMemory())
        text = (
            sha256(" ".join(word.text for word in sketch.layout.words).encode()).digest() if sketch else b""
        )

        async def render(is_patient: bool) -> tuple[Rendering, ScriptsWork, list[Missing]]:
            request = render_request(document, self._allowance, is_patient)
            rendering: Rendering = (await self._crawler.engine.download_async(request)).meta["rendering"]
            work = ScriptsWork.of(sketch, rendering.layout) if document.has_scripts else ScriptsWork()
            return rendering, work, lacks(rendering, before, LoadMemory(work.writes_dates, text=text))

        rendering, work, lacking = await render(is_patient=False)
        if any(lack.key not in before.lacking for lack in lacking):
            with suppress(PageError):
                rendering, work, lacking = await render(is_patient=True)
        # On a page never read before, what is merely slow may always be so.
        new = [lack for lack in lacking if lack.key not in before.lacking and (is_known or not lack.is_slow)]
        if new and not is_out_of_patience(before, new, self._now):
            self._loadings[url] = replace(before, unfinished_since=before.unfinished_since or self._now)
            raise PageError(Outcome.PARTIAL, f"it did not finish loading: {new[0].reason}")
        self._loadings.pop(url, None)  # so that the latest come last
        self._loadings[url] = LoadMemory(
            work.writes_dates, frozenset(lack.key for lack in lacking), text=text
        )
        return rendering, work
