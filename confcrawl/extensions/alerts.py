"""Sends the pending alerts when a run has ended. A target that fails does not fail the run."""

import asyncio

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from confcrawl import clock
from confcrawl.alerts.delivery import deliver
from confcrawl.alerts.targets import Target, read_targets
from confcrawl.component import Component
from confcrawl.errors import ConfcrawlError
from confcrawl.extensions.runs import RunRecorder
from confcrawl.reports.terminal import say
from confcrawl.signals import run_ended
from confcrawl.store.crawls.runs import RunStatus
from confcrawl.store.db.database import Database


class Alerts(Component):
    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings["NOTIFY"]:
            raise NotConfigured
        super().__init__(crawler)
        crawler.signals.connect(self._send, run_ended)

    async def _send(self, recorder: RunRecorder) -> None:
        # Dry runs, `extract` and idle workers have no run. Whoever interrupts one does not want to wait.
        if recorder.run is not None and recorder.status is not RunStatus.INTERRUPTED:
            await asyncio.to_thread(send_alerts, recorder.database, read_targets(self._crawler.settings))


def send_alerts(database: Database, targets: list[Target]) -> None:
    try:
        for delivery in deliver(database, targets, clock.now()):
            for complaint in delivery.complaints():
                say(complaint)
    except ConfcrawlError as error:
        say(f"Alerts were not sent, and are kept: {error}")
