"""Compares ways of choosing links by the pages that they need.

Each site is walked breadth-first and by keywords, with every page budget from 1 up. Both ways share scope,
depth, extractor and documents. A site's dates are those that the better way gets right with 8 pages.
"""

import argparse
import csv
import gc
import hashlib
import os
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Container, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
from corpus import NO_REAL_HOSTS, served
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from confcrawl import settings as defaults
from confcrawl.crawl.source import SiteSource
from confcrawl.crawl.walk import Budget, SiteWalk
from confcrawl.download.failures import PageError, describe
from confcrawl.errors import ConfcrawlError
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.weights import load_weights
from confcrawl.formats.labels import read_labels
from confcrawl.learning.truth import Truth
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.layout import Layout
from confcrawl.model.schedule import Field, Schedule
from confcrawl.navigation.frontier import ScoredLink
from confcrawl.spiders.base import EditionSpider

BUDGETS = (1, 2, 3, 5, 8)
MOST_PAGES = 40
Date = tuple[str, str]  # a field and a day


class LevelByLevel:
    """A frontier that takes every link, in the order found."""

    def __init__(self) -> None:
        self._links: list[tuple[ScoredLink, int]] = []

    def add(self, lead: ScoredLink, depth: int) -> None:
        self._links.append((lead, depth))

    def take(self, seen: Container[str]) -> tuple[ScoredLink, int] | None:
        unseen = (link for link in self._links if link[0].key not in seen)
        return min(unseen, key=lambda link: link[1], default=None)


class BreadthFirstWalk(SiteWalk):
    def _set_out(self, scope: object) -> None:
        self._frontier = LevelByLevel()

    def _queue(self, leads: list[ScoredLink], depth: int, is_splash: bool) -> None:
        for lead in leads:
            if lead.is_frame or depth < self._budget.depth:
                self._frontier.add(lead, depth + (not lead.is_frame))


class Result(NamedTuple):
    fetches: int
    right: frozenset[Date]
    wrong: frozenset[Date]
    schedule: Schedule

    @property
    def evidence_pages(self) -> set[str]:
        return {value.evidence.page for value in self.schedule.values()}


class Site:
    """Renders each of its pages once, and extracts once from each list of them."""

    def __init__(self, spider: EditionSpider, edition: Edition, truth: Truth, cache: Path) -> None:
        self._spider, self._edition, self._truth, self._cache = spider, edition, truth, cache
        self._schedules: dict[tuple[str, ...], Schedule] = {}

    async def walk(
        self,
        pages: int,
        kind: type[SiteWalk] = SiteWalk,
        evidence: Collection[str] = (),
    ) -> Result:
        asked = []

        async def fetch(url: str, _: object) -> Layout:
            asked.append(url)
            return await self._layout(url)

        budget = Budget(pages, defaults.SITE_MAX_DEPTH, defaults.SITE_MAX_DOCUMENTS)
        item = await kind(self._edition, fetch, budget).run(evidence)
        schedule = self._read(item.pages)
        values = [*(round_.deadlines for round_ in schedule.rounds), schedule.event]
        dates = frozenset((Field(name).value, value.text) for each in values for name, value in each.items())
        right = frozenset(date for date in dates if self._truth.accepts(*date))
        return Result(len(asked), right, dates - right, schedule)

    def _read(self, pages: Sequence[Layout]) -> Schedule:
        if pages and (key := tuple(page.url for page in pages)) not in self._schedules:
            found = read_site(pages, self._edition.acronym, self._edition.year, load_weights())
            self._schedules[key] = check_plausibility(found.schedule, defaults.MIN_CONFIDENCE)
        return self._schedules[key] if pages else Schedule()

    async def _layout(self, url: str) -> Layout:
        # The server's port differs from run to run, so it is left out of what is cached.
        port = f":{urlsplit(self._edition.url).port}/"
        file = self._cache / hashlib.sha256(url.replace(port, "/").encode()).hexdigest()
        if not file.exists():
            try:
                answer: Layout | str = await SiteSource(self._spider.crawler).layout(url)
            except ConfcrawlError:
                raise
            except Exception as error:
                answer = describe(url, error).reason
            file.write_bytes(msgspec.json.encode(answer).replace(port.encode(), b":PORT/"))
        answer = msgspec.json.decode(file.read_bytes().replace(b":PORT/", port.encode()), type=Layout | str)
        if isinstance(answer, str):
            raise PageError(Outcome.UNREACHABLE, answer)
        return answer


