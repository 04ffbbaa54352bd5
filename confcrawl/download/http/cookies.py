"""A cookie jar for each site, which its plain requests and its pages in the browser share.

Scrapy's own middleware has one jar for all, and downloads the public suffix list to keep sites apart.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.http.cookies import CookieJar
from scrapy.utils.datatypes import LocalCache

from confcrawl.net.domains import owner

_MOST_JARS = 5000
_MOST_COOKIES = 50  # that pass to or from the browser, each at the cost of a round trip


class SiteCookies:
    def __init__(self, site: str) -> None:
        self.site, self.jar = site, CookieJar()

    def for_browser(self) -> list[dict[str, Any]]:
        """As the DevTools protocol takes them."""
        return [
            {
                "name": cookie.name,
                "value": cookie.value or "",
                "domain": cookie.domain.removesuffix(".local"),  # the jar's name for a host without dots
                "path": cookie.path,
                "secure": cookie.secure,
            }
            for cookie in self.jar
            if not cookie.is_expired()
        ][:_MOST_COOKIES]

    def take_from_browser(self, url: str, cookies: Iterable[Mapping[str, Any]]) -> None:
        """As if `url` had set them, so the jar refuses those of other sites."""
        lines = [
            f"{cookie['name']}={cookie['value']}; Path={cookie['path']}"
            + f"; Domain={cookie['domain']}" * cookie["domain"].startswith(".")
            + "; Secure" * cookie["secure"]
            for cookie in cookies
        ]
        self.jar.extract_cookies(Response(url, headers={"Set-Cookie": lines[:_MOST_COOKIES]}), Request(url))


class CookiesMiddleware:
    """A request to render gets the jar itself, in `meta["site_cookies"]`."""

    def __init__(self) -> None:
        self._sites: LocalCache[str, SiteCookies] = LocalCache(_MOST_JARS)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings.getbool("COOKIES_ENABLED"):
            raise NotConfigured
        return cls()

    def process_request(self, request: Request) -> None:
        if "document" in request.meta:
            request.meta["site_cookies"] = self._of(request)
        else:
            request.headers.pop("Cookie", None)  # a redirect inherits it
            self._of(request).jar.add_cookie_header(request)

    def process_response(self, request: Request, response: Response) -> Response:
        if "Set-Cookie" in response.headers:
            self._of(request).jar.extract_cookies(response, request)
        return response

    def _of(self, request: Request) -> SiteCookies:
        if (site := owner(request.url)) not in self._sites:
            self._sites[site] = SiteCookies(site)
        return self._sites[site]
