"""Whether a new address can only be the series' own, or could have been taken by anyone."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile
from urllib.parse import unquote, urlsplit

from confcrawl.model.names import names_acronym
from confcrawl.net.domains import owner
from confcrawl.net.urls import page_key
from confcrawl.text import compact

_ONLY_A_NUMBER = re.compile(r"\d+(st|nd|rd|th)?|[ivxl]+")
_SHORTEST_PREFIX = 3


def is_own_ground(url: str, known: Iterable[str], acronyms: Collection[str], homes: Collection[str]) -> bool:
    """`known` are the series' addresses, and `homes` the pages that have its name in their title.

    On a platform anyone may make the folder or subdomain abc2027. So a new name must lie within something
    that bears the series' name. A bare year is no such name.
    """
    steps = _steps(url)
    for other in (each for each in known if owner(each) == owner(url)):
        shared = [
            a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(steps, _steps(other), strict=False))
        ]
        if len(shared) == len(steps) or _ONLY_A_NUMBER.fullmatch(steps[len(shared)]):
            return True
        if any(_bears(step, acronym) for step in shared for acronym in acronyms):
            return True
    return any(f"{page_key(url)}/".startswith(f"{page_key(home)}/") for home in homes)


def _steps(url: str) -> list[str]:
    """From the registered domain down through its subdomains and folders."""
    parts, domain = urlsplit(url), owner(url)
    labels = (parts.hostname or "").removesuffix(domain.partition(":")[0]).split(".")[::-1]
    folders = unquote(parts.path).lower().split("/")
    return [domain.partition(".")[0], *(step for step in (*labels, *folders) if step not in ("", "www"))]


def _bears(step: str, acronym: str) -> bool:
    name = compact(acronym)
    return names_acronym(step, acronym) or (len(name) >= _SHORTEST_PREFIX and compact(step).startswith(name))
