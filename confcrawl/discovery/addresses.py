"""Where a series' edition of some year is likely to be, judged from addresses alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from ipaddress import ip_address
from itertools import pairwise
from urllib.parse import urlsplit

from confcrawl.model.edition import Edition
from confcrawl.net.domains import owner
from confcrawl.net.urls import is_web_address, page_key
from confcrawl.text import compact

MOST_CANDIDATES = 15

_NUMBER = re.compile(r"(?<![%\d])\d+(?:st|nd|rd|th)?(?!\d)")
_NUMERALS = [
    tens + ones
    for tens in ("", "x", "xx", "xxx", "xl", "l", "lx")
    for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_ROMAN = re.compile(rf"(?<=[/_-])(?:{'|'.join(_NUMERALS[2:])})(?=[/_.-]|$)", re.IGNORECASE | re.ASCII)
_WRAPPED = re.compile(r"^https?://[^?#]*?/(https?://.*)")
_MOST_EARLIER = 4  # editions whose addresses are tried
_LEAST_SERIES = 3  # that must share a pattern, before it is tried for others
_USUAL_PATTERNS = (
    "https://{name}{year}.org/",
    "https://{name}{year}.github.io/",
    "https://{name}{yy}.github.io/",
)


def candidates(history: Sequence[Edition], year: int, patterns: Sequence[str] = ()) -> list[str]:
    """The likeliest first. `history` is the series' earlier editions, oldest first."""
    recent = list(reversed(history[-_MOST_EARLIER:]))
    moved = [url for edition in recent for url in _moved_on(edition, year, cadence(history))]
    last, name = recent[0].url, compact(recent[0].acronym)
    filled = [p.format(name=name, year=year, yy=f"{year % 100:02}") for p in patterns or _USUAL_PATTERNS]
    ranked = [
        *moved,
        *(url for each in moved[:2] for url in parents(each) if _has_year(url, year)),
        *(url for url in (last, *parents(last)) if not _has_year(url, recent[0].year or 0)),
        *_on_own_domain(last, name, year),
        *(url for edition in recent[1:] for url in [edition.url] if not _has_year(url, edition.year or 0)),
        *(filled if name.isascii() else ()),
    ]
    return distinct(filter(is_web_address, ranked))[:MOST_CANDIDATES]


def unarchived(edition: Edition) -> Edition:
    """A past edition's link is often a web archive's, which ends in the address that the site had."""
    inner = _WRAPPED.search(edition.url)
    return replace(edition, url=inner[1]) if inner and is_web_address(inner[1]) else edition


def cadence(history: Sequence[Edition]) -> int:
    """Years from one edition to the next. Unlike a forecast, a guess costs nothing, so one gap is enough."""
    years = sorted({edition.year for edition in history if edition.year})[-_MOST_EARLIER:]
    gaps = {later - earlier for earlier, later in pairwise(years)}
    return min(gaps) if gaps and min(gaps) <= 4 else 1


def common_patterns(editions: Iterable[Edition]) -> list[str]:
    """The shapes of address that most of the directory's series have used, for `candidates`."""
    users: dict[str, set[str]] = {}
    for edition in map(unarchived, editions):
        name, year = re.escape(compact(edition.acronym)), edition.year or 0
        pattern = page_key(edition.url).lower().replace("{", "{{").replace("}", "}}")
        pattern = pattern.replace(str(year), "{year}")
        pattern = re.sub(
            rf"(?<!\d){year % 100:02}(?!\d)",
            "{yy}",
            re.sub(rf"(?<![a-z{{]){name}(?![a-z])", "{name}", pattern),
        )
        if "{name}" in pattern and "{y" in pattern and not _is_numeric(urlsplit(edition.url).hostname or ""):
            users.setdefault(f"https://{pattern}", set()).add(edition.series)
    counts = Counter({pattern: len(series) for pattern, series in users.items()})
    common = [pattern for pattern, count in counts.most_common(MOST_CANDIDATES) if count >= _LEAST_SERIES]
    return [*common[:5], *_USUAL_PATTERNS, *common[5:]]


