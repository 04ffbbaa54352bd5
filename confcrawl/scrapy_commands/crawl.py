"""Scrapy's own `crawl`, but it fails when the run does, and -O adds to the settings' feeds."""

import argparse
import sys

from scrapy.commands import crawl
from scrapy.exceptions import UsageError
from scrapy.settings import Settings

from confcrawl.alerts.targets import read_targets
from confcrawl.configuration import configure
from confcrawl.errors import ConfcrawlError
from confcrawl.extensions.feeds import check_feeds
from confcrawl.extensions.runs import RunRecorder


class Command(crawl.Command):
    settings: Settings

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        try:
            # Scrapy would put -o and -O in the place of FEEDS, so they are taken in a second step.
            outputs = {"output": None, "overwrite_output": None}
            super().process_options(args, argparse.Namespace(**vars(opts) | outputs))
            configure(self.settings)
            check_feeds(self.settings)
            read_targets(self.settings)
            feeds = self.settings.getdict("FEEDS")
            super().process_options(args, opts)
            self.settings.set("FEEDS", feeds | self.settings.getdict("FEEDS"), "cmdline")
        except ConfcrawlError as error:
            print(error, file=sys.stderr)
            sys.exit(error.exit_status)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.crawler_process
        if len(args) != 1 or args[0] not in self.crawler_process.spider_loader.list():
            raise UsageError("Name one spider: refresh, discover or reread.", print_help=False)
        crawler = self.crawler_process.create_crawler(args[0])
        self.crawler_process.crawl(crawler, **opts.spargs)
        self.crawler_process.start()
        self.exitcode = 1 if self.crawler_process.bootstrap_failed else RunRecorder.of(crawler).exit_status
