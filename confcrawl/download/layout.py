"""The downloader middleware that turns a fetched page into its Layout, by injecting layout.js.

A PDF or a text goes to a worker process instead, and a Word file to one first.
A request asks for this with `meta["wants_layout"]`, and its response then has `meta["layout"]`.
"""

from importlib.resources import files
from typing import Self

import msgspec
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy_playwright.page import PageMethod

from confcrawl.documents.jobs import Job, Refusal
from confcrawl.documents.kinds import Unreadable
from confcrawl.download.allowance import Allowance
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError, refusal
from confcrawl.download.readers import workers_of
from confcrawl.download.tab import Tab
from confcrawl.edition import Outcome
from confcrawl.layout import Layout
from confcrawl.urls import route

BROWSER_SLOT = "(browser)"

_LAYOUT_JS = files(__package__).joinpath("layout.js").read_text(encoding="utf-8")


def page_request(url: str, allowance: Allowance) -> Request:
    return Request(url, NO_CALLBACK, meta={"wants_layout": True, "route": route(url), "allowance": allowance})


def render_request(document: Document, allowance: Allowance | None = None) -> Request:
    """The page is already here, so this waits for a tab and not for its host."""
    meta = {"wants_layout": True, "document": document, "download_slot": BROWSER_SLOT, "allowance": allowance}
    return Request(document.url, NO_CALLBACK, meta=meta | {"dont_obey_robotstxt": True, "dont_retry": True})


def screenshot_request(document: Document) -> Request:
    """The result of its one page method is the PNG."""
    request = render_request(document)
    request.meta.update(wants_layout=False, playwright_page_methods=[PageMethod(_screenshot)])
    return request


class LayoutMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._max_words = crawler.settings.getint("PAGE_MAX_WORDS")
        self._workers = workers_of(crawler)
        self._stats = crawler.stats

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> Response | None:
        if (document := request.meta.get("document")) is None:
            return None
        if document.medium.is_document:
            job = Job(document.medium, document.body, document.charset)
            answer = await self._workers.ask(job, Allowance.of(request).counting)
            if isinstance(answer, Refusal):
                raise PageError(Outcome.UNREADABLE, answer.reason)
            if answer.layout:
                request.meta["layout"] = answer.layout
                return Response(request.url, request=request)
            request.meta["document"] = Document.inert(answer.html, document.medium)
        request.meta["playwright"] = True
        request.meta.setdefault("playwright_page_methods", [PageMethod(read_layout, self._max_words)])
        return None

    def process_response(self, request: Request, response: Response) -> Request | Response:
        if (document := request.meta.get("document")) and request.meta.get("wants_layout"):
            layout = request.meta.get("layout") or request.meta["playwright_page_methods"][0].result
            if document.medium.is_document:
                layout = msgspec.structs.replace(layout, url=request.url, medium=document.medium, links=())
            request.meta["layout"] = layout
            Allowance.of(request).words -= len(layout.words)
            self._stats.inc_value("layout/documents" if document.medium.is_document else "layout/pages")
            return response
        if not request.meta.get("wants_layout"):
            return response
        Allowance.of(request).size -= len(response.body)
        if not 200 <= response.status < 300:
            raise refusal(response)
        if request.meta["route"] and not route(response.url):  # a browser keeps it across redirects
            response = response.replace(url=f"{response.url.partition('#')[0]}#{request.meta['route']}")
        try:
            return render_request(Document.from_response(response), Allowance.of(request))
        except Unreadable as reason:
            raise PageError(Outcome.UNREADABLE, str(reason)) from None


async def read_layout(tab: Tab, max_words: int) -> Layout:
    if tab.forwards_to:
        return Layout(tab.page.url, forwards_to=tab.forwards_to)
    encoded = await tab.run_isolated(f"({_LAYOUT_JS})({max_words})")
    if encoded is None:
        raise PageError(Outcome.UNREADABLE, f"it has over {max_words} words (PAGE_MAX_WORDS)")
    return msgspec.json.decode(encoded, type=Layout)


async def _screenshot(tab: Tab) -> bytes:
    return await tab.page.screenshot()
