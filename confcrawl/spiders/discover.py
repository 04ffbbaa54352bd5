"""Finds editions that the directory lacks, and then visits those that it has added as a crawl would."""

import asyncio
import itertools
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from confcrawl import clock
from confcrawl.concurrency.background import in_background
from confcrawl.crawl.discover.candidates import FetchedCandidate, fetch_candidate
from confcrawl.crawl.discover.new_conferences import NewConferenceSearch
from confcrawl.crawl.discover.next_editions import DiscoveryContext, NextEditionSearch
from confcrawl.crawl.source import SiteSource
from confcrawl.discovery import addresses, effort
from confcrawl.discovery.claims import Names
from confcrawl.discovery.finds import Find, KnownEdition, KnownEditions
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.weights import load_weights
from confcrawl.model.edition import Edition, Outcome, PageFailure
from confcrawl.model.schedule import Schedule
from confcrawl.net.urls import page_key, site_of, web_address
from confcrawl.signals import edition_found, search_advanced, search_ended
from confcrawl.spiders.refresh import RefreshSpider
from confcrawl.store.crawls import attempts, runs, snapshots
from confcrawl.store.reading import editions
from confcrawl.store.reading.forecasts import forecasts
from confcrawl.store.writing import finds

_HUNTS_AT_ONCE = 50  # each keeps the pages that it has seen


