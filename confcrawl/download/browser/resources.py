"""The scripts, styles and data that a page loads: what it still waits for, and which versions it got."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page, Request, Response
from scrapy.utils.datatypes import LocalCache
from w3lib.url import safe_url_string

from confcrawl.download.changes.versions import version_of
from confcrawl.model.version import Version
from confcrawl.net.urls import is_web_address, site_of

_DATA = frozenset({"xhr", "fetch"})
_CONTENT = _DATA | {"script", "stylesheet"}
_MOST_PARTS = 300
_MOST_REMEMBERED = 1000
_BODY_SECONDS = 2
# Others are the browser's own refusals, which would be the same tomorrow.
_NETWORK_FAULT = re.compile("TIMED_OUT|CONNECTION|SOCKS|EMPTY_RESPONSE|NAME_NOT|LENGTH_MISMATCH|INCOMPLETE")
_PASSING_FAULTS = {408, 429, *range(500, 600)}
_MAX_AGE = re.compile(r"max-age=(\d{1,12})")
_LASTING_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Resource:
    version: Version
    is_data: bool
    is_posted: bool = False  # so it cannot be asked for again
    is_lasting: bool = False  # its server promises a day or more without change, as a library's does
    site: str = ""  # that was to answer, after any redirects
    is_pending: bool = False  # it had not arrived when the page was read
    is_broken: bool = False  # the network or its server failed, which may be different tomorrow


class ResourceTracker:
    def __init__(self, page: Page) -> None:
        self.data_answered = 0  # a count of requests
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

    def pending_parts(self) -> list[Resource]:
        return [replace(part, is_pending=True) for part in map(_unanswered, self._pending) if part]

    def refused_parts(self) -> list[Resource]:
        """The browser hides even the status of another site's error page, which lacks the CORS headers."""
        failed = (request for request, answer in self._answers.items() if request.failure and not answer)
        parts = (_unanswered(request) for request in failed if "ABORTED" not in (request.failure or ""))
        return [replace(part, is_broken=True) for part in parts if part]

    def begin(self) -> None:
        """Until the next page has taken over the tab, requests are still the last one's."""
        self._is_beginning = True

    async def wait(self) -> bool:
        """Until nothing is being loaded. Returns whether anything was."""
        if was_loading := bool(self._pending):
            self._idle.clear()
            await self._idle.wait()
        return was_loading

    async def parts(self) -> list[Resource]:
        last_hops = [request for request in self._answers if not request.redirected_to]
        found = await asyncio.gather(*map(self._part, last_hops))
        return [part for part in found if part]

    async def _part(self, request: Request) -> Resource | None:
        if not (part := _unanswered(request)):
            return None
        if request in self._pending or _NETWORK_FAULT.search(request.failure or ""):
            return replace(part, is_pending=request in self._pending, is_broken=request not in self._pending)
        if (response := self._answers.get(request)) is None:
            return None
        asked, part = part.version.asked, replace(part, is_broken=response.status in _PASSING_FAULTS)
        if part.is_posted:
            return replace(part, version=Version(asked, response.status))
        age = _MAX_AGE.search(response.headers.get("cache-control", ""))
        is_lasting = age is not None and int(age[1]) >= _LASTING_SECONDS
        return replace(
            part, version=await self._version(asked, response, part.is_data), is_lasting=is_lasting
        )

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
        self.data_answered += request in self._pending and request.resource_type in _DATA
        self._pending.discard(request)
        if not self._pending:
            self._idle.set()


def _unanswered(request: Request) -> Resource | None:
    first = request
    while first.redirected_from:
        first = first.redirected_from
    if not is_web_address(first.url):
        return None
    version, is_data = Version(safe_url_string(first.url)), request.resource_type in _DATA
    return Resource(version, is_data, first.method != "GET", site=site_of(request.url))
