"""robots.txt as RFC 9309 has it.

Scrapy's own middleware crawls on when the file cannot be fetched, and logs a traceback for each dead host.
"""

import asyncio
from collections import Counter
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http.request import NO_CALLBACK
from scrapy.robotstxt import RobotParser
from scrapy.utils.datatypes import LocalCache
from scrapy.utils.httpobj import urlparse_cached
from scrapy.utils.misc import build_from_crawler, load_object

from confcrawl.download.allowance import Allowance
from confcrawl.download.failures import PageError, refusal
from confcrawl.model.edition import Outcome

_MOST_KEPT = 5000
_MOST_TRIES = 3


class RobotsMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        self._crawler = crawler
        self._rules: LocalCache[str, asyncio.Task[RobotParser]] = LocalCache(_MOST_KEPT)
        self._failures: Counter[str] = Counter()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt"):
            return
        url = urlparse_cached(request)
        origin = f"{url.scheme}://{url.netloc}"
        if origin not in self._rules:
            self._rules[origin] = asyncio.create_task(self._fetch(origin, Allowance.of(request)))
        rules = await self._rules[origin]
        if not rules.allowed(request.url, self._crawler.settings["ROBOTSTXT_USER_AGENT"]):
            self._crawler.stats.inc_value("robotstxt/forbidden")
            raise PageError(Outcome.BLOCKED, "robots.txt forbids it")

    async def _fetch(self, origin: str, allowance: Allowance) -> RobotParser:
        meta = {"dont_obey_robotstxt": True, "allowance": allowance}
        request = Request(f"{origin}/robots.txt", NO_CALLBACK, meta=meta)
        try:
            response = await self._crawler.engine.download_async(request)
            if response.status >= 500 or response.status == 429:
                error = refusal(response)
                raise PageError(error.outcome, f"{error.reason} for robots.txt")
        except Exception:
            self._failures[origin] += 1
            if self._failures[origin] < _MOST_TRIES:  # one bad moment must not cost every edition on a host
                self._rules.pop(origin, None)
            raise
        parser: type[RobotParser] = load_object(self._crawler.settings["ROBOTSTXT_PARSER"])
        return build_from_crawler(parser, self._crawler, response.body if response.status == 200 else b"")
