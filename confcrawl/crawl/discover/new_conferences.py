"""The search for conferences that the directory lacks, outwards from centre pages.

As in SmartCrawler (Zhao et al. 2016), links that are called a conference wait in one queue, and those that
may only lead to one in a second, which is served when the first is empty.
"""

import asyncio
import heapq
import itertools
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from confcrawl.crawl.discover.candidates import FetchedCandidate, front_page
from confcrawl.discovery.finds import (
    Find,
    HoldReason,
    KnownEdition,
    KnownEditions,
    days_of,
    is_same_edition,
    is_to_come,
)
from confcrawl.discovery.leads import CandidateLink, leads_from
from confcrawl.extract.subject.identity import other_names
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR, Edition, PageFailure
from confcrawl.model.layout import Layout
from confcrawl.model.names import edition_years
from confcrawl.model.schedule import Schedule
from confcrawl.navigation.ranking import is_page
from confcrawl.net.urls import is_web_address, page_key, site_of
from confcrawl.text import compact

_AT_ONCE = 20
_DEEPEST = 4
_LIKELY = 0.5
_LONGEST_ACRONYM = 60


@dataclass(frozen=True, order=True)
class _Visit:
    cost: float
    order: int
    url: str = field(compare=False)
    found_on: str = field(compare=False)
    depth: int = field(compare=False)
    follows_all: bool = field(compare=False)  # on a list, a link needs no telling words


class NewConferenceSearch:
    def __init__(
        self,
        directory: KnownEditions,
        look: Callable[[str], Awaitable[FetchedCandidate]],
        read: Callable[[Edition], Awaitable[Schedule]],
        today: date,
    ) -> None:
        self.finds: list[Find] = []
        self.failed_centres: list[PageFailure] = []
        self._directory, self._look, self._read, self._today = directory, look, read, today
        self._promising: list[_Visit] = []
        self._others: list[_Visit] = []
        self._seen: set[str] = set()
        self._order = itertools.count()

    @property
    def links_left(self) -> int:
        return len(self._promising)

    def begin_at(self, centres: Iterable[str]) -> None:
        for url in centres:
            self._seen.add(page_key(url))
            self._promising.append(_Visit(-100, next(self._order), url, url, 0, follows_all=True))

    def begin_with(self, edition: Edition, pages: Sequence[Layout]) -> None:
        """A known site's stored pages."""
        self._seen.update(page_key(page.url) for page in pages)
        self._queue_links(pages, 0, False, edition.acronym)

    async def run(self, budget: int) -> None:
        running: set[asyncio.Task[None]] = set()
        try:
            while True:
                # The second queue waits while the first may still grow.
                while (
                    budget
                    and len(running) < _AT_ONCE
                    and (self._promising or (self._others and len(running) < 2))
                ):
                    budget -= 1
                    running.add(
                        asyncio.create_task(self._visit(heapq.heappop(self._promising or self._others)))
                    )
                if not running:
                    return
                done, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    task.result()
        finally:
            for task in running:
                task.cancel()

    async def _visit(self, visit: _Visit) -> None:
        sight = await self._look(visit.url)
        if not (claim := sight.claim):
            self.failed_centres += [sight.failure] if sight.failure and not visit.depth else []
            return
        url, is_conference = sight.pages[0].url, claim.likelihood >= _LIKELY and not claim.is_error_page
        self._seen.add(page_key(url))
        if visit.depth < _DEEPEST:
            own = claim.acronym if is_conference else ""
            self._queue_links(sight.pages, visit.depth, visit.follows_all, own)
        acronym = claim.acronym or claim.name[:_LONGEST_ACRONYM]
        if not (is_conference and compact(acronym) and claim.year and is_web_address(url)):
            return
        dates = days_of(claim.schedule, self._today)
        quote = claim.quote or sight.pages[0].title
        find = Find(acronym, claim.year, url, quote, visit.found_on, claim.name, dates, HoldReason.NEW)
        if self._is_wanted(find) and (front := await front_page(sight, self._look)):
            find = replace(find, url=front.pages[0].url)
            schedule = await self._read(Edition("", acronym, claim.year, find.url))
            self._keep(replace(find, dates=days_of(schedule, self._today)))

    def _is_wanted(self, find: Find) -> bool:
        is_ahead = is_to_come(find.dates, find.year, self._today)
        return FIRST_YEAR <= find.year <= LAST_YEAR and is_ahead and not self._directory.has(find)

    def _keep(self, find: Find) -> None:
        """Of one conference's pages, its own front page is better than a calendar's entry for it."""

        def merit(each: Find) -> tuple[bool, int, int]:
            return site_of(each.url) != site_of(each.found_on), len(each.dates), -len(each.url)

        if not self._is_wanted(find):
            return
        if earlier := self._directory.earlier_edition(find):
            find = replace(find, follows=earlier.id)
        twins = [each for each in self.finds if is_same_edition(find, KnownEdition.of(each), each.name)]
        self.finds = [each for each in self.finds if each not in twins] + [max([*twins, find], key=merit)]

    def _queue_links(self, pages: Sequence[Layout], depth: int, follows_all: bool, own_acronym: str) -> None:
        vocabulary = vocabulary_for(pages)
        for page in pages:
            texts = {link.url.partition("#")[0]: link.text for link in page.links}
            for lead in sorted(leads_from(page, vocabulary, self._today.year), key=lambda lead: -lead.score):
                is_inside = own_acronym and site_of(lead.url) == site_of(page.url)
                names_another = other_names(texts.get(lead.url, ""), own_acronym, vocabulary)
                if (
                    is_inside
                    and edition_years(lead.url, own_acronym)
                    and not (lead.is_a_list or names_another)
                ):
                    continue  # one more page of the conference at hand
                if lead.is_promising or lead.is_a_list or (follows_all and not is_inside):
                    self._queue(lead, page.url, depth + 1)

    def _queue(self, lead: CandidateLink, found_on: str, depth: int) -> None:
        if page_key(lead.url) in self._seen or not is_page(lead.url):
            return
        self._seen.add(page_key(lead.url))
        visit = _Visit(depth - lead.score, next(self._order), lead.url, found_on, depth, lead.is_a_list)
        heapq.heappush(self._promising if lead.is_promising else self._others, visit)
