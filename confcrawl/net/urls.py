"""Which addresses can be crawled, and when two of them are the same page."""

import re
from contextlib import suppress
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import idna

from confcrawl.errors import InputError

MAX_URL_LENGTH = 2000

_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9a-f:.]+")
_BARE_ADDRESS = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#]|$)")
_INDEX_FILE = re.compile(r"/(index|default)\.(s?html?|php|aspx?|jsp)$", re.IGNORECASE)
_TRACKING = re.compile(r"utm_\w+|fbclid|gclid|authuser|phpsessid|jsessionid", re.IGNORECASE)


def web_address(text: str) -> str:
    """`text` as an http(s) URL; a bare host gets https. Raises ValueError with the reason."""
    url = text.strip()
    if _BARE_ADDRESS.match(url):
        url = f"https://{url}"
    if len(url) > MAX_URL_LENGTH:
        raise ValueError(f"it is longer than {MAX_URL_LENGTH} characters")
    if not url.isprintable() or re.search(r"\shttps?://", url):
        raise ValueError("it must be one address, on one line")
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise ValueError("its host or port is malformed") from None
    if parts.scheme not in ("http", "https"):
        raise ValueError("it must begin with http:// or https://")
    if not _HOST.fullmatch(host):
        raise ValueError("its host is missing or malformed")
    if parts.username is not None:
        raise ValueError("it must not hold a user name or password")
    return url


def usable_url(text: str) -> str:
    """The same, of what a person has given."""
    try:
        return web_address(text)
    except ValueError as problem:
        raise InputError(f"The URL {text[:100]!r} cannot be used: {problem}.") from None


def is_web_address(url: str) -> bool:
    try:
        return web_address(url) == url
    except ValueError:
        return False


def as_uri(url: str) -> str:
    """With everything that could end a link in a feed or in Markdown percent-encoded."""
    uri = quote(url, safe="%/:?#[]@!$&'*+,;=~")
    uri, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", uri).partition("#")
    # RFC 3986 allows brackets only around a host, and one # in all.
    host = match[0] if (match := re.match("[^/?]*//[^/?]*", uri)) else ""
    rest = uri.removeprefix(host) + mark + fragment.replace("#", "%23")
    return host + rest.replace("[", "%5B").replace("]", "%5D")


def route(url: str) -> str:
    """The fragment, if a script shows a page for it (#/dates, #!dates) and it is no mere anchor."""
    fragment = urlsplit(url).fragment
    return fragment if fragment.startswith(("/", "!")) else ""


def without_anchor(url: str) -> str:
    return url if route(url) else url.partition("#")[0]


def site_of(url: str) -> str:
    """The host and any unusual port, without "www.". A Unicode host is given as it goes on the wire."""
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.").rstrip(".")
    if not host.isascii():
        with suppress(UnicodeError):
            host = idna.encode(host, uts46=True).decode()
    return host if parts.port in (None, 80, 443) else f"{host}:{parts.port}"


def page_key(url: str) -> str:
    """Equal for spellings of one page: scheme, www, index file, final slash, anchor, tracking."""
    parts = urlsplit(url)
    path = _INDEX_FILE.sub("", unquote(parts.path)).rstrip("/")
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = urlencode(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])))
    fragment = route(url).strip("!/")
    return f"{site_of(url)}{path}{'?' * bool(query)}{query}{'#' * bool(fragment)}{fragment}"
