"""A page's bytes, already fetched or read from disk, to be shown to the browser."""

import mimetypes
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote, urlsplit

from scrapy.http import Response
from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding, read_bom

# Files are shown at this address, which by RFC 2606 can never be a real one.
FILE_ORIGIN = "http://file.invalid"

# These describe the transfer, or would make the browser do something other than show the page.
_DROPPED_HEADERS = frozenset(
    {"content-type", "content-encoding", "content-length", "transfer-encoding", "content-disposition"}
)
_PAGE_PARTS = (".css", ".js", ".mjs", ".json", ".html", ".htm")


@dataclass(frozen=True)
class Document:
    url: str
    body: bytes
    headers: tuple[tuple[str, str], ...]
    folder: Path | None = None  # for a file: where its stylesheets and scripts are

    @classmethod
    def from_response(cls, response: Response) -> Self:
        headers = [
            (name.decode("latin-1").lower(), value.decode("latin-1"))
            for name, values in response.headers.items()
            for value in values
        ]
        content_type = _html_type(response.body, dict(headers).get("content-type"))
        kept = (header for header in headers if header[0] not in _DROPPED_HEADERS)
        return cls(response.url, response.body, (("content-type", content_type), *kept))

    @classmethod
    def from_file(cls, path: Path) -> Self:
        body = path.read_bytes()
        url = f"{FILE_ORIGIN}/{quote(path.name, errors='replace')}"
        # Interception does not see WebSockets; this policy keeps a file offline all the same.
        offline = ("content-security-policy", "connect-src 'self'")
        return cls(url, body, (("content-type", _html_type(body, None)), offline), path.resolve().parent)

    def part(self, url: str) -> "Document | None":
        """A stylesheet, script or data file saved beside this file, or below it."""
        if self.folder is None or not url.startswith(f"{FILE_ORIGIN}/"):
            return None
        try:
            path = (self.folder / unquote(urlsplit(url).path).lstrip("/")).resolve()
            if not (path.is_relative_to(self.folder) and path.suffix in _PAGE_PARTS and path.is_file()):
                return None
            content_type = mimetypes.guess_type(path)[0] or "text/plain"
            return Document(url, path.read_bytes(), (("content-type", content_type),))
        except (OSError, ValueError):
            return None


def _html_type(body: bytes, content_type: str | None) -> str:
    """Chromium guesses every undeclared encoding but UTF-8."""
    if charset := http_content_type_encoding(content_type) and (content_type or "").partition(";")[2]:
        return f"text/html;{charset}"
    if read_bom(body)[0] or html_body_declared_encoding(body):
        return "text/html"
    try:
        body.decode()
    except UnicodeDecodeError:
        return "text/html"
    return "text/html; charset=utf-8"
