"""One reusable browser tab, which shows documents that Scrapy has already fetched.

The tab never fetches a page itself. So each page is asked for once, and no redirect, refresh or frame
gets past robots.txt, the site's scope or the size limit: they are reported, for the walk to follow.
"""

import asyncio
import base64
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Page
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Request as BrowserRequest

from confcrawl.download.document import Document
from confcrawl.urls import page_key

_SETTLE_JS = files(__package__).joinpath("settle.js").read_text(encoding="utf-8")
_IS_SETTLED = "window[Symbol.for('confcrawl.settled')]?.() ?? true"
_POLL_SECONDS = 0.1
_CONTENT_REQUESTS = frozenset({"script", "stylesheet", "xhr", "fetch"})
_NO_SCRIPTS = ("content-security-policy", "script-src 'none'")


class Tab:
    def __init__(self, page: Page, session: CDPSession, frame_id: str) -> None:
        self.page = page
        self.forwards_to = ""  # where the page tried to go
        self._session, self._frame_id = session, frame_id
        self._document: Document | None = None
        self._delivered = False
        self._left = asyncio.Event()
        self._intercepting = ""
        self._verifying = True
        self._loading: set[BrowserRequest] = set()

    @classmethod
    async def open(cls, browser: Browser, user_agent: str) -> Self:
        # A context each, so that no two tabs share a process which one page could hang.
        context = await browser.new_context(
            user_agent=user_agent,
            viewport={"width": 1280, "height": 900},
            locale="en-US",
            timezone_id="UTC",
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
        page.on("request", tab._note_request)
        page.on("requestfinished", lambda request: tab._loading.discard(request))
        page.on("requestfailed", lambda request: tab._loading.discard(request))
        return tab

    async def show(self, document: Document, patience: float) -> None:
        """Load the document, and give its styles and scripts `patience` seconds to finish."""
        await self._load(document, patience)
        if not self.forwards_to and await self._evaluate("document.readyState") == "loading":
            # A script that never arrives holds up the parser. The rest is still worth reading.
            await self.clear()
            await self._load(replace(document, headers=(*document.headers, _NO_SCRIPTS)), patience / 2)

    async def verify_certificates(self, wanted: bool) -> None:
        if wanted != self._verifying:
            await self._session.send("Security.setIgnoreCertificateErrors", {"ignore": not wanted})
            self._verifying = wanted

    async def run_isolated(self, expression: str) -> Any:
        """Evaluate where the page's changes to JavaScript's built-ins cannot reach."""
        world = await self._session.send("Page.createIsolatedWorld", {"frameId": self._frame_id})
        return await self._evaluate(expression, contextId=world["executionContextId"])

    async def clear(self) -> None:
        """Stop the page, so that its scripts cannot trouble the next one."""
        await self.page.goto("about:blank", wait_until="commit")
        for popup in self.page.context.pages[1:]:
            await popup.close()

    async def close(self) -> None:
        await self.page.context.close()

    async def _load(self, document: Document, patience: float) -> None:
        self._document, self._delivered, self.forwards_to = document, False, ""
        self._left.clear()
        self._loading.clear()
        await self._intercept("everything" if document.folder else "documents")
        await self.page.goto(document.url, wait_until="commit")
        waits = [
            asyncio.create_task(self._settle(scripted=b"<script" in document.body.lower())),
            asyncio.create_task(self._left.wait()),
        ]
        try:
            await asyncio.wait(waits, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
            await asyncio.gather(*waits, return_exceptions=True)

    async def _settle(self, scripted: bool) -> None:
        await self.page.wait_for_load_state("domcontentloaded" if scripted else "load")
        while scripted and (not await self._evaluate(_IS_SETTLED) or self._loading):  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)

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

    def _note_request(self, request: BrowserRequest) -> None:
        if request.resource_type in _CONTENT_REQUESTS:
            self._loading.add(request)

    async def _answer(self, paused: dict[str, Any]) -> None:
        url = paused["request"]["url"] + paused["request"].get("urlFragment", "")
        answer = None
        if paused["resourceType"] != "Document" or paused["frameId"] != self._frame_id:
            answer = self._document and self._document.part(url)
        elif not self._delivered:
            answer, self._delivered = self._document, True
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
