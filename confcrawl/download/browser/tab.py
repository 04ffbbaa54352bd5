"""One reusable browser tab, which shows documents that Scrapy has already fetched.

The tab never fetches a page itself. So each page is asked for once, and no redirect, refresh or frame
gets past robots.txt, the site's scope or the size limit: they are reported, for the walk to follow.
"""

import asyncio
import base64
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Page
from playwright.async_api import Error as PlaywrightError

from confcrawl.concurrency import timeouts
from confcrawl.download.browser.resources import Resource, ResourceTracker
from confcrawl.download.document import Document
from confcrawl.download.http.cookies import SiteCookies
from confcrawl.net.urls import page_key

logger = logging.getLogger(__name__)

_SETTLE_JS = files(__package__).joinpath("settle.js").read_text(encoding="utf-8")
_SETTLED = "window[Symbol.for('confcrawl.settled')]?.()"
_LOCAL_TIME = "window[Symbol.for('confcrawl.localTime')] === true"
_OWN_ZONE = "UTC"
_NO_SCRIPTS = ("content-security-policy", "script-src 'none'")
_SCREEN = {"width": 1280, "height": 900, "screenWidth": 1280, "screenHeight": 900, "deviceScaleFactor": 1}
_UNSEEN = {"scale": 0.02, "dontSetVisibleSize": True}  # the same layout, with next to no pixels to draw
_LEAVING_SECONDS, _UNSCRIPTED_SECONDS = 3, 3
_MOST_AFTERTHOUGHTS = 3  # a page that polls its server would never be done


