import argparse
from typing import Any

from confcrawl import clock
from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, show
from confcrawl.commands.set import warn_of_impossible_order
from confcrawl.errors import InputError
from confcrawl.formats.records.changes import HOLD_COLUMNS, hold_record
from confcrawl.model.schedule import open_day
from confcrawl.reports.changes import hold_for_people, settlement
from confcrawl.reports.terminal import say
from confcrawl.store.crawls import runs
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.editing import editing
from confcrawl.store.reading import editions
from confcrawl.store.writing import review
from confcrawl.store.writing.held import HoldStatus
from confcrawl.text import count

_VERDICTS = {"accept": HoldStatus.ACCEPTED, "reject": HoldStatus.REJECTED}


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.usage = (
            "%(prog)s [options] [ACRONYM[:YEAR]...]\n"
            "       %(prog)s [options] accept|reject ID...|ACRONYM[:YEAR]...|all"
        )
        parser.add_argument(
            "words",
            nargs="*",
            metavar="accept|reject ID",
            help="accept or reject readings: by id, by edition, or `all` that would be listed",
        )
        parser.add_argument("--run", type=int, metavar="N", help="only the readings held by run N")
        parser.add_argument("--past", action="store_true", help="also editions that are long over")
        parser.add_argument(
            "--rejected",
            action="store_true",
            help="list rejected and undone readings, which can still be accepted",
        )
        add_output_options(parser, "jsonl", "json", "csv")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        with self.database() as database:
            if opts.words and opts.words[0].lower() in _VERDICTS:
                _settle(self, database, _VERDICTS[opts.words[0].lower()], opts.words[1:], opts)
            else:
                _show(database.run(_chosen, opts.words, opts), opts)


def _chosen(connection: Connection, names: list[str], opts: argparse.Namespace) -> list[dict[str, Any]]:
    holds = review.queue(
        connection, HoldStatus.REJECTED if opts.rejected else HoldStatus.OPEN, open_day(clock.now())
    )
    if opts.run is not None:
        runs.get(connection, opts.run)
        holds = [hold for hold in holds if hold["run_id"] == opts.run]
    if names:
        named = {edition.id for edition in editions.select(connection, names)}
        holds = [hold for hold in holds if hold["edition_id"] in named]
    for hold in holds:
        hold["is_listed"] = bool(names or opts.past or opts.run is not None or not hold["long_over"])
    return holds


def _show(holds: list[dict[str, Any]], opts: argparse.Namespace) -> None:
    records = [hold_record(hold) for hold in holds if hold["is_listed"]]
    show(opts, "".join("\n".join([*hold_for_people(r), "", ""]) for r in records), records, HOLD_COLUMNS)
    if opts.format != TABLE:
        return
    advice = "`confcrawl review accept ID...` takes a reading" + " after all" * opts.rejected
    advice += "." if opts.rejected else ", and `reject ID...` turns it down."
    advice = advice if records else "Nothing to review."
    if hidden := len(holds) - len(records):
        advice += f" --past shows {hidden} more, of editions long over."
    say(advice)


def _settle(
    command: BaseCommand, database: Database, verdict: HoldStatus, words: list[str], opts: argparse.Namespace
) -> None:
    words = [part.strip("[]") for word in words for part in word.split(",") if part.strip()]
    if not words and opts.run is None and not opts.past:
        raise InputError("Say which: ids from `confcrawl review`, editions, --run N, or `all`.")
    ids = [int(word) for word in words if word.isdecimal() and len(word) < 20]
    names = [word for word in words if not (word.isdecimal() and len(word) < 20) and word.lower() != "all"]
    if len(ids) < len(words) or not words:
        ids += [hold["id"] for hold in database.run(_chosen, names, opts) if hold["is_listed"]]
    with editing(database, command.settings, database.run(review.editions_of, ids)) as connection:
        done, settled = review.settle_any(connection, ids, verdict, clock.now())
    for line in (*(each.in_words for each in done), *(settlement(hold, verdict) for hold in settled)):
        say(line)
    if len(settled) > 1 or not (settled or done):
        may_be_meant = verdict is HoldStatus.ACCEPTED and not (ids or opts.rejected)
        hint = " With --rejected, those that were rejected or undone are accepted." * may_be_meant
        say(f"{count(len(settled), 'reading')} {verdict}.{hint}")
    for edition_id in dict.fromkeys(hold["edition_id"] for hold in settled if verdict is HoldStatus.ACCEPTED):
        warn_of_impossible_order(database, edition_id)
