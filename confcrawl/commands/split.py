import argparse
from pathlib import Path

from confcrawl import clock
from confcrawl.commands.base import BaseCommand
from confcrawl.errors import InputError
from confcrawl.model.edition import Edition
from confcrawl.reports.terminal import say
from confcrawl.store.reading import editions
from confcrawl.store.sources import merging
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.store.sources.register import Register
from confcrawl.text import printable


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "names",
            nargs="+",
            metavar="ACRONYM:YEAR",
            help="editions or ids to move into a new series",
        )
        parser.add_argument(
            "--source",
            metavar="PATH|FORMAT",
            help="instead, split this source's listing off as a separate edition",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with self.transaction() as connection:
            register = Register(connection, clock.now())
            named = {name: editions.select_one(connection, name) for name in opts.names}
            # The id of an edition that was merged away undoes that merge.
            merged = {name for name in named if register.editions.get(name, {}).get("merged_into")}
            messages = []
            for name, edition in named.items():
                if opts.source or name in merged:
                    leaving = _leaving(register, edition, name, opts.source)
                    key = merging.split_edition(register, edition, leaving)
                    messages.append(
                        f"{key} is now an edition of its own. What was read or set stays with {edition.id}."
                    )
            if not messages:
                merging.split_series(register, [*named.values()])
                ids = ", ".join(edition.id for edition in named.values())
                messages.append(f"A series of its own now: {ids}.")
        for message in messages:
            say(message)


def _leaving(register: Register, edition: Edition, name: str, source: str | None) -> list[SourceEntry]:
    own = register.entries[edition.id]
    if source:
        place = Path(source).resolve()
        leaving = [
            entry for entry in own if entry.format == source or Path(entry.location).is_relative_to(place)
        ]
    else:
        leaving = [entry for entry in own if entry.first_edition == name]
    if not 0 < len(leaving) < len(own):
        listed = "".join(f"\n  {entry.format}  {printable(entry.location)}" for entry in own)
        raise InputError(
            f"--source must name some of the sources of {edition.id}, but not all. They are:{listed}"
        )
    return leaving
