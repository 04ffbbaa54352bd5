"""The download handler: scrapy-playwright's, with reused tabs and one deadline around each page.

Plain requests go to Scrapy's own handler, which this one inherits. The browser starts with the first render.
"""

import asyncio
import logging

from playwright.async_api import Error as PlaywrightError
from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from confcrawl.concurrency import timeouts
from confcrawl.configuration import unverified_hosts
from confcrawl.download.allowance import Allowance
from confcrawl.download.browser.chromium import find_browser, launch_options
from confcrawl.download.browser.socks import FilteringProxy
from confcrawl.download.browser.tab import Tab
from confcrawl.download.browser.tabs import TIDY_SECONDS, Tabs
from confcrawl.download.failures import PageError, check_proxy
from confcrawl.download.http.certificates import CertificatePolicy
from confcrawl.download.http.cookies import SiteCookies
from confcrawl.download.http.guard import Guard
from confcrawl.download.http.plain import PlainFetcher
from confcrawl.errors import ConfcrawlError
from confcrawl.model.edition import Outcome
from confcrawl.net.domains import owner
from confcrawl.scrapy_internals import set_up_connections

logger = logging.getLogger(__name__)

_LOADING_SHARE = 0.4  # of PAGE_TIMEOUT; the rest is for a second try without scripts, and for reading
_PATIENT_SHARE = 0.8
_START_SECONDS = 90


class SharedHandler:
    """Scrapy builds one handler for http and one for https. This extension lets both be the same."""

    handler: "BrowserHandler | None" = None


class BrowserHandler(ScrapyPlaywrightDownloadHandler):  # type: ignore[misc]
    """Its page methods are called with the Tab."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._settings = crawler.settings
        self._guard = Guard.from_settings(crawler.settings)
        self._proxy = FilteringProxy(self._guard, 2 * crawler.settings.getint("DOWNLOAD_MAXSIZE"))
        self._plain = PlainFetcher(self._download_plainly, crawler.settings)
        self._certificates = CertificatePolicy(crawler)
        self._unverified_hosts = unverified_hosts(crawler.settings)
        set_up_connections(self, self._certificates)
        self._tabs = Tabs(crawler.settings.getint("BROWSER_TABS"), self._open_tab)
        self._start: asyncio.Task[None] | None = None
        self._closed = False

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> "BrowserHandler":
        shared = crawler.get_extension(SharedHandler)
        assert shared, "EXTENSIONS must include SharedHandler"
        shared.handler = shared.handler or cls(crawler)
        return shared.handler

    async def download_request(self, request: Request) -> Response:
        if not request.meta.get("playwright"):
            return await self._plain.fetch(request)
        response: Response = await super().download_request(request)
        return response

    async def _download_plainly(self, request: Request) -> Response:
        url = urlparse_cached(request)
        try:
            response: Response = await super().download_request(request)
        except Exception as error:
            if self._guard.proxy:
                check_proxy(error)
            is_unverified = "certificate verify failed" in str(error)
            if not (
                is_unverified and await self._certificates.complete_chain(url.hostname or "", url.port or 443)
            ):
                raise
            response = await super().download_request(request)
        if self._guard.proxy and url.scheme == "http":
            check_proxy(response)
        return response

    async def _launch(self) -> None:
        """Called when the engine starts. Nothing yet: this run may need no browser."""

    async def _start_driver(self) -> None:
        executable = find_browser(self._settings["BROWSER_PATH"])
        self.config.launch_options |= launch_options(executable, await self._proxy.start())
        await super()._launch()

    async def _download_request(self, request: Request, spider: Spider | None = None) -> Response:
        host = urlparse_cached(request).netloc
        async with self._tabs.turn(host, Allowance.of(request).since):
            try:
                await self._render(await self._tabs.take(host), request)
            except PlaywrightError:
                # The browser or the tab may have died under an innocent page, so it gets one more try.
                try:
                    await self._render(await self._tabs.take(host, new=True), request)
                except PlaywrightError as error:
                    reason = f"the browser failed on it: {_first_line(error)}"
                    raise PageError(Outcome.UNREADABLE, reason) from None
        return Response(request.url, request=request, flags=["playwright"])

    async def _render(self, tab: Tab, request: Request) -> None:
        seconds, allowance = self._settings.getfloat("PAGE_TIMEOUT"), Allowance.of(request)
        is_verified = urlparse_cached(request).hostname not in self._unverified_hosts
        patience = seconds * (_PATIENT_SHARE if request.meta.get("is_patient") else _LOADING_SHARE)
        cookies = request.meta.get("site_cookies") or SiteCookies(owner(request.url))
        try:
            with allowance.counting(most=seconds):  # any more was the machine's fault
                async with timeouts.timeout(min(seconds, allowance.seconds)), tab.with_cookies(cookies):
                    await tab.show(request.meta["document"], patience, is_verified)
                    for method in request.meta["playwright_page_methods"]:
                        method.result = await method.method(tab, *method.args, **method.kwargs)
        except Exception as error:
            self._tabs.discard(tab)
            if isinstance(error, timeouts.TooBusyError):
                raise PageError(Outcome.PARTIAL, "this machine was too busy to render it") from None
            if isinstance(error, TimeoutError):
                reason = f"it kept the browser busy for over {seconds:g} s (PAGE_TIMEOUT)"
                raise PageError(Outcome.UNREADABLE, reason) from None
            if isinstance(error, PageError | PlaywrightError):
                raise
            raise PlaywrightError(str(error)) from error  # a dead driver raises bare exceptions
        self._tabs.give_back(tab)

    async def _open_tab(self) -> Tab:
        if self._closed:
            raise ConfcrawlError("The crawl is stopping.")
        try:
            async with timeouts.timeout(_START_SECONDS):
                self._start = self._start or asyncio.create_task(self._start_driver())
                await asyncio.shield(self._start)
                await self._maybe_launch_browser()  # again, if it has died
                tab = await Tab.open(self.browser, self._settings["USER_AGENT"])
        except ConfcrawlError:
            raise
        except Exception as error:
            # Without this, every later page would fail and the run would still end as finished.
            cause = _first_line(error)
            raise ConfcrawlError(f"The browser or its driver has stopped working ({cause}).") from error
        self.stats.inc_value("playwright/page_count")
        return tab

    async def _close(self) -> None:
        if self._closed:
            return
        self._closed = True
        await self._tabs.close()
        if self._start:
            try:
                async with asyncio.timeout(2 * TIDY_SECONDS):
                    await self._start
                    await super()._close()
            except Exception as error:
                logger.debug("The browser did not close cleanly: %r", error)
        await self._proxy.close()


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:150] or "no answer"