def parents(url: str) -> list[str]:
    """The folders above it, nearest first, and then its domain without a label that has a number."""
    parts = urlsplit(url)
    folders = [folder for folder in parts.path.split("/") if folder]
    depths = range(len(folders) - (not parts.query and not parts.fragment), -1, -1)
    found = [f"{parts.scheme}://{parts.netloc}/{''.join(f'{f}/' for f in folders[:n])}" for n in depths]
    label, _, rest = parts.netloc.removeprefix("www.").partition(".")
    above = f"{parts.scheme}://{rest}/"
    is_subdomain = _NUMBER.search(label) and is_web_address(above) and owner(above) == owner(url)
    return [each for each in found if page_key(each) != page_key(url)] + [above] * bool(is_subdomain)


def with_year(url: str, year: int, other: int) -> str:
    """The same address for another year."""
    return _renumbered(url, {str(year): str(other), f"{year % 100:02}": f"{other % 100:02}"})


def distinct(urls: Iterable[str]) -> list[str]:
    by_key: dict[str, str] = {}
    for url in urls:
        by_key.setdefault(page_key(url), url)
    return list(by_key.values())


def _moved_on(edition: Edition, year: int, step: int) -> Iterator[str]:
    """A number that is not its year is an ordinal, a year of uploading, or nothing that changes."""
    url, old = edition.url, edition.year or year
    shifted = with_year(url, old, year)
    if shifted != url:
        yield shifted
    elif (roman := _ROMAN.search(url, len(_split(url)[0]))) and (year - old) % step == 0:
        yield _with_later_numeral(url, roman, (year - old) // step)
    numbers = {match[0] for match in _NUMBER.finditer(_split(url)[1])} - {str(old), f"{old % 100:02}"}
    for number in sorted(numbers):
        value = int(digits := number.rstrip("stndrh")[:9])
        if value in (old - 1, old + 1):
            yield _renumbered(shifted if value != year else url, {number: str(value + year - old)})
        elif len(digits) <= 3 and _is_an_ordinal(number, edition) and (year - old) % step == 0:
            later = value + (year - old) // step
            spelt = f"{later:0{len(digits)}}" + (_ordinal_ending(later) if number != digits else "")
            yield _renumbered(shifted, {number: spelt})


def _is_an_ordinal(number: str, edition: Edition) -> bool:
    """As in /12th/, /abc12/ and /12/; but the 3 of 3DV is its name."""
    if number in edition.acronym:
        return False
    name = re.escape(compact(edition.acronym))
    beside = rf"(?:{name}|edition)[-_./]?{number}(?!\d)|(?<!\d){number}[-_.]?{name}|/{number}(?:/|$)"
    return not number.isdecimal() or bool(re.search(beside, edition.url.lower()))


def _with_later_numeral(url: str, roman: re.Match[str], steps: int) -> str:
    number = _NUMERALS.index(roman[0].lower()) + steps
    numeral = _NUMERALS[number] if 0 < number < len(_NUMERALS) else roman[0]
    return url[: roman.start()] + (numeral.upper() if roman[0].isupper() else numeral) + url[roman.end() :]


def _ordinal_ending(number: int) -> str:
    return "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _on_own_domain(url: str, name: str, year: int) -> list[str]:
    """A series with a domain of its own may begin to keep its years apart."""
    if not name or name not in compact(domain := owner(url)) or _NUMBER.search(domain.replace(name, "")):
        return []
    scheme, port = urlsplit(url).scheme, f":{urlsplit(url).port}" if urlsplit(url).port else ""
    return [f"{scheme}://{address}" for address in (f"{domain}{port}/{year}/", f"{year}.{domain}{port}/")]


def _has_year(url: str, year: int) -> bool:
    return with_year(url, year, year + 1) != url


def _renumbered(url: str, numbers: dict[str, str]) -> str:
    fixed, rest = _split(url)
    port = urlsplit(url).port

    def renumber(match: re.Match[str]) -> str:
        is_port = match[0] == str(port) and rest[: match.start()].endswith(":")
        return match[0] if is_port else numbers.get(match[0], match[0])

    return fixed + _NUMBER.sub(renumber, rest)


def _split(url: str) -> tuple[str, str]:
    """A numeric host is no name, and has no year."""
    parts = urlsplit(url)
    cut = len(f"{parts.scheme}://{parts.netloc}") if _is_numeric(parts.hostname or "") else 0
    return url[:cut], url[cut:]


def _is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
