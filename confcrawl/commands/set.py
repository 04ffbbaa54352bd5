import argparse

from confcrawl import clock
from confcrawl.commands.base import BaseCommand
from confcrawl.errors import InputError
from confcrawl.extract.typed_value import typed_text, typed_value
from confcrawl.formats.records.changes import in_words
from confcrawl.model.schedule import FACTS, FURTHER_STEPS, Field
from confcrawl.reports.terminal import say
from confcrawl.store.db.database import Database
from confcrawl.store.own_table.editing import editing
from confcrawl.store.reading import editions
from confcrawl.store.sources import corrections
from confcrawl.store.sources.register import Register
from confcrawl.store.writing import edits, values
from confcrawl.store.writing.edits import EditTarget, ValueEdit
from confcrawl.text import count

_FIELDS = (*(name.value for name in Field), *FURTHER_STEPS, *FACTS, *corrections.HEADING)


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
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
            metavar="VALUE",
            help='2026-12-04, "2026-12-04 23:59 AoE", or none to remove it',
        )
        parser.add_argument(
            "--round", default="", metavar="N", help="a number, or new (default: the one that export shows)"
        )
        parser.add_argument(
            "--note", default="", metavar="TEXT", help="your source, which is stored as the evidence"
        )
        parser.add_argument(
            "--unlock",
            action="store_true",
            help="let the crawler change the value again, even to a reading that you rejected",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        text = " ".join(" ".join(opts.value).split())
        if bool(text) == opts.unlock:
            raise InputError("Give either a value, such as 2026-12-04, or --unlock.")
        if opts.unlock and opts.note:
            raise InputError("--note is the evidence for a value, so it does not go with --unlock.")
        if opts.field in corrections.HEADING:
            self._correct_heading(opts, text)
        else:
            self._set_value(opts, text)

    def _correct_heading(self, opts: argparse.Namespace, text: str) -> None:
        if opts.round:
            raise InputError(f"The {opts.field} belongs to the whole edition, so --round does not apply.")
        text = "" if opts.field == corrections.TAGS and text.lower() == "none" else text
        remarks: list[str] = []
        with self.transaction() as connection:
            register, key = Register(connection, clock.now()), editions.select_one(connection, opts.name).id
            if opts.unlock:
                outcome = (
                    f"{corrections.hand_back(register, key, opts.field) or 'none'}, as its sources have it"
                )
            else:
                old, new, remarks = corrections.correct(
                    register, key, opts.field, text, typed_text(opts.note)
                )
                outcome = f"{new or 'none'}; it was {old or 'none'}"
        say(" ".join([f"{key} {opts.field}: {outcome}.", *remarks]))

    def _set_value(self, opts: argparse.Namespace, text: str) -> None:
        value = typed_value(opts.field, text, opts.note)
        with self.database() as database:
            edition = database.run(editions.select_one, opts.name)
            target, now = EditTarget(edition.id, opts.field, opts.round), clock.now()
            with editing(database, self.settings, [edition.id]) as connection:
                if value:
                    edit = edits.set_value(connection, target, value, now)
                elif opts.unlock:
                    edit = edits.set_lock(connection, target, False, now)
                else:
                    edit = edits.remove_value(connection, target, now, typed_text(opts.note))
            numbers = database.run(values.round_numbers, edition.id)
            where = (
                f" (round {numbers[edit.round_id]})" if len(numbers) > 1 and edit.round_id in numbers else ""
            )
            say(f"{edition.id} {opts.field}{where} {_outcome(edit, opts.unlock)}.")
            if edit.dropped:
                say(
                    f"Dropped {count(edit.dropped, 'value')} that had been read from the other site. "
                    f"`confcrawl crawl {edition.id}` reads this one."
                )
            warn_of_impossible_order(database, edition.id)


def _outcome(edit: ValueEdit, is_unlocking: bool) -> str:
    forgiven = "; a reading that was rejected there may be written again" * bool(edit.forgiven)
    if not edit.old and not edit.new:
        return f"has no value{forgiven}"
    if is_unlocking:
        state = "now unlocked" if edit.old and edit.old["locked"] else "was not locked"
        return f"is {in_words(edit.new)}, and {state}{forgiven}"
    if edit.new is None:
        return f"is removed, and {in_words(edit.old)} will not be read into it again"
    return f"is {in_words(edit.new)}, and locked" + f"; it was {in_words(edit.old)}" * bool(edit.old)


def warn_of_impossible_order(database: Database, edition_id: str) -> None:
    for remark in database.run(edits.impossible_orders, edition_id):
        say(remark)
