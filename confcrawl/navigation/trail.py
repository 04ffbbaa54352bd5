"""The pages that a walk has read and the links between them, whatever order it took them in.

Extraction breaks ties by the order of the pages. So they are handed on in the order that the keywords alone
give, which neither a lesson nor an earlier night can alter.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from confcrawl.base.urls import is_web_address, page_key
from confcrawl.model.layout import Layout, Medium
from confcrawl.model.walk import FollowedLink, Walk
from confcrawl.navigation.frontier import DEPTH_COST, Frontier, Lead


class Route(NamedTuple):
    root: str  # the URL of the edition's folder
    ways_in: dict[str, Lead]  # the best link to each page that has one, by the page's URL

    def as_walk(self, evidence_pages: Collection[str]) -> Walk:
        fruitful = set()
        for url in evidence_pages:
            while url in self.ways_in and url not in fruitful:
                fruitful.add(url)
                url = self.ways_in[url].source
        links = [
            FollowedLink(lead.terms, lead.score, url in fruitful)
            for url, lead in self.ways_in.items()
            if lead.terms
        ]
        return Walk(self.root, sorted(evidence_pages), links)


class _Stop(NamedTuple):
    page: Layout
    leads: Sequence[Lead]


class Trail:
    def __init__(self) -> None:
        self._stops: dict[str, _Stop] = {}  # by the key of the address asked for

    @property
    def pages(self) -> list[Layout]:
        """Those read in full, as they came."""
        return [stop.page for stop in self._stops.values() if stop.page.medium is not Medium.OUTLINE]

    def links_to(self, *urls: str) -> bool:
        linked = (link.url for stop in self._stops.values() for link in stop.page.links)
        return not {*map(page_key, urls)}.isdisjoint(map(page_key, filter(is_web_address, linked)))

    def add(self, asked: str, page: Layout, leads: Sequence[Lead]) -> None:
        self._stops[page_key(asked)] = _Stop(page, leads)

    def retrace(self, entries: Sequence[str]) -> tuple[list[Layout], dict[str, Lead]]:
        """The pages for extraction, and the ways in to them. `entries` are where the walk began."""
        stops = {page_key(stop.page.url): stop for stop in self._stops.values()} | self._stops
        frontier, seen = Frontier(), set[str]()
        pages: list[Layout] = []
        ways_in: dict[str, Lead] = {}

        def arrive(key: str, depth: int) -> Layout:
            page, leads = stops[key]
            seen.update((key, page_key(page.url)))
            pages.append(page)
            for lead in leads:
                if lead.key in stops:
                    frontier.add(lead, lead.score - DEPTH_COST * depth, depth + (not lead.is_frame))
            return page

        for n, key in enumerate(filter(stops.__contains__, map(page_key, entries))):
            arrive(key, min(n, 1))
        while taken := frontier.take(seen):
            lead, depth = taken
            is_new = page_key(stops[lead.key].page.url) not in seen
            page = arrive(lead.key, depth)
            if is_new:
                ways_in[page.url] = lead
        rest = [stop.page for key, stop in self._stops.items() if key not in seen]
        documents = [page for page in rest if page.medium.is_document]
        unlinked = sorted((page for page in rest if not page.medium.is_document), key=lambda page: page.url)
        return _distinct([*pages, *documents, *unlinked]), ways_in


def _distinct(pages: Sequence[Layout]) -> list[Layout]:
    kept: list[Layout] = []
    for page in pages:
        is_copy = any(page.words == other.words and page.links == other.links for other in kept)
        if page.medium is not Medium.OUTLINE and not is_copy:
            kept.append(page)
    return kept
