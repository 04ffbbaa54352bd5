"""The browser's tabs, lent to one page after another."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress

from confcrawl.concurrency.turns import Turns
from confcrawl.download.browser.tab import Tab

TIDY_SECONDS = 3
_PATIENCE_SECONDS = 3.0
_IDLE_SECONDS = 1.5  # more than a site's rest between two pages
# Its process only ever grows; and past the 50 entries of its history, Chromium now and then kills it.
_PAGES_PER_TAB = 40


class Tabs:
    def __init__(self, at_once: int, open_tab: Callable[[], Awaitable[Tab]]) -> None:
        self._open_tab, self._most_idle = open_tab, 2 * at_once
        # Not the download slot's limit: a slot with no delay lets its whole queue go at once.
        self._turns = Turns(at_once, _PATIENCE_SECONDS)
        self._idle: dict[Tab, asyncio.TimerHandle | None] = {}
        self._lent: set[Tab] = set()
        self._tidying: set[asyncio.Task[None]] = set()

    def turn(self, host: str, since: float) -> AbstractAsyncContextManager[None]:
        """A site keeps to the tab that has its files. Older visits go first, so that few lie half done."""

        def rank() -> tuple[int, float]:
            if any(host in tab.hosts for tab in self._idle):
                return 0, since
            return 1 + any(host in tab.hosts for tab in self._lent), since

        return self._turns.take(rank)

    async def take(self, host: str, new: bool = False) -> Tab:
        usable = [] if new else [tab for tab in reversed(self._idle) if not tab.page.is_closed()]
        if not usable:
            tab = await self._open_tab()
        elif timer := self._idle.pop(tab := max(usable, key=lambda tab: host in tab.hosts)):
            timer.cancel()
        tab.hosts.add(host)
        self._lent.add(tab)
        return tab

    def give_back(self, tab: Tab) -> None:
        """Its page runs on for a moment, since the next page will end it at no extra cost."""
        self._lent.discard(tab)
        self._idle = {idle: timer for idle, timer in self._idle.items() if not idle.page.is_closed()}
        if tab.pages_shown >= _PAGES_PER_TAB or len(self._idle) >= self._most_idle:
            self.discard(tab)
        else:
            self._idle[tab] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._stop_page, tab)

    def discard(self, tab: Tab) -> None:
        self._lent.discard(tab)
        self._tidy(_close(tab))

    async def close(self) -> None:
        """The tabs themselves end with the browser."""
        for timer in filter(None, self._idle.values()):
            timer.cancel()
        for task in self._tidying:
            task.cancel()
        await asyncio.gather(*self._tidying, return_exceptions=True)

    def _stop_page(self, tab: Tab) -> None:
        async def clear() -> None:
            try:
                await asyncio.wait_for(tab.clear(), TIDY_SECONDS)
            except Exception:
                await _close(tab)
            else:
                self._idle[tab] = None

        self._idle.pop(tab, None)
        self._tidy(clear())

    def _tidy(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tidying.add(task)
        task.add_done_callback(self._tidying.discard)


async def _close(tab: Tab) -> None:
    with suppress(Exception):
        await asyncio.wait_for(tab.close(), TIDY_SECONDS)
