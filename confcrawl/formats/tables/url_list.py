"""A bare list of URLs, one on each line."""

import re
from urllib.parse import unquote, urlsplit

from confcrawl.model.listing import Listing, Remark, Source
from confcrawl.model.names import full_year
from confcrawl.net.urls import web_address

_URL_LINE = re.compile(
    r"(?:[-*•] +)?<?((?:https?://|[\w-]+\.[\w.-]+(?:[:/]|$))[^\s>]*)>?[,;]?(?:\s+#.*)?", re.IGNORECASE
)
_NAME_AND_YEAR = re.compile(r"([a-z][a-z0-9]*?[a-z](?:-[a-z]+)?)[-_]?(20\d\d)")
_YEAR = re.compile(r"20\d\d")
_NO_NAMES = {
    "www",
    "conf",
    "conference",
    "conferences",
    "event",
    "events",
    "edition",
    "home",
    "index",
    "cfp",
    "call",
    "en",
}


def _lines(text: str) -> list[tuple[int, str]]:
    stripped = enumerate(map(str.strip, text.split("\n")), 1)
    return [(number, line) for number, line in stripped if line and not line.startswith("#")]


def is_url_list(text: str) -> bool:
    lines = _lines(text)
    is_table = bool(lines) and re.search(r"[,;\t|]", lines[0][1]) and not _URL_LINE.fullmatch(lines[0][1])
    urls = sum(bool(_URL_LINE.fullmatch(line)) for _, line in lines)
    return not is_table and 2 * urls >= max(len(lines), 1)


def read_urls(text: str, source: Source) -> None:
    for index, (number, line) in enumerate(_lines(text)):
        match = _URL_LINE.fullmatch(line)
        try:
            url = web_address(match[1].rstrip(",;") if match else line)
        except ValueError as problem:
            if index or "://" in line:  # the first line may be a heading
                source.refused.append(Remark(number, f"the URL {line[:100]!r} cannot be used: {problem}"))
            continue
        if named := named_in_url(url):
            source.listings.append(Listing(number, *named, url))
        else:
            source.nameless[number] = url


def named_in_url(url: str) -> tuple[str, int] | None:
    """Find the acronym and year, as in abc2027.example.org or example.org/abc/2027. The last folder wins."""
    parts = urlsplit(url.lower())
    labels = [label for label in (parts.hostname or "").split(".")[:-1] if label != "www"]
    folders = [folder.removesuffix(".html") for folder in unquote(parts.path).split("/") if folder]
    found = None
    for part in (*reversed(labels), *folders):
        if (match := _NAME_AND_YEAR.fullmatch(part)) and match[1] not in _NO_NAMES:
            found = match[1], match[2]
    if not found and (year := next(filter(_YEAR.fullmatch, (*labels[:1], *folders)), None)):
        before = folders[: folders.index(year)] if year in folders else []
        names = [name for name in (*reversed(labels), *before) if name not in _NO_NAMES and name != year]
        found = (names[-1], year) if names and re.fullmatch("[a-z][a-z0-9-]{1,15}", names[-1]) else None
    return (found[0].upper(), full_year(found[1])) if found else None
