import argparse

from confcrawl.commands.base import BaseCommand
from confcrawl.commands.crawl import add_selection_options, select_editions
from confcrawl.store.database import Database


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        add_selection_options(parser)
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.quiet:
            self.settings.set("SUMMARY_ENABLED", False, "cmdline")
        # With no network to wait for, more editions in flight would only take memory.
        self.settings.set("CONCURRENT_SITES", 4, "project")
        with Database.from_settings(self.settings) as database:
            self.run_spider("reread", only=database.run(select_editions, opts.names))
