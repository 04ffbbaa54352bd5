"""The search for one series' next editions, and for the new address of a current one."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from confcrawl.crawl.discover.candidates import FetchedCandidate, front_page
from confcrawl.discovery import addresses, effort
from confcrawl.discovery.claims import Names, SelfDescription
from confcrawl.discovery.finds import Find, HoldReason, KnownEdition, days_of, full_name, is_to_come
from confcrawl.discovery.leads import links_to_edition
from confcrawl.discovery.ownership import is_own_ground
from confcrawl.discovery.verdict import doubt_about
from confcrawl.download.failures import NO_SUCH_HOST
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.layout import Layout
from confcrawl.model.names import names_acronym
from confcrawl.navigation.ranking import is_page
from confcrawl.net.domains import owner
from confcrawl.net.urls import is_web_address, page_key, site_of

_FOR_UNLIKELY_YEARS = 4  # candidates
_NO_SUCH_YEAR = 37  # years ahead
_NOTICE_WORDS = 60  # a page with fewer may only say where the site has gone
_FOR_GOOD = (NO_SUCH_HOST, "the connection was refused")


@dataclass(frozen=True)
class DiscoveryContext:
    """What every hunt of a run goes by."""

    today: date
    look: Callable[[str, Names], Awaitable[FetchedCandidate]]
    may_try: Callable[[str, bool, bool], bool]  # an address; whether the call is due; whether it is a guess
    was_rejected: Callable[[Find], bool]
    patterns: Sequence[str]
    known_sites: Collection[str]
    guesses_domains: bool


class _Candidate(NamedTuple):
    url: str
    found_on: str
    is_linked: bool  # from there, and not merely guessed from its address


class NextEditionSearch:
    def __init__(self, series: Sequence[KnownEdition], is_due: bool, ground: DiscoveryContext) -> None:
        self.tried: set[str] = set()  # by page_key
        self._series, self._is_due, self._ground = series, is_due, ground
        self._history = [addresses.unarchived(known.edition) for known in series]
        self._acronyms = list(dict.fromkeys([self._history[-1].acronym, *sorted(series[-1].names)]))
        self._name, self._titles = full_name(series), list[str]()
        self._owners = {owner(edition.url) for edition in self._history}
        self._own_pages: dict[str, Layout] = {}  # its sites, and the pages above them that mention it
        self._homes: set[str] = set()  # those of them that speak for it, as a platform's front page does not
        self._sights: dict[str, FetchedCandidate] = {}

    async def run(self) -> list[Find]:
        last, today, finds = self._history[-1], self._ground.today, []
        if not self._ground.may_try(last.url, self._is_due, False):
            return []
        await self._read_own(last)
        for n, known in enumerate(self._series):
            is_current = is_to_come(known.dates, known.edition.year, today)
            if is_current and (moved := await self._new_address(known.edition, self._history[: n + 1])):
                finds.append(moved)
        for year in effort.years_lacking(self._history, today):
            if find := await self._best(year, self._guesses(year)):
                finds.append(replace(find, follows=last.id))
                if not find.doubt:
                    edition = Edition("", find.acronym, year, find.url)
                    self._history = sorted([*self._history, edition], key=lambda each: each.year or 0)
                    self._owners.add(owner(find.url))
                    await self._read_own(edition)
        return finds

    async def _read_own(self, edition: Edition) -> None:
        """Its site, and the pages above it, one of which is often the series' home."""
        above = [url for url in addresses.parents(edition.url) if self._is_in_reach(url)]
        for url in addresses.distinct([edition.url, *above[:2], *above[-1:]]):
            sight = await self._look(url)
            claim = sight.claim
            is_its_own = (
                claim and claim.year == edition.year and url == edition.url and not claim.is_error_page
            )
            if claim and is_its_own:
                self._name, self._titles = self._name or claim.name, [sight.pages[0].title, claim.quote]
            # A lapsed domain's new owner, who does not name the series, has no say.
            if claim and (is_its_own or claim.names_series):
                self._own_pages |= {page.url: page for page in sight.pages}
                is_titled = any(names_acronym(sight.pages[0].title, each) for each in self._acronyms)
                if (
                    is_titled
                    or url == edition.url
                    or any(names_acronym(url, each) for each in self._acronyms)
                ):
                    self._homes |= {page.url for page in sight.pages}

    def _guesses(self, year: int) -> list[str]:
        earlier = [edition for edition in self._history if (edition.year or 0) < year]
        years = effort.years_to_guess(earlier, self._ground.today)
        if year not in years:
            return []
        guesses = addresses.candidates(earlier, year, self._ground.patterns if self._is_due else ())
        is_likely = year == years[0] or (years[0] < self._ground.today.year <= year)
        return guesses if is_likely else guesses[:_FOR_UNLIKELY_YEARS]

    async def _new_address(self, edition: Edition, history: Sequence[Edition]) -> Find | None:
        year, sight = edition.year or 0, await self._look(edition.url)
        claim, failure = sight.claim, sight.failure
        if claim and (
            (claim.year or 0) > year or ((claim.quote or claim.year == year) and claim.length > _NOTICE_WORDS)
        ):
            return None
        if failure and failure.outcome in (Outcome.BLOCKED, Outcome.REFUSED):
            return None
        is_lost = bool(
            failure and (failure.gone or failure.outcome is Outcome.PARKED or failure.reason in _FOR_GOOD)
        )
        if claim and not claim.is_error_page and claim.names_series:
            # It may be a small site, or a notice: only its links to other sites can tell.
            others = [url for url in _links_on(sight.pages) if site_of(url) != site_of(edition.url)]
            guesses = [] if any(claim.schedule.rounds) else others[:2]
            find = await self._best(year, guesses, edition, by_links=False)
        else:
            if history[:-1]:
                await self._read_own(history[-2])
            find = await self._best(year, addresses.candidates(history, year, self._ground.patterns), edition)
        if find and not find.doubt and not (is_lost and find.dates):
            find = replace(find, doubt=HoldReason.STILL_THERE)
        return find and replace(find, moves=edition.id)

    async def _best(
        self, year: int, guesses: Sequence[str], unlike: Edition | None = None, by_links: bool = True
    ) -> Find | None:
        """The first that is beyond doubt, or else the first that may be it."""
        doubtful = None
        for url, found_on, is_linked in self._candidates(year, guesses, by_links):
            is_free = page_key(url) in self._sights
            if not (is_free or self._ground.may_try(url, self._is_due, not is_linked)):
                continue
            find = await self._judge(url, year, found_on, is_linked)
            if not find or self._ground.was_rejected(find):
                continue
            if unlike and page_key(find.url) == page_key(unlike.url):
                continue
            if not find.doubt:
                return find
            doubtful = doubtful or find
        return doubtful

    def _candidates(self, year: int, guesses: Sequence[str], by_links: bool) -> Iterator[_Candidate]:
        """The series' home comes last."""
        after = max((each.year for each in self._history if each.year and each.year < year), default=year)
        linked = {
            url: page.url
            for page in (self._own_pages.values() if by_links else ())
            for url in filter(is_page, links_to_edition(page, self._acronyms, year, after))
        }
        own_pages = list(self._own_pages) if by_links else []

        def order(url: str) -> tuple[bool, bool]:
            is_hub = url not in linked and any(page_key(url) == page_key(page) for page in own_pages)
            return is_hub, owner(url) not in self._owners

        for url in sorted(addresses.distinct([*linked, *guesses, *own_pages]), key=order):
            if url in linked or self._is_in_reach(url):
                yield _Candidate(url, linked.get(url, self._history[-1].url), url in linked)

    async def _judge(self, url: str, year: int, found_on: str, is_linked: bool) -> Find | None:
        sight = await self._look(url)
        if not (claim := sight.claim):
            return None
        final = sight.pages[0].url
        is_trusted = (
            (is_linked and found_on in self._homes) or self._is_trusted(url) or self._is_trusted(final)
        )
        is_near = is_linked or not self._owners.isdisjoint(map(owner, (url, final)))
        doubt = doubt_about(claim, year, self._name, is_trusted or is_near)
        if doubt is None or not is_web_address(final) or await self._answers_for_any_year(url, year, claim):
            return None
        front = await front_page(sight, self._look)
        if not (front and front.claim):
            return None
        dates = days_of(claim.schedule, self._ground.today) | days_of(
            front.claim.schedule, self._ground.today
        )
        doubt = doubt or (HoldReason.NONE if is_trusted else HoldReason.SHARED_HOST)
        name = front.claim.name or claim.name
        return Find(
            self._acronyms[0], year, front.pages[0].url, front.claim.quote, found_on, name, dates, doubt
        )

    async def _answers_for_any_year(self, url: str, year: int, claim: SelfDescription) -> bool:
        """A template that prints whichever year its address has, or one dateless page for every address."""
        control = addresses.with_year(url, year, year + _NO_SUCH_YEAR)
        if control == url or not self._is_in_reach(control):
            return False
        if not (other := (await self._look(control)).claim):
            return False
        is_filler = other.words == claim.words and not any(claim.schedule.values())
        return other.year == year + _NO_SUCH_YEAR or is_filler

    def _is_trusted(self, url: str) -> bool:
        known = [edition.url for edition in self._history]
        links = _links_on(page for page in self._own_pages.values() if page.url in self._homes)
        return is_own_ground(url, known, self._acronyms, self._homes) or any(
            f"{page_key(to)}/".startswith(f"{page_key(url)}/") for to in links
        )

    def _is_in_reach(self, url: str) -> bool:
        links = _links_on(self._own_pages.values())
        return (
            self._ground.guesses_domains
            or site_of(url) in self._ground.known_sites
            or site_of(url) in map(site_of, (*links, *self._own_pages))
        )

    async def _look(self, url: str) -> FetchedCandidate:
        if (key := page_key(url)) not in self._sights:
            self.tried.add(key)
            sight = self._sights[key] = await self._ground.look(
                url, Names(self._acronyms, [self._name, *self._titles])
            )
            if sight.pages:
                self._sights.setdefault(page_key(sight.pages[0].url), sight)
        return self._sights[key]


def _links_on(pages: Iterable[Layout]) -> Iterator[str]:
    return (link.url for page in pages for link in page.links if is_web_address(link.url))
