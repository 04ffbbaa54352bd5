import argparse

from confcrawl import queue
from confcrawl.commands.base import BaseCommand


class Command(BaseCommand):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        queue.check_usable(self.settings)
        from confcrawl.queue.spiders import WorkerSpider

        with self.database() as database:
            recorder = self.run_spider(WorkerSpider, database=database, batch_settings=self.settings)
        if recorder.error:
            raise recorder.error
        self.exitcode = 0  # being stopped is how a worker ends
