"""The pages that a walk has read and the links between them, whatever order it took them in.

Extraction breaks ties by the order of the pages. So they are handed on in the order that the keywords alone
give, which no earlier night can alter.
"""

from collections.abc import Sequence
from typing import NamedTuple

from confcrawl.model.layout import Layout, Medium
from confcrawl.navigation.frontier import DEPTH_COST, Frontier, ScoredLink
from confcrawl.net.urls import is_web_address, page_key


class _Stop(NamedTuple):
    page: Layout
    leads: Sequence[ScoredLink]


class VisitedPages:
    def __init__(self) -> None:
        self._stops: dict[str, _Stop] = {}  # by the key of the address asked for

    @property
    def pages(self) -> list[Layout]:
        """Those read in full, as they came."""
        return [stop.page for stop in self._stops.values() if stop.page.medium is not Medium.OUTLINE]

    def links_to(self, *urls: str) -> bool:
        linked = (link.url for stop in self._stops.values() for link in stop.page.links)
        return not {*map(page_key, urls)}.isdisjoint(map(page_key, filter(is_web_address, linked)))

    def add(self, asked: str, page: Layout, leads: Sequence[ScoredLink]) -> None:
        self._stops[page_key(asked)] = _Stop(page, leads)

    def retrace(self, entries: Sequence[str]) -> list[Layout]:
        """The pages for extraction. `entries` are where the walk began."""
        stops = {page_key(stop.page.url): stop for stop in self._stops.values()} | self._stops
        frontier, seen = Frontier(), set[str]()
        pages: list[Layout] = []

        def arrive(key: str, depth: int) -> None:
            page, leads = stops[key]
            seen.update((key, page_key(page.url)))
            pages.append(page)
            for lead in leads:
                if lead.key in stops:
                    frontier.add(lead, lead.score - DEPTH_COST * depth, depth + (not lead.is_frame))

        for n, key in enumerate(filter(stops.__contains__, map(page_key, entries))):
            arrive(key, min(n, 1))
        while taken := frontier.take(seen):
            lead, depth = taken
            arrive(lead.key, depth)
        rest = [stop.page for key, stop in self._stops.items() if key not in seen]
        documents = [page for page in rest if page.medium.is_document]
        unlinked = sorted((page for page in rest if not page.medium.is_document), key=lambda page: page.url)
        return _distinct([*pages, *documents, *unlinked])


def _distinct(pages: Sequence[Layout]) -> list[Layout]:
    kept: list[Layout] = []
    for page in pages:
        is_copy = any(page.words == other.words and page.links == other.links for other in kept)
        if page.medium is not Medium.OUTLINE and not is_copy:
            kept.append(page)
    return kept
