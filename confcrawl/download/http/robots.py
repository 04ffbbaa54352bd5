"""robots.txt as RFC 9309 has it.

Scrapy's own middleware crawls on when the file cannot be fetched, and logs a traceback for each dead host.
"""

import asyncio
import re
from collections import Counter
from urllib.parse import urljoin

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http.request import NO_CALLBACK
from scrapy.utils.datatypes import LocalCache
from scrapy.utils.httpobj import urlparse_cached
from w3lib.url import safe_url_string

from confcrawl.component import Component
from confcrawl.download.allowance import Allowance
from confcrawl.download.failures import PageError, refusal
from confcrawl.errors import ConfcrawlError
from confcrawl.model.edition import Outcome
from confcrawl.net.urls import site_of, web_address
from confcrawl.scrapy_internals import raise_delay

_MOST_KEPT = 5000
_MOST_TRIES = 3
_MOST_REDIRECTS = 10  # the RFC asks for at least five
_MOST_BYTES = 512 * 1024  # the RFC asks for at least 500 KiB
_AGENT_LINE = re.compile(r"\s*user[- ]?agent[\s:]+(\*(?![^\s#])|\*?[\w-]*)", re.IGNORECASE)


def read_rules(body: bytes, token: str) -> Protego:
    """A group is ours if it names our token, with or without a version.

    Protego alone would take "conf" for ours, and not "confcrawl/1.0".
    """
    lines = body[:_MOST_BYTES].decode("utf-8-sig", errors="ignore").splitlines()
    if len(body) > _MOST_BYTES:
        del lines[-1:]  # half a rule would match more than the whole
    for number, line in enumerate(lines):
        if match := _AGENT_LINE.match(line):
            name = match[1] if match[1] == "*" else match[1].lstrip("*").lower()
            lines[number] = f"User-agent: {name if name in ('*', token.lower()) else '(another)'}"
    return Protego.parse("\n".join(lines))


class RobotsMiddleware(Component):
    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        super().__init__(crawler)
        self._token = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["BOT_NAME"]
        self._longest_delay = crawler.settings.getfloat("CRAWL_DELAY_MAX")
        self._rules: LocalCache[str, asyncio.Task[Protego]] = LocalCache(_MOST_KEPT)
        self._failures: Counter[str] = Counter()

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt"):
            return
        url = urlparse_cached(request)
        origin = f"{url.scheme}://{url.netloc}"
        if origin not in self._rules:
            self._rules[origin] = asyncio.create_task(self._fetch(origin, Allowance.of(request)))
        rules = await self._rules[origin]
        if not rules.can_fetch(request.url, self._token):
            self._crawler.stats.inc_value("robotstxt/forbidden")
            raise PageError(Outcome.BLOCKED, "robots.txt forbids it")

    async def _fetch(self, origin: str, allowance: Allowance) -> Protego:
        request = _request(f"{origin}/robots.txt", allowance)
        try:
            body = await self._download(request)
        except Exception:
            self._failures[origin] += 1
            if self._failures[origin] < _MOST_TRIES:  # one bad moment must not cost every edition on a host
                self._rules.pop(origin, None)
            raise
        rules = read_rules(body, self._token)
        if delay := rules.crawl_delay(self._token):  # no part of the RFC, but a plain wish
            raise_delay(self._crawler, request, min(delay, self._longest_delay))
        return rules

    async def _download(self, request: Request) -> bytes:
        """Empty if it is unavailable, as it is when its redirects loop or lead to a dead host (2.3.1.2)."""
        site = site_of(request.url)
        for _ in range(_MOST_REDIRECTS + 1):
            try:
                response = await self._crawler.engine.download_async(request)
            except ConfcrawlError:
                raise
            except Exception:
                if site_of(request.url) == site:
                    raise
                break
            if response.status >= 500 or response.status == 429:
                error = refusal(response)
                raise PageError(error.outcome, f"{error.reason} for robots.txt")
            if not (300 <= response.status < 400 and (target := response.headers.get("Location"))):
                return response.body if 200 <= response.status < 300 else b""
            try:
                url = web_address(urljoin(request.url, safe_url_string(target)))
            except ValueError:
                break
            request = _request(url, Allowance.of(request))
        return b""


def _request(url: str, allowance: Allowance) -> Request:
    meta = {"dont_obey_robotstxt": True, "dont_redirect": True, "allowance": allowance}
    return Request(url, NO_CALLBACK, meta=meta)