class Totals:
    def __init__(self) -> None:
        self.rows: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))

    async def add(self, site: Site) -> None:
        ways: dict[str, Callable[[int], Awaitable[Result]]] = {
            "breadth-first": lambda pages: site.walk(pages, BreadthFirstWalk),
            "keywords": site.walk,
        }
        full = {name: await walk(defaults.SITE_MAX_PAGES) for name, walk in ways.items()}
        wanted = max((result.right for result in full.values()), key=len)
        evidence = full["keywords"].evidence_pages
        ways["keywords, next night"] = lambda pages: site.walk(pages, evidence=evidence)
        for name, walk in ways.items():
            row = self.rows[name]
            for pages in BUDGETS:
                result = await walk(pages)
                row[f"right at {pages}"] += len(result.right)
            row[f"wrong at {pages}"] += len(result.wrong)
            row[f"fetched at {pages}"] += result.fetches
            for pages in range(1, MOST_PAGES + 1):
                result = await walk(pages)
                if wanted <= result.right or result.fetches < pages:
                    break
            row["fetched to reach the dates"] += result.fetches
            row["sites where they are never reached"] += not wanted <= result.right
            row["dates to reach"] += len(wanted)
            row["sites"] += 1

    def show(self) -> None:
        print(f"{'':<36}" + "".join(f"{name:>21}" for name in self.rows))
        for measure in self.rows["keywords"]:
            print(f"{measure:<36}" + "".join(f"{row[measure]:>21}" for row in self.rows.values()))


class Comparison(EditionSpider):
    """Its "visits" only borrow the crawler's downloader and browser."""

    name = "ranking"
    corpus: Path
    cache: Path
    split: str
    editions: list[Edition]

    async def start(self) -> AsyncIterator[Any]:
        labels = self.corpus / "labels.jsonl"
        truths = {truth.id: truth for truth in read_labels(labels)}
        totals = Totals()
        for edition in self._of(self.split, truths):
            await totals.add(Site(self, edition, truths[edition.id], self.cache))
        totals.show()
        return
        yield

    def _of(self, split: str, truths: dict[str, Truth]) -> list[Edition]:
        return [edition for edition in self.editions if truths[edition.id].split == split]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=("train", "check"), default="check", help="the part to compare on")
    parser.add_argument("--cache", type=Path, help="keep the rendered pages in this folder, for another run")
    options = parser.parse_args()
    corpus = options.corpus.resolve()
    gc.set_threshold(50_000)  # as the `confcrawl` program does
    for name in [name for name in os.environ if name.startswith("CONFCRAWL_") and not name.endswith("_PATH")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CONFCRAWL_HOME=folder, CONFCRAWL_ALLOW_NETWORKS="127.0.0.0/8")
        os.environ.update(NO_REAL_HOSTS)
        table, cache = Path(folder, "table.csv"), options.cache or Path(folder, "layouts")
        cache.mkdir(exist_ok=True)
        settings = Settings()
        settings.setmodule(defaults)
        settings.setdict({"DOWNLOAD_DELAY": 0, "SUMMARY_ENABLED": False}, "cmdline")
        with served(corpus, table, {truth.id for truth in read_labels(corpus / "labels.jsonl")}):
            rows = csv.DictReader(table.read_text(encoding="utf-8").splitlines())
            editions = [Edition(row["id"], row["acronym"], int(row["year"]), row["url"]) for row in rows]
            process = AsyncCrawlerProcess(settings)
            process.crawl(Comparison, corpus=corpus, cache=cache, split=options.split, editions=editions)
            process.start()


if __name__ == "__main__":
    main()
