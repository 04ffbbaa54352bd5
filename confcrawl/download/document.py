"""The bytes of a page or a call, already fetched or read from disk."""

import mimetypes
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote, urlsplit

from scrapy.http import Response
from w3lib.encoding import html_to_unicode

from confcrawl.documents.kinds import medium_of
from confcrawl.model.layout import Medium

# Files are shown at this address, which by RFC 2606 can never be a real one.
FILE_ORIGIN = "http://file.invalid"

# These describe the transfer, or would make the browser do something other than show the page.
_DROPPED_HEADERS = frozenset(
    {"content-type", "content-encoding", "content-length", "transfer-encoding", "content-disposition"}
)
_HTML = ("content-type", "text/html; charset=utf-8")
_XHTML = ("content-type", "application/xhtml+xml; charset=utf-8")
_XHTML_NAMESPACE = b"http://www.w3.org/1999/xhtml"
_PAGE_PARTS = (".css", ".js", ".mjs", ".json", ".html", ".htm")


@dataclass(frozen=True)
class Document:
    url: str
    body: bytes  # of a page, in UTF-8
    headers: tuple[tuple[str, str], ...]
    folder: Path | None = None  # for a file: where its stylesheets and scripts are
    medium: Medium = Medium.PAGE
    content_type: str = ""  # of a text, as its server declared it

    @classmethod
    def from_response(cls, response: Response) -> Self:
        """Raises Unreadable, as `from_file` does, for what is of no kind that can be read."""
        headers = [
            (name.decode("latin-1").lower(), value.decode("latin-1"))
            for name, values in response.headers.items()
            for value in values
        ]
        declared = dict(headers).get("content-type", "")
        if (medium := medium_of(response.body, declared, urlsplit(response.url).path)).is_document:
            return cls(response.url, response.body, (), medium=medium, content_type=declared)
        body = html_to_unicode(declared, response.body, url=response.url)[1].encode()
        is_xhtml = "xml" in declared.lower() and _XHTML_NAMESPACE in body  # there, <script/> is a whole tag
        kept = (header for header in headers if header[0] not in _DROPPED_HEADERS)
        return cls(response.url, body, (_XHTML if is_xhtml else _HTML, *kept))

    @classmethod
    def from_file(cls, path: Path) -> Self:
        body = path.read_bytes()
        url = f"{FILE_ORIGIN}/{quote(path.name, errors='replace')}"
        if (medium := medium_of(body, "", path.name)).is_document:
            return cls(url, body, (), medium=medium)
        # Interception does not see WebSockets; this policy keeps a file offline all the same.
        offline = ("content-security-policy", "connect-src 'self'")
        return cls(url, html_to_unicode(None, body)[1].encode(), (_HTML, offline), path.resolve().parent)

    @classmethod
    def inert(cls, html: str, medium: Medium = Medium.PAGE) -> Self:
        """Markup made from a stranger's file, which may run nothing and fetch nothing."""
        headers = (
            _HTML,
            ("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'"),
        )
        return cls(f"{FILE_ORIGIN}/", html.encode(errors="replace"), headers, medium=medium)

    @cached_property
    def has_scripts(self) -> bool:
        return b"<script" in self.body.lower()

    def part(self, url: str, endings: tuple[str, ...] = _PAGE_PARTS) -> "Document | None":
        """A stylesheet, script or data file saved beside this file, or below it."""
        if self.folder is None or not url.startswith(f"{FILE_ORIGIN}/"):
            return None
        try:
            path = (self.folder / unquote(urlsplit(url).path).lstrip("/")).resolve()
            if not (path.is_relative_to(self.folder) and path.suffix.lower() in endings and path.is_file()):
                return None
            content_type = mimetypes.guess_type(path)[0] or "text/plain"
            return Document(url, path.read_bytes(), (("content-type", content_type),))
        except (OSError, ValueError):
            return None
