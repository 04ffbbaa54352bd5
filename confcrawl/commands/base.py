"""What the commands share: options, settings, running a spider, and writing output."""

import argparse
import logging
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from scrapy.commands import ScrapyCommand
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.exceptions import UsageError
from scrapy.settings import Settings

from confcrawl.configuration import configure
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.weights import load_weights


class BaseCommand(ScrapyCommand):
    requires_crawler_process = False
    settings: Settings

    def __init__(self, name: str, summary: str) -> None:
        super().__init__()
        self._name, self._summary = name, summary
        self.settings = Settings()
        self.settings.setmodule("confcrawl.settings", priority="project")

    def short_desc(self) -> str:
        return self._summary

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        # Scrapy's options for debugging itself are left to the `scrapy` program.
        parser.set_defaults(nolog=False, pidfile=None, pdb=False)
        group = parser.add_argument_group("options of every command")
        group.add_argument(
            "-s", "--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting"
        )
        group.add_argument(
            "-L",
            "--loglevel",
            type=str.upper,
            choices=("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"),
            metavar="LEVEL",
            help="DEBUG logs every request (default: WARNING)",
        )
        group.add_argument("--logfile", metavar="FILE", help="log there instead of to standard error")

    def execute(self, arguments: list[str]) -> int:
        parser = argparse.ArgumentParser(prog=f"confcrawl {self._name}", description=f"{self._summary}.")
        self.add_options(parser)
        options = parser.parse_intermixed_args(arguments)
        try:
            self.process_options([], options)
        except UsageError as error:
            raise InputError(f"{error}.") from None
        configure(self.settings)
        self.run([], options)
        return self.exitcode

    def run_spider(self, name: str, on_visit: Callable[..., None] | None = None, **arguments: Any) -> None:
        """Crawl to the end, and set the exit status by how the run ended."""
        # Imported here so that commands that do not crawl need not load the extractor.
        from confcrawl import vocabulary
        from confcrawl.extensions.runs import RunRecorder
        from confcrawl.signals import visit_finished

        vocabulary.load()
        load_weights(self.settings["WEIGHTS"])
        try:
            process = AsyncCrawlerProcess(self.settings)
        except OSError as error:
            raise InputError(f"Cannot write the log to {error.filename}: {error.strerror}.") from None
        crawler = process.create_crawler(name)
        if on_visit:
            crawler.signals.connect(on_visit, visit_finished)
        crawl = process.crawl(crawler, **arguments)
        process.start()
        if crawl.done() and not crawl.cancelled() and (fault := crawl.exception()):
            logging.getLogger(__name__).debug("The crawl could not start", exc_info=fault)
            raise ConfcrawlError(f"The crawl could not start: {fault}. Check any settings that you changed.")
        self.exitcode = RunRecorder.of(crawler).exit_status


def add_format_option(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument(
        "--format", choices=("table", *formats), type=str.lower, help="default: a table for people"
    )


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that is replaced only once the new one is whole."""
    try:
        if path is None or str(path) == "-":
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as file:
                yield file
        else:
            with _replacing(path.resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        wrong_path = isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
        kind = InputError if wrong_path else ConfcrawlError
        raise kind(f"Cannot write {path or 'the output'}: {error.strerror}.") from None


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
