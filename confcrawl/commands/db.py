import argparse
import gzip
import sys
import zlib
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

from confcrawl.commands.base import TABLE, BaseCommand, open_output
from confcrawl.errors import InputError
from confcrawl.files import home
from confcrawl.formats.records.exporters import write_records
from confcrawl.reports.terminal import say, table
from confcrawl.store.db import dump
from confcrawl.store.db.cluster import PrivateCluster
from confcrawl.store.db.database import Database
from confcrawl.store.db.status import status
from confcrawl.text import count

_GZIP = b"\x1f\x8b"
_LONGEST_LINE = 2**28


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "action",
            choices=("status", "stop", "dump", "restore"),
            help="stop is for a private database that a killed command left running",
        )
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="the dump (default: standard output or input); .gz compresses",
        )
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="for dump: the same as FILE")
        parser.add_argument(
            "--replace", action="store_true", help="let restore overwrite the stored directory"
        )
        parser.add_argument(
            "--format", choices=(TABLE, "jsonl", "json"), type=str.lower, default=TABLE, help="for status"
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        path = opts.file or opts.output
        if (
            opts.action in ("dump", "restore")
            and not path
            and (sys.stdout if opts.action == "dump" else sys.stdin).isatty()
        ):
            raise InputError(f"Name a file: `confcrawl db {opts.action} directory.dump.gz`.")
        if opts.action == "stop":
            self._stop()
            return
        with self.database() as database:
            if opts.action == "dump":
                _dump(database, path)
            elif opts.action == "restore":
                database.run(dump.restore, _lines(path), str(path or "The input"), opts.replace)
                say(f"Restored {count(database.run(status)['editions'], 'edition')}.")
            else:
                _status(database, opts.format)

    def _stop(self) -> None:
        if self.settings["DATABASE_URL"]:
            say("DATABASE_URL names a database of your own, which confcrawl never starts or stops.")
        else:
            stopped = PrivateCluster(home(), self.settings["POSTGRES_BIN"]).stop()
            say("Stopped the private database." if stopped else "The private database is not running.")


def _status(database: Database, format_name: str) -> None:
    record: dict[str, Any] = {"database": database.place} | database.run(status)
    with open_output(None) as output:
        if format_name == TABLE:
            record["size"] = f"{record.pop('bytes') / 1e6:.1f} MB"
            first, *rest = ((key, str(value)) for key, value in record.items())
            output.write(table(first, rest).encode())
        else:
            write_records([record], format_name, output)


def _dump(database: Database, path: Path | None) -> None:
    with open_output(path) as output, database.transaction(at_one_moment=True) as connection:
        if path and path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, output) as compressed:
                compressed.writelines(dump.dump(connection))
        else:
            output.writelines(dump.dump(connection))


def _lines(path: Path | None) -> Iterator[bytes]:
    try:
        with path.open("rb") if path and str(path) != "-" else cast(BufferedReader, sys.stdin.buffer) as file:
            source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
            yield from iter(lambda: source.readline(_LONGEST_LINE), b"")
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "its compression is damaged"
        raise InputError(f"Cannot read {path or 'the input'}: {cause}. Nothing was restored.") from None
