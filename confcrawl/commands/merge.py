import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, write_text
from confcrawl.errors import InputError
from confcrawl.reports.terminal import say, table
from confcrawl.store.reading import editions
from confcrawl.store.sources import merging
from confcrawl.store.sources.register import Register
from confcrawl.text import count


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "names",
            nargs="*",
            metavar="ACRONYM[:YEAR]",
            help="two editions or series; the first keeps its id (default: list possible duplicates)",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(opts.names) not in (0, 2):
            raise InputError("Give two editions or two series, as in `confcrawl merge abc-2027 abc-2027-2`.")
        with self.transaction() as connection:
            register = Register(connection, clock.now())
            if not opts.names:
                _show_doubles(register)
                return
            these, those = (editions.select(connection, [name]) for name in opts.names)
            was_one = these[0].series == those[0].series
            merged = merging.merge(register, these, those)
        for kept, other in merged:
            say(f"{other} is now part of {kept}, and its id still works.")
        if not was_one or not merged:
            say(f"{' and '.join(opts.names)} are {'already' if was_one else 'now'} one series.")


def _show_doubles(register: Register) -> None:
    pairs = merging.possible_doubles(register)
    rows = [(*pair, *(register.editions[key]["url"] for key in pair)) for pair in pairs]
    if rows:
        write_text(table(("edition", "other", "url", "other url"), rows))
    say(
        f"{count(len(pairs), 'pair')} of editions share a name and a year, and may be one."
        + " `confcrawl merge EDITION OTHER` makes one of them." * bool(pairs)
    )
