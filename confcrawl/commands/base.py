"""What the commands share: options, settings, running a spider, and writing output."""

import argparse
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from scrapy import Spider
from scrapy.commands import ScrapyCommand
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.exceptions import UsageError
from scrapy.settings import Settings

from confcrawl.configuration import configure, default_settings, refuse_mistyped
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.extract.weights import load_weights
from confcrawl.files import replacing
from confcrawl.formats.records.exporters import write_records
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection

if TYPE_CHECKING:
    from confcrawl.extensions.runs import RunRecorder

TABLE = "table"

_ENDINGS = {"": TABLE, "txt": TABLE, "md": "markdown", "xml": "atom", "ndjson": "jsonl"}


class BaseCommand(ScrapyCommand):
    requires_crawler_process = False
    settings: Settings

    def __init__(self, name: str, summary: str) -> None:
        super().__init__()
        self._name, self._summary = name, summary
        self.settings = default_settings()

    def short_desc(self) -> str:
        return self._summary

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        """Add this command's own arguments."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        self.add_arguments(parser)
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
        if "formats" in options and not options.format:
            options.format = _format_by_ending(options.output, options.formats)
        refuse_mistyped(each.partition("=")[0] for each in options.set)
        configure(self.settings)
        self.run([], options)
        return self.exitcode

    def database(self) -> Database:
        return Database.from_settings(self.settings)

    @contextmanager
    def transaction(self, at_one_moment: bool = False) -> Iterator[Connection]:
        with self.database() as database, database.transaction(at_one_moment) as connection:
            yield connection

    def run_spider(
        self,
        spider: str | type[Spider],
        listeners: Mapping[object, Callable[..., None]] | None = None,
        **arguments: Any,
    ) -> "RunRecorder":
        """Crawl to the end, and set the exit status by how the run ended."""
        # Imported here so that commands that do not crawl need not load the extractor.
        from confcrawl.alerts.targets import read_targets
        from confcrawl.extensions.feeds import check_feeds
        from confcrawl.extensions.runs import RunRecorder
        from confcrawl.lexicon import vocabulary

        check_feeds(self.settings)
        read_targets(self.settings)
        vocabulary.load()
        load_weights(self.settings["WEIGHTS"])
        with opening_log():
            process = AsyncCrawlerProcess(self.settings)
        crawler = process.create_crawler(spider)
        for signal, listener in (listeners or {}).items():
            crawler.signals.connect(listener, signal)
        crawl = process.crawl(crawler, **arguments)
        process.start()
        if crawl.done() and not crawl.cancelled() and (fault := crawl.exception()):
            logging.getLogger(__name__).debug("The crawl could not start", exc_info=fault)
            raise ConfcrawlError(f"The crawl could not start: {fault}. Check any settings that you changed.")
        recorder = RunRecorder.of(crawler)
        self.exitcode = recorder.exit_status
        return recorder


def add_output_options(parser: argparse.ArgumentParser, *formats: str) -> None:
    """Add --format and -o. Without --format, `execute` infers it from the output file's extension."""
    parser.set_defaults(formats=formats)
    parser.add_argument(
        "--format", choices=(TABLE, *formats), type=str.lower, help="default: a table for people"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="write to FILE; its extension sets the default format",
    )


def _format_by_ending(path: Path | None, formats: Sequence[str]) -> str:
    ending = path.suffix[1:].lower() if path else ""
    if (name := _ENDINGS.get(ending, ending)) in (TABLE, *formats):
        return name
    raise InputError(
        f"No format here ends in .{ending}. Give --format, with one of: {', '.join((TABLE, *formats))}."
    )


@contextmanager
def opening_log() -> Iterator[None]:
    """Report a failure to open LOG_FILE as an InputError."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write the log to {error.filename}: {error.strerror}.") from None


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Open standard output, or a file that is replaced only once it is completely written."""
    try:
        if path is None or str(path) == "-":
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        else:
            with replacing(path) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        wrong_path = isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
        kind = InputError if wrong_path else ConfcrawlError
        raise kind(f"Cannot write {path or 'the output'}: {error.strerror}.") from None


def write_text(text: str, path: Path | None = None) -> None:
    with open_output(path) as output:
        output.write(text.encode())


def show(
    opts: argparse.Namespace, text: str, records: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()
) -> None:
    """Writes the text, or the records if --format asks for them."""
    with open_output(opts.output) as output:
        if opts.format == TABLE:
            output.write(text.encode())
        else:
            write_records(records, opts.format, output, columns)
