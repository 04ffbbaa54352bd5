"""Plain requests for pages, banners and the parts of pages, conditional where a version is known."""

import asyncio
from dataclasses import dataclass

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy.utils.datatypes import LocalCache

from confcrawl.download.allowance import Allowance
from confcrawl.download.changes.versions import version_of_response
from confcrawl.download.failures import describe, refusal
from confcrawl.errors import ConfcrawlError
from confcrawl.model.version import Version
from confcrawl.net.urls import route

_NOT_MODIFIED = 304
_PART_SECONDS = 10
_MOST_PARTS_KEPT = 5000


@dataclass(frozen=True)
class Fetched:
    """With neither a response nor an error, it is as it was known."""

    version: Version
    response: Response | None = None
    error: Exception | None = None


async def fetch(
    crawler: Crawler, url: str, allowance: Allowance, known: Version | None = None, accept: str = ""
) -> Fetched:
    try:
        headers = {"Accept": accept} if accept else {}
        request = Request(url, NO_CALLBACK, headers=headers, meta={"allowance": allowance, "known": known})
        response = await crawler.engine.download_async(request)
        if known and _is_confirmed(known, response):
            crawler.stats.inc_value("revalidation/not_modified")
            return Fetched(known)
        allowance.size -= len(response.body)
        if not 200 <= response.status < 300:
            raise refusal(response)
    except ConfcrawlError:
        raise
    except Exception as error:
        return Fetched(Version(url, reason=describe(url, error).reason), error=error)
    version = version_of_response(url, response)
    if route(url) and not route(response.url):  # a browser keeps it across redirects
        response = response.replace(url=f"{response.url.partition('#')[0]}#{route(url)}")
    return Fetched(version, response)


class ResourceVersions:
    """Of scripts, styles and data files. Editions that share a file share the answer."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._asked: LocalCache[str, asyncio.Task[Version]] = LocalCache(_MOST_PARTS_KEPT)

    async def current(self, part: Version, allowance: Allowance) -> Version:
        if part.asked not in self._asked:
            self._asked[part.asked] = asyncio.create_task(_ask_for_part(self._crawler, part, allowance))
        return await self._asked[part.asked]


async def _ask_for_part(crawler: Crawler, known: Version, allowance: Allowance) -> Version:
    # This stands in for the browser's own request, to which robots.txt does not apply either.
    meta: dict[str, object] = {
        "dont_obey_robotstxt": True,
        "dont_retry": True,
        "download_timeout": _PART_SECONDS,
    }
    try:
        meta |= {"allowance": allowance, "known": known}
        request = Request(known.asked, NO_CALLBACK, headers={"Accept": "*/*"}, meta=meta)
        response = await crawler.engine.download_async(request)
    except Exception:
        return Version(known.asked)
    if _is_confirmed(known, response):
        crawler.stats.inc_value("revalidation/not_modified")
        return known
    allowance.size -= len(response.body)
    return version_of_response(known.asked, response)


def _is_confirmed(known: Version, response: Response) -> bool:
    return response.status == _NOT_MODIFIED and response.url == known.url and known.has_validator
