import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand
from confcrawl.formats.records.changes import in_words
from confcrawl.reports.terminal import say
from confcrawl.store.crawls import runs
from confcrawl.store.own_table.editing import editing
from confcrawl.store.reading import editions, history
from confcrawl.store.writing.undo import undo
from confcrawl.text import count


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("number", type=int, metavar="N", help="the run, as `confcrawl runs` lists it")
        parser.add_argument(
            "names",
            nargs="*",
            metavar="ACRONYM[:YEAR]",
            help="only its changes to these editions (default: all)",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with self.database() as database:
            database.run(runs.get, opts.number)
            only = [each.id for each in database.run(editions.select, opts.names)] if opts.names else None
            selection = history.ChangeSelection(
                opts.number, editions=only, with_baselines=True, with_minor=True
            )
            changes = database.run(history.changes, selection)
            with editing(database, self.settings, (change["edition_id"] for change in changes)) as connection:
                result = undo(connection, opts.number, clock.now(), only)
        for entry, why in result.left:
            say(
                f"Left alone: {entry['edition_id']} {entry['field']}, "
                f"which the run made {in_words(entry['new'])}; {why}."
            )
        if not result.undone:
            where = f" in {', '.join(opts.names)}" * bool(opts.names)
            say(f"Run {opts.number} has nothing left to undo{where}.")
            return
        edition_ids = {entry["edition_id"] for entry in result.undone}
        say(
            f"Undid {count(len(result.undone), 'change')} of run {opts.number}, "
            f"in {count(len(edition_ids), 'edition')}, counting first readings and other tracks. "
            f"No crawl will make them again; `confcrawl review --rejected --run {opts.number}` lists them."
        )
