import argparse

from scrapy.utils.log import configure_logging

from confcrawl.commands.base import BaseCommand, opening_log
from confcrawl.errors import InputError


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000; 0 for any")
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            metavar="ADDRESS",
            help="default: 127.0.0.1, reachable only from this machine",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        from confcrawl.web.server.listening import serve  # late, so that --help is quick

        if not 0 <= opts.port <= 65535:
            raise InputError(f"--port is {opts.port}; it must be from 0 to 65535.")
        with opening_log():
            configure_logging(self.settings)
        serve(self.settings, opts.set, opts.host, opts.port)
