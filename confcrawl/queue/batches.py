"""Dividing a run's editions into batches that share no host."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from confcrawl.model.edition import Edition
from confcrawl.net.domains import provider

# Enough to keep CONCURRENT_SITES busy for most of a batch, while its hosts' locks stay few.
_MOST_EDITIONS = 300


@dataclass(frozen=True)
class Batch:
    """A job's arguments."""

    run: int
    edition_ids: list[str]
    most_rewrites: int
    force: bool
    settings: dict[str, Any]  # those of the run's that replace the worker's own


def hosts_of(editions: Iterable[Edition]) -> set[str]:
    urls = (url for edition in editions for url in (edition.url, *edition.entry_pages))
    return {provider(url) or (urlsplit(url).hostname or "").removeprefix("www.").rstrip(".") for url in urls}


def divide(editions: Sequence[Edition], machines: int) -> list[list[str]]:
    """The editions' ids, in batches of about one size, and as many of these for each machine."""
    turns = math.ceil(len(editions) / (machines * _MOST_EDITIONS))
    batches: list[list[str]] = [[] for _ in range(turns * machines)]
    for group in sorted(_sharing_hosts(editions), key=len, reverse=True):
        min(batches, key=len).extend(group)
    return [sorted(batch) for batch in batches if batch]


def _sharing_hosts(editions: Sequence[Edition]) -> Iterable[list[str]]:
    """An edition whose call is on another host than its site ties the two hosts together."""
    tied_to: dict[str, str] = {}

    def leader(host: str) -> str:
        while host in tied_to:
            host = tied_to[host]
        return host

    for edition in editions:
        first, *others = sorted({leader(host) for host in hosts_of([edition])})
        tied_to.update(dict.fromkeys(others, first))
    groups: dict[str, list[str]] = {}
    for edition in editions:
        groups.setdefault(leader(min(hosts_of([edition]))), []).append(edition.id)
    return groups.values()
