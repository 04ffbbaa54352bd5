"""The scripts, styles and data that a page loads: what it still waits for, and which versions it got."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page, Request, Response
from scrapy.utils.datatypes import LocalCache
from w3lib.url import safe_url_string

from confcrawl.base.urls import is_web_address
from confcrawl.download.versions import version_of
from confcrawl.model.version import Version

_DATA = frozenset({"xhr", "fetch"})
_CONTENT = _DATA | {"script", "stylesheet"}
_MOST_PARTS = 300
_MOST_REMEMBERED = 1000
_BODY_SECONDS = 2
# Others are the browser's own refusals, which would be the same tomorrow.
_NETWORK_FAULT = re.compile("TIMED_OUT|CONNECTION|SOCKS|EMPTY_RESPONSE|NAME_NOT|LENGTH_MISMATCH|INCOMPLETE")
_MAX_AGE = re.compile(r"max-age=(\d{1,12})")
_LASTING_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Part:
    version: Version
    is_data: bool
    is_posted: bool = False  # so it cannot be asked for again
    is_lasting: bool = False  # its server promises a day or more without change, as a library's does


class Loads:
    def __init__(self, page: Page) -> None:
        self.are_whole = True  # false if the page had to be read without its scripts
        self._page, self._is_beginning = page, False
        self._answers: dict[Request, Response | None] = {}
        self._pending: set[Request] = set()
        self._idle = asyncio.Event()
        self._files: LocalCache[str, Version] = LocalCache(_MOST_REMEMBERED)
        page.on("framenavigated", self._note_navigation)
        page.on("request", self._note_request)
        page.on("response", self._note_response)
        page.on("requestfinished", self._note_end)
        page.on("requestfailed", self._note_end)

    @property
    def pending_urls(self) -> list[str]:
        return [request.url for request in self._pending]

    def begin(self) -> None:
        """Until the next page has taken over the tab, requests are still the last one's."""
        self._is_beginning = self.are_whole = True

    async def wait(self) -> bool:
        """Until nothing is being loaded. Returns whether anything was."""
        if was_loading := bool(self._pending):
            self._idle.clear()
            await self._idle.wait()
        return was_loading

    async def parts(self) -> list[Part]:
        last_hops = [request for request in self._answers if not request.redirected_to]
        found = await asyncio.gather(*map(self._part, last_hops))
        return [part for part in found if part]

    async def _part(self, request: Request) -> Part | None:
        first, response, is_data = request, self._answers.get(request), request.resource_type in _DATA
        while first.redirected_from:
            first = first.redirected_from
        if not is_web_address(first.url):
            return None
        asked, is_posted = safe_url_string(first.url), first.method != "GET"
        if request in self._pending or _NETWORK_FAULT.search(request.failure or ""):
            return Part(Version(asked), is_data, is_posted)
        if response is None:
            return None
        if is_posted:
            return Part(Version(asked, response.status), is_data, is_posted)
        age = _MAX_AGE.search(response.headers.get("cache-control", ""))
        is_lasting = age is not None and int(age[1]) >= _LASTING_SECONDS
        return Part(await self._version(asked, response, is_data), is_data, is_lasting=is_lasting)

    async def _version(self, asked: str, response: Response, is_data: bool) -> Version:
        """A body is costly to get out of the browser, so a script's or a style's is had only if need be."""
        facts = (asked, safe_url_string(response.url), response.status, response.headers)
        version = version_of(*facts, None)
        if not version.is_content or (version.has_validator and not is_data):
            return version
        if not is_data and asked in self._files:
            return self._files[asked]
        with suppress(PlaywrightError, TimeoutError):
            version = self._files[asked] = version_of(
                *facts, await asyncio.wait_for(response.body(), _BODY_SECONDS)
            )
            return version
        return version if version.has_validator else Version(asked)

    def _note_navigation(self, frame: Frame) -> None:
        if self._is_beginning and frame is self._page.main_frame:
            self._is_beginning = False
            self._answers.clear()
            self._pending.clear()

    def _note_request(self, request: Request) -> None:
        if request.resource_type in _CONTENT:
            self._pending.add(request)
            if len(self._answers) < _MOST_PARTS:
                self._answers[request] = None

    def _note_response(self, response: Response) -> None:
        if response.request in self._answers:
            self._answers[response.request] = response

    def _note_end(self, request: Request) -> None:
        self._pending.discard(request)
        if not self._pending:
            self._idle.set()