class DiscoverSpider(RefreshSpider):
    """`scrapy crawl discover`, with `-a only=ABC,XYZ` for those series or `-a centres="URL URL"`."""

    name = "discover"
    arguments = ("only", "centres", "mentioned", "force")

    def __init__(
        self, centres: str | Sequence[str] = (), among: Container[str] | None = None, **kwargs: Any
    ) -> None:
        """`among` has the ids of the editions that the command's filters chose."""
        super().__init__(**kwargs)
        self._among = among
        self._centres = centres.split() if isinstance(centres, str) else centres
        self._to_visit: list[str] = []

    async def plan(self) -> Sequence[Edition]:
        self.check_arguments()
        centres = list(map(_centre, self._centres))
        self.check_browser()
        database = await self.recorder.open_database()
        names = self._only.split(",") if isinstance(self._only, str) else [e.id for e in self._only or ()]
        selected = await database.call(editions.select, names)
        named = {each.series for each in selected if self._among is None or each.id in self._among}
        directory = await database.call(finds.directory, clock.now().date())
        chosen = [series for key, series in directory.series.items() if key in named]
        await self.recorder.begin(self.name, [])
        if centres or self.is_on("mentioned"):
            await self._scout(directory, centres, chosen if self.is_on("mentioned") else [])
        else:
            await self._hunt(directory, chosen, is_urgent=self.is_on("force") or bool(names))
        if not (self._to_visit and self.recorder.run):
            return []
        added = await database.call(editions.select, self._to_visit)
        await database.call(runs.add_visits, self.recorder.run, added)
        return added

    async def _hunt(
        self, directory: KnownEditions, chosen: Sequence[Sequence[KnownEdition]], is_urgent: bool
    ) -> None:
        database, now = self.recorder.database, clock.now()
        tried, expected = await database.call(attempts.load), await database.call(forecasts, now.date())
        rejected = await database.call(finds.rejected)
        everything = [known.edition for series in directory.series.values() for known in series]
        ground = DiscoveryContext(
            now.date(),
            self._look,
            lambda url, *how: is_urgent or effort.may_try(tried.get(page_key(url)), now, *how),
            lambda find: finds.mark(find) in rejected,
            addresses.common_patterns(everything),
            {site_of(url) for edition in everything for url in (edition.url, *edition.entry_pages)},
            self.settings.getbool("DISCOVER_GUESS_DOMAINS"),
        )
        waiting, failed = iter(chosen), set[str]()
        tries: list[int] = []  # addresses, for each series

        async def work() -> None:
            for series in waiting:
                last = series[-1].edition
                forecast = expected.get(last.series)
                window = (
                    (forecast.earliest, forecast.latest)
                    if forecast and forecast.year > (last.year or 0)
                    else None
                )
                hunt = NextEditionSearch(
                    series, is_urgent or effort.is_call_due(window, last.year or 0, now.date()), ground
                )
                found: list[Find] = []
                with self._surviving(last.url):
                    found = await hunt.run()
                tries.append(len(hunt.tried))
                self._advance(len(tries), len(chosen), "series")
                failed.update(hunt.tried - {page_key(find.url) for find in found if not find.doubt})
                for find in found:
                    # It may be the site of a namesake that the directory has already.
                    if find.moves or not directory.has_page(find):
                        await self._keep(find)

        workers = [asyncio.create_task(work()) for _ in range(_HUNTS_AT_ONCE)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        if self.recorder.run:
            await database.call(attempts.note_failures, failed, now)
        self.crawler.signals.send_catch_log(search_ended, remarks=list(_effort_spent(tries)))

    async def _scout(
        self, directory: KnownEditions, centres: Sequence[str], known: Sequence[Sequence[KnownEdition]]
    ) -> None:
        today = clock.now().date()
        budget, spent = self.settings.getint("DISCOVER_MAX_PAGES"), itertools.count()

        async def look(url: str) -> FetchedCandidate:
            self._advance(next(spent), budget, "addresses")
            return await self._look(url)

        scout = NewConferenceSearch(directory, look, self._read, today)
        scout.begin_at(centres)
        for edition in (
            each.edition for series in known for each in series if (each.edition.year or 0) >= today.year
        ):
            if pages := (await self.recorder.database.call(snapshots.latest, edition.id))[0]:
                scout.begin_with(edition, pages)
            else:
                scout.begin_with(edition, (await self._look(edition.url)).pages)
        await scout.run(budget)
        remarks = [f"{failure.url} could not be read: {failure.reason}." for failure in scout.failed_centres]
        if centres and len(remarks) == len(centres) and not known:
            raise ConfcrawlError("\n".join(remarks))
        for find in sorted(scout.finds, key=lambda find: (find.acronym, find.year, find.url)):
            await self._keep(find)
        if scout.links_left:
            remarks.append(
                f"{scout.links_left} promising links were left, for the setting DISCOVER_MAX_PAGES."
            )
        self.crawler.signals.send_catch_log(search_ended, remarks=remarks)

    def _advance(self, done: int, total: int, unit: str) -> None:
        self.crawler.signals.send_catch_log(search_advanced, done=done, total=total, unit=unit)

    async def _look(self, url: str, names: Names | None = None) -> FetchedCandidate:
        with self._surviving(url):
            return await fetch_candidate(self.crawler, url, names or Names())
        return FetchedCandidate(failure=PageFailure(url, Outcome.ERROR, "confcrawl failed on it"))

    @contextmanager
    def _surviving(self, url: str) -> Iterator[None]:
        """A fault of ours on one site must not end the search."""
        try:
            yield
        except ConfcrawlError:
            raise
        except Exception:
            self.logger.exception("Could not look at %s", url)

    async def _read(self, edition: Edition) -> Schedule:
        """A find is no edition yet, so there is nothing that the pipelines could store its dates in."""
        if not (pages := (await self.walk(edition, SiteSource(self.crawler))).pages):
            return Schedule()
        weights = load_weights(self.settings["WEIGHTS"])
        with self._surviving(edition.url):
            found = await in_background(read_site, pages, edition.acronym, edition.year, weights)
            return check_plausibility(found.schedule, self.settings.getfloat("MIN_CONFIDENCE"))
        return Schedule()

    async def _keep(self, find: Find) -> None:
        recorder = self.recorder
        kept = await recorder.database.call(finds.keep, find, recorder.run, recorder.table, clock.now())
        if kept:
            self._to_visit += [kept.edition_id] if kept.edition_id else []
            self.crawler.signals.send_catch_log(edition_found, kept=kept)


def _effort_spent(tries: Sequence[int]) -> Iterator[str]:
    rested, total = tries.count(0), sum(tries)
    if total:
        yield f"Tried {total} address{'es' * (total != 1)} for {len(tries) - rested} series."
    if rested:
        yield f"{rested} series had been searched too lately; --force searches them anyway."


def _centre(url: str) -> str:
    try:
        return web_address(url)
    except ValueError as problem:
        hint = "" if "." in url or "/" in url else f" For a series, give --only {url[:100]}."
        raise InputError(f"{url[:100]!r} is no page to begin at: {problem}.{hint}") from None
