"""The closing summary on standard error: sites read, failed and why, dates found."""

import sys
import time

from scrapy.crawler import Crawler

from confcrawl.component import Component
from confcrawl.extensions.runs import RunRecorder
from confcrawl.model.edition import Outcome
from confcrawl.reports.wording import telling_id
from confcrawl.signals import run_ended, visit_counted
from confcrawl.store.crawls.runs import RunStatus, VisitSummary
from confcrawl.text import count, printable

_MOST_LISTED = 20


class Summary(Component):
    def __init__(self, crawler: Crawler) -> None:
        self._enabled = crawler.settings.getbool("SUMMARY_ENABLED")
        self._is_dry = crawler.settings.getbool("DRY_RUN")
        self._began = time.monotonic()
        self._dates = 0
        self._troubles: list[str] = []
        crawler.signals.connect(self._note, visit_counted)
        crawler.signals.connect(self._print, run_ended)

    def _note(self, visit: VisitSummary) -> None:
        self._dates += visit.dates
        if visit.outcome not in (Outcome.READ, Outcome.NO_DATES):
            self._troubles.append(
                f"  {telling_id(visit._asdict(), 'edition_id')}: {visit.outcome} ({visit.detail})"
            )

    def _print(self, recorder: RunRecorder) -> None:
        lines = []
        is_a_run = recorder.run is not None or self._is_dry
        if is_a_run and (self._enabled or recorder.status is not RunStatus.FINISHED):
            lines += self._report(recorder)
        if recorder.error or (recorder.note and is_a_run):
            lines += recorder.note.splitlines()
        if not lines and recorder.status is RunStatus.INTERRUPTED:
            lines.append("Interrupted.")
        for line in lines:
            print(printable(line), file=sys.stderr)

    def _report(self, recorder: RunRecorder) -> list[str]:
        outcomes = recorder.outcomes
        failed = sum(number for outcome, number in outcomes.items() if outcome.failed)
        empty = outcomes[Outcome.NO_DATES] + outcomes[Outcome.UNKNOWN_LANGUAGE] + outcomes[Outcome.OTHER_YEAR]
        seconds = time.monotonic() - self._began
        name = "Dry run" if self._is_dry else f"Run {recorder.run}"
        lines = [
            f"{name} {recorder.status} after {seconds:.0f} s: "
            f"{count(outcomes.total() - failed, 'site')} read{f' ({empty} with no dates)' * bool(empty)}, "
            f"{failed} failed, {count(self._dates, 'date')} found.",
            *sorted(self._troubles)[:_MOST_LISTED],
        ]
        if (more := len(self._troubles) - _MOST_LISTED) > 0:
            lines.append(f"  and {more} more" + f": see `confcrawl runs {recorder.run}`" * (not self._is_dry))
        if recorder.tally.changes:
            lines.append(
                f"{count(recorder.tally.changes, 'change')}: see `confcrawl changes --run {recorder.run}`."
            )
        if recorder.tally.held:
            lines.append(
                f"{count(recorder.tally.held, 'reading')} held: see `confcrawl review --run {recorder.run}`."
            )
        if outcomes.total() < recorder.planned and not self._is_dry:
            lines.append(f"`confcrawl crawl --run {recorder.run} --failed` carries on with what is left.")
        return lines
