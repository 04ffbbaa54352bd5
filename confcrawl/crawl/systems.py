"""Asking the submission systems that a site links to. Their failing is never the site's."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from msgspec.structs import replace
from scrapy.crawler import Crawler
from scrapy.http import TextResponse

from confcrawl import clock
from confcrawl.concurrency.background import in_background
from confcrawl.download.allowance import Allowance
from confcrawl.download.failures import PageError
from confcrawl.download.http.fetching import fetch
from confcrawl.items import EditionItem
from confcrawl.model.systems import SystemReading
from confcrawl.net.domains import owner
from confcrawl.net.urls import page_key
from confcrawl.systems.readers import all_systems, system_at
from confcrawl.systems.system import System, SystemPage
from confcrawl.text import printable

logger = logging.getLogger(__name__)

_SECONDS, _BYTES = 15.0, 3_000_000  # for one page
_LONGEST_WAIT = 120.0  # seconds in the queue of a host that many editions share
_MOST_SILENCES = 3  # in a row, after which a host is left alone for the run
_RARELY = timedelta(days=6, hours=20)
_STILL_MOVES = timedelta(days=14)  # after a deadline
_UNEXPECTED_MARKUP = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


class Systems:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._silences: Counter[str] = Counter()

    def are_to_be_asked(self, item: EditionItem) -> bool:
        is_read = not (item.from_snapshots or (item.outcome and item.outcome.failed))
        return is_read and bool(item.site_links.links) and self._crawler.settings.getbool("SYSTEMS_ENABLED")

    async def ask(self, item: EditionItem) -> list[SystemReading]:
        known, now = {page_key(each.link.url): each for each in item.systems}, clock.now()
        is_past = (item.edition.year or now.year) < now.year
        found: list[SystemReading] = []
        for link in item.site_links.links:
            system, before = system_at(link.url), known.get(page_key(link.url))
            last = replace(before or SystemReading(link, now, system.name if system else ""), link=link)
            is_due = not is_past and (not before or _is_due(last, item.last_due, now))
            found.append(await self._ask(replace(last, asked_at=now), now, found) if is_due else last)
        return found

    async def _ask(self, last: SystemReading, now: datetime, asked: Sequence[SystemReading]) -> SystemReading:
        url, landing = last.link.url, None
        system = all_systems().get(last.system)
        try:
            if not system:
                if not (landing := await self._page(url)):
                    return replace(last, is_fresh=False)
                if not (system := await in_background(_recognised, landing)):
                    return SystemReading(last.link, now)
            address = last.page or system.public_page(landing.url if landing else url, landing) or ""
            last = replace(last, system=system.name, page=address)
            if same := next((each for each in asked if address and each.page == address), None):
                return replace(same, link=last.link)  # several links often lead to one system
            page = landing if landing and landing.url == address else address and await self._page(address)
            if page and (answer := await in_background(system.read, page)):
                title, closings = printable(answer.title)[:300], tuple(answer.closings[:50])
                return SystemReading(last.link, now, system.name, address, title, closings)
        except _UNEXPECTED_MARKUP as error:
            logger.debug("%s is not as its reader expects: %r", url, error)
        self._crawler.stats.inc_value("systems/failed")
        return replace(last, is_fresh=False)

    async def _page(self, url: str) -> SystemPage | None:
        """One request at a time goes to each host, so that the sites on that host wait for one at most."""
        turn = self._turns[host := owner(url)]
        try:
            await asyncio.wait_for(turn.acquire(), _LONGEST_WAIT)
        except TimeoutError:
            return None
        try:
            if self._silences[host] >= _MOST_SILENCES:
                return None
            self._crawler.stats.inc_value("systems/asked")
            fetched = await fetch(self._crawler, url, Allowance(_SECONDS, _BYTES))
            is_silent = fetched.error and not (
                isinstance(fetched.error, PageError) and "HTTP" in fetched.error.reason
            )
            self._silences[host] = self._silences[host] + 1 if is_silent else 0
        finally:
            turn.release()
        response = fetched.response
        is_usable = isinstance(response, TextResponse) and len(response.body) <= _BYTES
        return SystemPage(response.url, response.text) if response and is_usable else None


def _recognised(page: SystemPage) -> System | None:
    return system_at(page.url) or next(
        (each for each in all_systems().values() if each.recognises(page)), None
    )


def _is_due(last: SystemReading, last_due: date | None, now: datetime) -> bool:
    """A system is asked at every visit until the deadlines are well past. Other links are tried weekly."""
    days = [*filter(None, [last_due]), *(closing.value.day for closing in last.closings)]
    is_over = bool(days) and max(days) + _STILL_MOVES < now.date()
    may_be_a_system = last.system or not last.is_fresh
    return bool(may_be_a_system and not is_over) or now - last.asked_at >= _RARELY
