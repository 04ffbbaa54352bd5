"""The downloader middleware that turns a fetched page into its Layout, by injecting layout.js.

A request asks for this with `meta["wants_layout"]`, and its response then has `meta["layout"]`.
"""

from importlib.resources import files
from typing import Self

import msgspec
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.http.request import NO_CALLBACK
from scrapy_playwright.page import PageMethod

from confcrawl.download.allowance import Allowance
from confcrawl.download.document import Document
from confcrawl.download.failures import PageError, refusal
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
    meta = {"document": document, "download_slot": BROWSER_SLOT, "allowance": allowance}
    return Request(document.url, NO_CALLBACK, meta=meta | {"dont_obey_robotstxt": True, "dont_retry": True})


class LayoutMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._max_words = crawler.settings.getint("PAGE_MAX_WORDS")
        self._stats = crawler.stats

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if "document" in request.meta:
            request.meta["playwright"] = True
            request.meta["playwright_page_methods"] = [PageMethod(read_layout, self._max_words)]

    def process_response(self, request: Request, response: Response) -> Request | Response:
        if "document" in request.meta:
            request.meta["layout"] = request.meta["playwright_page_methods"][0].result
            Allowance.of(request).words -= len(request.meta["layout"].words)
            self._stats.inc_value("layout/pages")
            return response
        if not request.meta.get("wants_layout"):
            return response
        Allowance.of(request).size -= len(response.body)
        if not 200 <= response.status < 300:
            raise refusal(response)
        if not isinstance(response, HtmlResponse) and not _looks_like_html(response.body):
            kind = (response.headers.get("Content-Type") or b"no type").decode("latin-1").partition(";")[0]
            raise PageError(Outcome.UNREADABLE, f"it is not a web page ({kind[:60]})")
        if request.meta["route"] and not route(response.url):  # a browser keeps it across redirects
            response = response.replace(url=f"{response.url.partition('#')[0]}#{request.meta['route']}")
        return render_request(Document.from_response(response), Allowance.of(request))


async def read_layout(tab: Tab, max_words: int) -> Layout:
    if tab.forwards_to:
        return Layout(tab.page.url, forwards_to=tab.forwards_to)
    encoded = await tab.run_isolated(f"({_LAYOUT_JS})({max_words})")
    if encoded is None:
        raise PageError(Outcome.UNREADABLE, f"it has over {max_words} words (PAGE_MAX_WORDS)")
    return msgspec.json.decode(encoded, type=Layout)


def _looks_like_html(body: bytes) -> bool:
    return body[:1000].lstrip().lower().startswith((b"<!doctype html", b"<html"))
