"""A compact summary of a URL's response, enough to tell whether it has changed."""

import re

from msgspec import Struct

NO_ANSWER = 0

_ETAG_EXTRAS = re.compile(r'^W/|[-:;](?:gzip|br|zstd|deflate|df)(?="$)')  # added by compression


class Version(Struct, frozen=True, array_like=True):
    asked: str
    status: int = NO_ANSWER
    url: str = ""  # after any redirects
    etag: str = ""
    modified: str = ""
    exact: bytes = b""  # digests of the body, where it was seen
    steady: bytes = b""
    reason: str = ""  # why a page or a banner could not be fetched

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
            return _ETAG_EXTRAS.sub("", self.etag) == _ETAG_EXTRAS.sub("", known.etag)
        return bool(self.modified) and self.modified == known.modified
