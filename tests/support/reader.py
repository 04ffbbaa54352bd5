"""Renders HTML in Chromium and reads it, without a crawl, so that each case takes a moment."""

import asyncio
from datetime import UTC, datetime

from msgspec.structs import replace
from playwright.async_api import async_playwright

from confcrawl import settings
from confcrawl.download.browser.chromium import find_browser, launch_options
from confcrawl.download.browser.layout import render
from confcrawl.download.browser.socks import FilteringProxy
from confcrawl.download.browser.tab import Tab
from confcrawl.download.document import Document
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.weights import load_weights
from confcrawl.formats.records.editions import edition_record
from confcrawl.model.edition import Edition
from confcrawl.net.networks import AddressPolicy

ORIGIN = "http://site.invalid"


class Reader:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._proxy = FilteringProxy(AddressPolicy())
        self._loop.run_until_complete(self._start())

    async def _start(self):
        self._playwright = await async_playwright().start()
        options = launch_options(find_browser(""), await self._proxy.start())
        self._browser = await self._playwright.chromium.launch(**options)
        self._tab = await Tab.open(self._browser, "tests")

    def close(self):
        for closing in (self._browser.close(), self._playwright.stop(), self._proxy.close()):
            self._loop.run_until_complete(closing)
        self._loop.close()

    def layout(self, html, path="/"):
        async def rendered():
            headers = (
                ("content-type", "text/html; charset=utf-8"),
                ("content-security-policy", "connect-src 'none'"),
            )
            await self._tab.show(Document(ORIGIN + path, html.encode(), headers), patience=10)
            return (await render(self._tab, settings.PAGE_MAX_WORDS)).layout

        return self._loop.run_until_complete(asyncio.wait_for(rendered(), 60))

    def resolution(self, pages, acronym="ABC", year=2027):
        """`pages` is one page's HTML or Layout, or several by their paths with the entry first."""
        by_path = pages if isinstance(pages, dict) else {"/": pages}
        layouts = [
            self.layout(page, path) if isinstance(page, str) else replace(page, url=ORIGIN + path)
            for path, page in by_path.items()
        ]
        return read_site(layouts, acronym, year, load_weights())

    def __call__(self, pages, acronym="ABC", year=2027):
        found = self.resolution(pages, acronym, year)
        edition = Edition("id", found.subject.acronym, found.subject.year, ORIGIN)
        schedule = check_plausibility(found.schedule, settings.MIN_CONFIDENCE)
        return edition_record(edition, schedule, datetime(2026, 1, 1, tzinfo=UTC))
