"""Asking a site whether its pages, and what they load, are as they were on the last visit."""

from collections.abc import Collection
from datetime import timedelta

from msgspec.structs import replace
from scrapy.crawler import Crawler

from confcrawl import clock
from confcrawl.download.allowance import Allowance
from confcrawl.download.browser.resources import Resource
from confcrawl.download.http.fetching import Fetched, ResourceVersions, fetch
from confcrawl.model.memory import PageMemory, SiteMemory
from confcrawl.model.version import Version
from confcrawl.net.urls import page_key

# Each is a little under its round figure, so that a job at the same hour each day is never too early.
_WEEKLY, _DAILY = timedelta(days=6, hours=20), timedelta(hours=20)


class Revalidation:
    """Nothing is asked twice: what it has fetched, the walk can take."""

    def __init__(
        self,
        crawler: Crawler,
        before: SiteMemory,
        versions: ResourceVersions,
        urgent_pages: Collection[str],
        allowance: Allowance,
    ) -> None:
        self._crawler, self._before, self._now = crawler, before, clock.now()
        self._versions, self._urgent_pages, self._allowance = versions, urgent_pages, allowance
        self._for_parts = Allowance.from_settings(crawler.settings)  # so that they cannot starve the walk
        self._fetched: dict[str, Fetched] = {}
        self._unchanged: dict[str, PageMemory] = {}
        self.parts: dict[str, Version] = {}  # as they are now

    async def is_site_unchanged(self) -> bool:
        for url in self._before.pages:
            if not await self.unchanged_page(url):
                return False
        for known in self._before.banners:
            fetched = await fetch(self._crawler, known.asked, self._for_parts, known, accept="image/*")
            if not fetched.version.is_same_as(known):
                return False
        return True

    def renewed_memory(self) -> SiteMemory:
        """Of a site that is unchanged."""
        return replace(self._before, pages=self._unchanged, parts=self._before.parts | self.parts)

    async def unchanged_page(self, url: str) -> PageMemory | None:
        if url in self._fetched or not (page := self._before.pages.get(url)):
            return self._unchanged.get(url)
        is_stale = self._is_stale(page)
        known = None if is_stale or page.must_be_rendered else page.version
        fetched = self._fetched[url] = await fetch(self._crawler, url, self._allowance, known)
        if page.must_be_rendered or not fetched.version.is_same_as(page.version):
            return None
        if getattr(fetched.error, "retry_after", 0):
            return None  # the walk reports how long
        if is_stale and not (page.is_sealed and fetched.version.exact == page.version.exact):
            return None
        if not await self._are_parts_unchanged(page):
            return None
        # The exact digest stays that of the bytes which were read.
        version = replace(fetched.version, exact=page.version.exact)
        self._unchanged[url] = replace(page, version=version, read_at=self._now if is_stale else page.read_at)
        if page.snapshot:
            self._fetched[url] = Fetched(version)  # its body would only take up room
        return self._unchanged[url]

    def take_answer(self, url: str) -> Fetched | None:
        """If asking has brought the page's body, or its failure."""
        fetched = self._fetched.pop(url, None)
        return fetched if fetched and (fetched.response or fetched.error) else None

    def with_digests(self, part: Resource) -> Resource:
        """Fetched a moment before the browser's copy, it has digests, which outlast a changing ETag."""
        fetched = self.parts.get(part.version.asked)
        is_better = fetched and fetched.steady and part.version.is_content and not part.is_data
        return Resource(fetched, is_data=False) if fetched and is_better else part

    def _is_stale(self, page: PageMemory) -> bool:
        is_urgent = page.url and page_key(page.url) in self._urgent_pages
        return not timedelta(0) <= self._now - page.read_at < (_DAILY if is_urgent else _WEEKLY)

    async def _are_parts_unchanged(self, page: PageMemory) -> bool:
        for part in map(self._before.parts.__getitem__, page.parts):
            if part.asked not in self.parts:
                self.parts[part.asked] = await self._versions.current(part, self._for_parts)
            if not self.parts[part.asked].is_same_as(part):
                return False
        return True
