import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand
from confcrawl.errors import InputError
from confcrawl.formats.changes import in_words
from confcrawl.formats.terminal import printable, say
from confcrawl.schedule import FACTS, URL, Evidence, Fact, Field, Value, impossible_pairs
from confcrawl.store import editions, edits, schedules, values
from confcrawl.store.database import Database
from confcrawl.store.edits import Edit, Target
from confcrawl.urls import web_address

_FIELDS = (*(name.value for name in Field), *FACTS)
_NOTHING = ("none", "null", "tba", "tbd")
_LONGEST = 300


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("name", metavar="ACRONYM:YEAR", help="or an id")
        parser.add_argument(
            "field",
            type=lambda text: text.lower().replace("-", "_"),
            choices=_FIELDS,
            metavar="FIELD",
            help=", ".join(_FIELDS),
        )
        parser.add_argument(
            "value",
            nargs="*",
            metavar="DATE",
            help='2026-12-04, "2026-12-04 23:59 AoE", or none to remove it',
        )
        parser.add_argument(
            "--round", default="", metavar="N", help="a number, or new (default: the one that export shows)"
        )
        parser.add_argument(
            "--note", default="", metavar="TEXT", help="how you know; it stands as the evidence"
        )
        parser.add_argument("--unlock", action="store_true", help="let the crawler change it again")
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        text = " ".join(" ".join(opts.value).split())
        if bool(text) == opts.unlock:
            raise InputError("Give either a value, such as 2026-12-04, or --unlock.")
        value = _value(opts.field, text, opts.note) if text and text.lower() not in _NOTHING else None
        with Database.from_settings(self.settings) as database:
            edition = database.run(editions.select_one, opts.name)
            target, now = Target(edition.id, opts.field, opts.round), clock.now()
            with self.editing(database, [edition.id]) as connection:
                if value:
                    edit = edits.set_value(connection, target, value, now)
                else:
                    edit = (edits.unlock if opts.unlock else edits.remove_value)(connection, target, now)
            numbers = database.run(values.round_numbers, edition.id)
            where = (
                f" (round {numbers[edit.round_id]})" if len(numbers) > 1 and edit.round_id in numbers else ""
            )
            say(f"{edition.id} {opts.field}{where} {_outcome(edit, opts.unlock)}.")
            warn_of_impossible_order(database, edition.id)


def _value(field: str, text: str, note: str) -> Value | Fact:
    if max(len(text), len(note)) > _LONGEST:
        raise InputError(f"A value or a note may have at most {_LONGEST} characters.")
    evidence = Evidence(printable(note).strip() or "Set by hand", "", 1.0)
    if field == URL:
        try:
            return Fact(web_address(text), evidence)
        except ValueError as problem:
            raise InputError(f"The URL {text!r} cannot be used: {problem}.") from None
    if field in FACTS:
        return Fact(printable(text), evidence)
    from confcrawl.typed_value import typed_deadline  # it loads the extractor

    day, time_of_day, zone = typed_deadline(text)
    return Value(day, evidence, time_of_day, zone)


def _outcome(edit: Edit, is_unlocking: bool) -> str:
    if not edit.old and not edit.new:
        return "has no value"
    if is_unlocking:
        return f"is {in_words(edit.new)}, " + (
            "and now unlocked" if edit.old and edit.old["locked"] else "and was not locked"
        )
    if edit.new is None:
        return f"is removed, and {in_words(edit.old)} will not be read into it again"
    return f"is {in_words(edit.new)}, and locked" + f"; it was {in_words(edit.old)}" * bool(edit.old)


def warn_of_impossible_order(database: Database, edition_id: str) -> None:
    """Only a warning, since a person moves a schedule one date at a time."""
    stored = database.run(schedules.load, edition_id)
    for days in (*(round_.deadlines for round_ in stored.rounds), stored.event):
        for earlier, later in impossible_pairs(days):
            say(
                f"Note: {edition_id} has its {earlier} ({days[earlier].day}) "
                f"not before its {later} ({days[later].day})."
            )
