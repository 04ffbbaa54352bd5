"""The Version of an answer, and the conditional requests that ask whether it is still the same."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta

from scrapy import Request
from scrapy.http import Response

from confcrawl.download.changes.steady import steady_digest
from confcrawl.download.http.plain import http_date
from confcrawl.model.version import Version

_LONGEST_VALIDATOR = 200


def version_of(asked: str, url: str, status: int, headers: Mapping[str, str], body: bytes | None) -> Version:
    """The headers' names are in lower case."""
    if not 200 <= status < 300:
        return Version(asked, status)
    etag, modified = (_usable(headers.get(name, "")) for name in ("etag", "last-modified"))
    changed, sent = http_date(modified), http_date(headers.get("date", ""))
    if not (changed and sent and sent - changed >= timedelta(seconds=1)):
        modified = ""  # it may change again within that second (RFC 9110, section 8.8.2.2)
    if body is None:
        return Version(asked, status, url, etag, modified)
    body = body.removeprefix(b"\xef\xbb\xbf")
    exact, kind = hashlib.sha256(body).digest(), headers.get("content-type", "").lower()
    may_have_nonces = "html" in kind or "json" in kind
    return Version(
        asked, status, url, etag, modified, exact, steady_digest(body) if may_have_nonces else exact
    )


def version_of_response(asked: str, response: Response) -> Version:
    headers = {
        name.decode("latin-1").lower(): values[-1].decode("latin-1")
        for name, values in response.headers.items()
        if values
    }
    return version_of(asked, response.url, response.status, headers, response.body)


def _usable(validator: str) -> str:
    """It goes back in a header."""
    is_plain = validator.isascii() and validator.isprintable() and len(validator) <= _LONGEST_VALIDATOR
    return validator if is_plain else ""


class ConditionalMiddleware:
    """Asks "if changed since `meta["known"]`", but only of the address that gave that version.

    A redirect copies its request's headers, and its target may be another file than last time.
    """

    def process_request(self, request: Request) -> None:
        if known := request.meta.get("known"):
            for name, value in (("If-None-Match", known.etag), ("If-Modified-Since", known.modified)):
                request.headers.pop(name, None)
                if value and request.url == known.url:
                    request.headers[name] = value
