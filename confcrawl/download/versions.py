"""What an address answered, and the conditional requests that ask whether it still does."""

import hashlib
import re
from collections.abc import Mapping
from datetime import timedelta
from typing import Self

from msgspec import Struct
from scrapy import Request
from scrapy.http import Response

from confcrawl.download.plain import http_date
from confcrawl.download.steady import steady_digest

NO_ANSWER = 0

_LONGEST_VALIDATOR = 200
_ETAG_DRESS = re.compile(r'^W/|[-:;](?:gzip|br|zstd|deflate|df)(?="$)')  # added by compression


class Version(Struct, frozen=True, array_like=True):
    asked: str
    status: int = NO_ANSWER
    url: str = ""  # after any redirects
    etag: str = ""
    modified: str = ""
    exact: bytes = b""  # digests of the body, where it was seen
    steady: bytes = b""
    reason: str = ""  # why a page or a banner could not be had

    @classmethod
    def of(cls, asked: str, url: str, status: int, headers: Mapping[str, str], body: bytes | None) -> Self:
        """The headers' names are in lower case."""
        if not 200 <= status < 300:
            return cls(asked, status)
        etag, modified = (_usable(headers.get(name, "")) for name in ("etag", "last-modified"))
        changed, sent = http_date(modified), http_date(headers.get("date", ""))
        if not (changed and sent and sent - changed >= timedelta(seconds=1)):
            modified = ""  # it may change again within that second (RFC 9110, section 8.8.2.2)
        if body is None:
            return cls(asked, status, url, etag, modified)
        body = body.removeprefix(b"\xef\xbb\xbf")
        exact, kind = hashlib.sha256(body).digest(), headers.get("content-type", "").lower()
        may_have_nonces = "html" in kind or "json" in kind
        return cls(
            asked, status, url, etag, modified, exact, steady_digest(body) if may_have_nonces else exact
        )

    @classmethod
    def of_response(cls, asked: str, response: Response) -> Self:
        headers = {
            name.decode("latin-1").lower(): values[-1].decode("latin-1")
            for name, values in response.headers.items()
            if values
        }
        return cls.of(asked, response.url, response.status, headers, response.body)

    @property
    def is_content(self) -> bool:
        return bool(self.url)

    @property
    def has_validator(self) -> bool:
        return bool(self.etag or self.modified)

    def is_same_as(self, known: "Version") -> bool:
        if (self.status, self.url, self.reason) != (known.status, known.url, known.reason):
            return False
        if not self.is_content or self == known:
            return True
        if self.steady and known.steady:
            return self.steady == known.steady
        if self.etag or known.etag:
            return _ETAG_DRESS.sub("", self.etag) == _ETAG_DRESS.sub("", known.etag)
        return bool(self.modified) and self.modified == known.modified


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