class Tab:
    def __init__(self, page: Page, session: CDPSession, frame_id: str) -> None:
        self.page = page
        self.forwards_to = ""  # where the page tried to go
        self.loads = ResourceTracker(page)
        self.has_settled = True  # its scripts came to rest in time
        self.stalled: list[Resource] = []  # what it waited for, if it then had to be shown without scripts
        self.hosts: set[str] = set()  # whose files are in its cache
        self.pages_shown = 0
        self._session, self._frame_id = session, frame_id
        self._document: Document | None = None
        self._delivered = self._is_parsed = False
        self._left = asyncio.Event()
        self._intercepting = ""
        self._verifying = True
        self._patience = 0.0
        self._cookie_site = ""

    @classmethod
    async def open(cls, browser: Browser, user_agent: str) -> Self:
        # A context each, so that no two tabs share a process which one page could hang.
        context = await browser.new_context(
            user_agent=user_agent,
            no_viewport=True,
            locale="en-US",
            reduced_motion="reduce",
            accept_downloads=False,
            service_workers="block",
        )
        context.set_default_timeout(0)  # the handler's one deadline bounds everything
        await context.add_init_script(_SETTLE_JS)
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        tree = await session.send("Page.getFrameTree")
        tab = cls(page, session, tree["frameTree"]["frame"]["id"])
        session.on("Fetch.requestPaused", tab._answer)
        page.on("crash", tab._note_crash)
        await tab._set_screen(_UNSEEN)
        await tab._set_zone(_OWN_ZONE)
        return tab

    async def show(self, document: Document, patience: float, verify_certificates: bool = True) -> None:
        """Load the document, and give its styles and scripts `patience` seconds to finish."""
        self.stalled, self._patience = [], patience
        self.has_settled = await self._load(document, patience, verify_certificates)
        if not self.forwards_to and not self._is_parsed and await self._is_parsing():
            # A script that never arrives holds up the parser. The rest may still be worth reading.
            self.stalled = self.loads.pending_parts()
            unscripted = replace(document, headers=(*document.headers, _NO_SCRIPTS))
            await self._load(unscripted, min(patience / 2, _UNSCRIPTED_SECONDS), verify_certificates)

    @asynccontextmanager
    async def with_cookies(self, cookies: SiteCookies) -> AsyncIterator[None]:
        """Around the showing of a page. Those of the site before are gone, its third parties' too."""
        if self._cookie_site not in ("", cookies.site):
            await self._session.send("Network.clearBrowserCookies")
        self._cookie_site = cookies.site
        for cookie in cookies.for_browser():
            with suppress(PlaywrightError):  # the browser is stricter than the jar
                await self._session.send("Network.setCookie", cookie)
        yield
        if self._document and self._document.has_scripts:
            found = await self._session.send("Network.getCookies", {"urls": [self._document.url]})
            cookies.take_from_browser(self._document.url, found["cookies"])

    async def prints_local_time(self) -> bool:
        """Whether its scripts have put some instant into the reader's own zone."""
        has_scripts = self._document and self._document.has_scripts and not self.forwards_to
        return bool(has_scripts and await self._evaluate(_LOCAL_TIME))

    @asynccontextmanager
    async def in_zone(self, zone: str) -> AsyncIterator[bool]:
        """The same page again, as a reader in that zone sees it. Gives whether it finished in time."""
        await self._set_zone(zone)
        yield bool(self._document and await self._load(self._document, self._patience, self._verifying))
        await self._set_zone(_OWN_ZONE)  # after an error the tab is closed

    async def run_isolated(self, expression: str) -> Any:
        """Evaluate where the page's changes to JavaScript's built-ins cannot reach."""
        world = await self._session.send("Page.createIsolatedWorld", {"frameId": self._frame_id})
        return await self._evaluate(expression, contextId=world["executionContextId"])

    async def screenshot(self) -> bytes:
        await self._set_screen({})
        picture = await self._session.send("Page.captureScreenshot")
        await self._session.send("Emulation.clearDeviceMetricsOverride")
        await self._set_screen(_UNSEEN)
        return base64.b64decode(picture["data"])

    async def clear(self) -> None:
        """Stop the page."""
        await self.page.goto("about:blank", wait_until="commit")
        self.pages_shown += 1

    async def close(self) -> None:
        await self.page.context.close()

    async def _note_crash(self, _page: Page) -> None:
        """Whatever has been asked of a dead process fails only once its tab is closed."""
        with suppress(PlaywrightError):
            await self.close()

    async def _set_zone(self, zone: str) -> None:
        await self._session.send("Emulation.setTimezoneOverride", {"timezoneId": zone})

    async def _set_screen(self, options: dict[str, Any]) -> None:
        await self._session.send("Emulation.setDeviceMetricsOverride", _SCREEN | options | {"mobile": False})

    async def _load(self, document: Document, patience: float, verify_certificates: bool) -> bool:
        """Returns whether it finished in time."""
        try:
            async with timeouts.timeout(_LEAVING_SECONDS) if self.pages_shown else nullcontext():
                await self._go_to(document, verify_certificates)
        except TimeoutError:
            raise PlaywrightError("the page before it would not end") from None
        out_of_patience = asyncio.create_task(timeouts.sleep(patience))
        waits = [*map(asyncio.create_task, (self._settle(document), self._left.wait())), out_of_patience]
        try:
            done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            if done != {out_of_patience}:
                return True
            if not out_of_patience.result():
                raise timeouts.TooBusyError
            logger.debug("%s did not settle; it waits for %s", document.url, self.loads.pending_parts())
            return False
        finally:
            for wait in waits:
                wait.cancel()
            await asyncio.gather(*waits, return_exceptions=True)

    async def _go_to(self, document: Document, verify_certificates: bool) -> None:
        for popup in self.page.context.pages[1:]:
            await popup.close()
        # At the same address the browser would only scroll; and a file's rules must hold for it alone.
        is_by_a_file = self._document and (self._document.folder or document.folder)
        if is_by_a_file or _is_one_address(self.page.url, document.url):
            await self.clear()
        if verify_certificates != self._verifying:
            await self._session.send(
                "Security.setIgnoreCertificateErrors", {"ignore": not verify_certificates}
            )
            self._verifying = verify_certificates
        await self._intercept("everything" if document.folder else "documents")
        self._document, self._delivered, self._is_parsed = document, False, False
        await self.page.goto(document.url, wait_until="commit")
        self.pages_shown += 1

    async def _settle(self, document: Document) -> None:
        await self.page.wait_for_load_state("domcontentloaded" if document.has_scripts else "load")
        self._is_parsed = True
        afterthoughts = 0
        while document.has_scripts and afterthoughts <= _MOST_AFTERTHOUGHTS:
            answered = self.loads.data_answered
            await self._evaluate(_SETTLED, awaitPromise=True)
            if not await self.loads.wait():
                if answered == self.loads.data_answered:
                    return
                afterthoughts += 1  # its script may not have had its turn with that data yet

    async def _is_parsing(self) -> bool:
        return bool(await self._evaluate("document.readyState") == "loading")

    async def _evaluate(self, expression: str, **options: Any) -> Any:
        answer = await self._session.send(
            "Runtime.evaluate", {"expression": expression, "returnByValue": True, **options}
        )
        if problem := answer.get("exceptionDetails"):
            raise PlaywrightError(problem.get("exception", {}).get("description", problem["text"]))
        return answer["result"].get("value")

    async def _intercept(self, what: str) -> None:
        # Each intercepted request costs a round trip, so for a site only documents are.
        if what != self._intercepting:
            pattern = {"resourceType": "Document"} if what == "documents" else {"urlPattern": "*"}
            await self._session.send("Fetch.enable", {"patterns": [pattern]})
            self._intercepting = what

    async def _answer(self, paused: dict[str, Any]) -> None:
        url = paused["request"]["url"] + paused["request"].get("urlFragment", "")
        answer = None
        if paused["resourceType"] != "Document" or paused["frameId"] != self._frame_id:
            answer = self._document and self._document.part(url)
        elif not self._delivered:
            # The page before it runs until then, and may be trying to leave by itself.
            if self._document and (not self.pages_shown or _is_one_address(url, self._document.url)):
                answer, self._delivered, self.forwards_to = self._document, True, ""
                self._left.clear()
                self.loads.begin()
        elif self._document and page_key(url) != page_key(self._document.url):  # else a mere reload
            self.forwards_to = url
            self._left.set()
        reply = {"requestId": paused["requestId"]}
        with suppress(PlaywrightError):  # the page has been closed meanwhile
            if answer is None:
                await self._session.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})
                return
            reply["responseCode"] = 200
            reply["responseHeaders"] = [{"name": name, "value": value} for name, value in answer.headers]
            reply["body"] = base64.b64encode(answer.body).decode()
            await self._session.send("Fetch.fulfillRequest", reply)


def _is_one_address(one: str, other: str) -> bool:
    """Or at least two spellings that a browser might take for one."""
    return page_key(one.partition("#")[0]) == page_key(other.partition("#")[0])
