"""A progress bar, when standard error is a terminal."""

import sys

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from confcrawl.component import Component
from confcrawl.signals import search_advanced, visit_counted, visits_planned
from confcrawl.store.crawls.runs import VisitSummary


class ProgressBar(Component):
    def __init__(self, crawler: Crawler) -> None:
        if not sys.stderr.isatty():
            raise NotConfigured
        self._progress = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.fields[unit]}, {task.fields[pages]} pages, {task.fields[dates]} dates"),
            TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._progress.add_task("", total=None, unit="", pages=0, dates=0)
        self._stats, self._pages, self._dates = crawler.stats, 0, 0
        crawler.signals.connect(self._start, visits_planned)
        crawler.signals.connect(self._search, search_advanced)
        crawler.signals.connect(self._count_pages, signals.response_received)
        crawler.signals.connect(self._advance, visit_counted)
        crawler.signals.connect(self._stop, signals.spider_closed)

    def _start(self, total: int) -> None:
        self._progress.update(self._task, description="Reading", unit="sites", completed=0, total=total)
        self._progress.start()

    def _search(self, done: int, total: int, unit: str) -> None:
        self._progress.update(self._task, description="Searching", unit=unit, completed=done, total=total)
        self._progress.start()

    def _count_pages(self) -> None:
        # The stat has the visits under way, but not the workers' pages.
        self._progress.update(self._task, pages=max(self._pages, self._stats.get_value("layout/pages", 0)))

    def _advance(self, visit: VisitSummary) -> None:
        self._pages += visit.pages
        self._dates += visit.dates
        self._count_pages()
        self._progress.update(self._task, advance=1, dates=self._dates)

    def _stop(self) -> None:
        self._progress.stop()
