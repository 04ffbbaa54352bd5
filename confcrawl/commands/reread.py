import argparse

from confcrawl.commands.base import BaseCommand
from confcrawl.commands.crawl import add_selection_options, select_editions


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_selection_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.quiet:
            self.settings.set("SUMMARY_ENABLED", False, "cmdline")
        # With no network to wait for, more editions in flight would only take memory.
        self.settings.set("CONCURRENT_SITES", 4, "project")
        with self.database() as database:
            self.run_spider("reread", only=database.run(select_editions, opts.names))
