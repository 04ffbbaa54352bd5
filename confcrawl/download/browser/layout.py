"""The downloader middleware that turns a fetched page into its Layout, by injecting layout.js.

A PDF or a text goes to a worker process instead, and a Word file to one first.
A `render_request` asks for this, and its response then has `meta["rendering"]`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import msgspec
from msgspec.structs import replace
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy_playwright.page import PageMethod

from confcrawl.component import Component
from confcrawl.documents.jobs import Limits, ReadFailure, ReadJob
from confcrawl.documents.workers import Workers
from confcrawl.download.allowance import Allowance
from confcrawl.download.browser.resources import Resource
from confcrawl.download.browser.tab import Tab
from confcrawl.download.browser.visitors_time import SECOND_ZONE, visitors_notes
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError
from confcrawl.model.edition import Outcome
from confcrawl.model.layout import Layout

BROWSER_SLOT = "(browser)"

_LAYOUT_JS = files(__package__).joinpath("layout.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Rendering:
    layout: Layout
    parts: Sequence[Resource] = ()
    stalled: Sequence[Resource] = ()  # scripts that never arrived, so that it was read without any
    has_settled: bool = True
    refused: Sequence[Resource] = ()  # by the browser


def render_request(
    document: Document, allowance: Allowance | None = None, is_patient: bool = False
) -> Request:
    """The page is already here, so this waits for a tab and not for its host.

    If it `is_patient`, the page's scripts and data get most of PAGE_TIMEOUT to arrive.
    """
    meta = {
        "document": document,
        "download_slot": BROWSER_SLOT,
        "allowance": allowance,
        "is_patient": is_patient,
    }
    return Request(document.url, NO_CALLBACK, meta=meta | {"dont_obey_robotstxt": True, "dont_retry": True})


def screenshot_request(document: Document) -> Request:
    """The result of its one page method is the PNG."""
    request = render_request(document)
    request.meta["playwright_page_methods"] = [PageMethod(Tab.screenshot)]
    return request


class LayoutMiddleware(Component):
    def __init__(self, crawler: Crawler) -> None:
        settings, self._stats = crawler.settings, crawler.stats
        self._max_words = settings.getint("PAGE_MAX_WORDS")
        memory, pages = map(settings.getint, ("DOCUMENT_MAX_MEMORY", "DOCUMENT_MAX_PAGES"))
        self.workers = Workers(Limits(settings.getfloat("PAGE_TIMEOUT"), memory, pages, self._max_words))
        crawler.signals.connect(self.workers.close, signals.spider_closed)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        middleware = crawler.get_downloader_middleware(cls)
        assert middleware, "nothing can be read without it"
        return middleware

    async def process_request(self, request: Request) -> Response | None:
        if (document := request.meta.get("document")) is None:
            return None
        if document.medium.is_document:
            job = ReadJob(document.medium, document.body, document.content_type)
            answer = await self.workers.ask(job, Allowance.of(request).counting)
            if isinstance(answer, ReadFailure):
                raise PageError(Outcome.UNREADABLE, answer.reason, is_final=answer.is_final)
            if answer.layout:
                request.meta["rendering"] = Rendering(answer.layout)
                return Response(request.url, request=request)
            request.meta["document"] = Document.inert(answer.html, document.medium)
        request.meta["playwright"] = True
        request.meta.setdefault("playwright_page_methods", [PageMethod(render, self._max_words)])
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        if not (document := request.meta.get("document")):
            return response
        result = request.meta.get("rendering") or request.meta["playwright_page_methods"][0].result
        if not isinstance(result, Rendering):
            return response
        if document.medium.is_document:
            result = Rendering(replace(result.layout, url=request.url, medium=document.medium, links=()))
        request.meta["rendering"] = result
        Allowance.of(request).words -= len(result.layout.words)
        self._stats.inc_value("layout/documents" if document.medium.is_document else "layout/pages")
        return response


async def render(tab: Tab, max_words: int) -> Rendering:
    layout = await read_layout(tab, max_words)
    first = Rendering(
        layout, await tab.loads.parts(), tab.stalled, tab.has_settled, tab.loads.refused_parts()
    )
    if not (tab.has_settled and await tab.prints_local_time()):
        return first
    async with tab.in_zone(SECOND_ZONE) as has_settled:
        notes = (*layout.notes, *visitors_notes(layout, await read_layout(tab, max_words)))
        # What failed to come this time may be what prints the dates.
        parts = list(
            dict.fromkeys([*first.parts, *(part for part in await tab.loads.parts() if part.is_broken)])
        )
    return Rendering(replace(layout, notes=notes), parts, first.stalled, has_settled, first.refused)


async def read_layout(tab: Tab, max_words: int) -> Layout:
    if tab.forwards_to:
        return Layout(tab.page.url, forwards_to=tab.forwards_to)
    encoded = await tab.run_isolated(f"({_LAYOUT_JS})({max_words})")
    if encoded is None:
        raise PageError(Outcome.UNREADABLE, f"it has over {max_words} words (PAGE_MAX_WORDS)", is_final=True)
    return msgspec.json.decode(encoded, type=Layout)
