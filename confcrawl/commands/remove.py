import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, write_text
from confcrawl.errors import InputError
from confcrawl.reports.terminal import say, table
from confcrawl.store.reading import editions
from confcrawl.store.sources import corrections
from confcrawl.store.sources.register import EDITION, SERIES, Register
from confcrawl.text import count

_COLUMNS = ("id", "acronym", "year", "url", "removed")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "names",
            nargs="*",
            metavar="ACRONYM[:YEAR]",
            help="an edition or its id, or a whole series, including its future editions",
        )
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--undo", action="store_true", help="restore them, with their stored data")
        which.add_argument("--list", action="store_true", help="list the removed editions")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if not (opts.names or opts.list):
            raise InputError("Say which, as in `confcrawl remove ABC:2027`. --list shows those removed.")
        with self.transaction() as connection:
            register = Register(connection, clock.now())
            outcome = (_list if opts.list else _restore if opts.undo else _remove)(register, opts.names)
        say(outcome)


def _remove(register: Register, names: list[str]) -> str:
    by_extent: dict[str, dict[str, None]] = {EDITION: {}, SERIES: {}}
    for name in map(str.strip, names):
        found = [edition.id for edition in editions.select(register.connection, [name])]
        is_series = ":" not in name and not editions.find(register.connection, name)
        by_extent[SERIES if is_series else EDITION] |= dict.fromkeys(found)
    for extent, ids in by_extent.items():
        corrections.remove(register, ids, extent)
    gone = [*by_extent[EDITION] | by_extent[SERIES]]
    return (
        f"Removed {', '.join(gone)}"
        + ", and any later editions" * bool(by_extent[SERIES])
        + f". `confcrawl remove --undo {' '.join(gone)}` takes that back."
    )


def _restore(register: Register, names: list[str]) -> str:
    ids = [row["id"] for row in corrections.removed(register.connection, names)]
    corrections.restore(register, ids)
    return f"Brought back {', '.join(ids)}."


def _list(register: Register, names: list[str]) -> str:
    if rows := corrections.removed(register.connection, names):
        write_text(table(_COLUMNS, ([row[key] for key in _COLUMNS] for row in rows)))
    return f"{count(len(rows), 'edition')} removed."
