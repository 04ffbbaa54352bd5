import argparse
from pathlib import Path

from confcrawl import clock
from confcrawl.commands.base import BaseCommand, open_output
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.formats.directories.files import YAML_ENDINGS, DirectoryFile, read_directory
from confcrawl.reports.terminal import say
from confcrawl.store.reading import editions
from confcrawl.store.sources import entries
from confcrawl.sync import planning
from confcrawl.sync.pull_request import diff, pull_request
from confcrawl.text import count


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="a directory's file or folder"
        )
        parser.add_argument("--dry-run", action="store_true", help="print the diff, and write nothing")
        parser.add_argument(
            "--pull-request",
            action="store_true",
            help="print a pull request's text, with the evidence for each edit",
        )
        parser.add_argument(
            "--only",
            action="append",
            default=[],
            metavar="ACRONYM[:YEAR]",
            help="only these editions; may be repeated",
        )
        parser.add_argument("--past", action="store_true", help="also editions that are long over")
        parser.add_argument("--again", action="store_true", help="repeat edits that were turned down before")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if not (files := {file.source.location: file for path in opts.paths for file in self._read(path)}):
            return
        now = clock.now()
        with self.transaction() as connection:
            entries.lock(connection)
            only = [edition.id for edition in editions.select(connection, opts.only)] if opts.only else None
            plans = planning.plan(
                connection, [*files.values()], planning.SyncOptions(only, opts.past, opts.again), now
            )
            for plan in (plan for plan in plans if plan.edits and not opts.dry_run):
                try:
                    with connection.transaction():
                        planning.write(connection, plan, now)
                except ConfcrawlError as error:
                    say(str(error))
                    self.exitcode, plan.edits = error.exit_status, []
        with open_output(None) as output:
            if opts.pull_request:
                output.write(pull_request(plans).encode())
            elif opts.dry_run:
                output.write("".join(diff(plan) for plan in plans if plan.edits).encode())
        self._report(plans, opts.dry_run)

    def _read(self, path: Path) -> list[DirectoryFile]:
        found: list[DirectoryFile | InputError] = []
        if not path.is_file() or path.suffix.lower() in YAML_ENDINGS:
            found += read_directory(path)
        for each in found or [
            InputError(f"{path} is not a directory's YAML. A table is written with `export -o`.")
        ]:
            if isinstance(each, InputError):
                say(str(each))
                self.exitcode = each.exit_status
        return [each for each in found if isinstance(each, DirectoryFile)]

    def _report(self, plans: list[planning.FilePlan], is_dry_run: bool) -> None:
        for plan in plans:
            for edit in () if is_dry_run else plan.edits:
                move = f"{edit.old} -> {edit.new}" if edit.old else edit.new
                say(f"{plan.file.path}:{edit.line}: {edit.edition.id} {edit.subject}: {move}")
            for remark in sorted(plan.left):
                say(f"{plan.file.path}:{remark.line}: {remark.message}")
        if unknown := sum(plan.unknown for plan in plans):
            say(
                f"{count(unknown, 'edition')} there had never been imported. "
                "Run `confcrawl import` on these files first."
            )
            if unknown == sum(len(plan.file.entries) for plan in plans):
                self.exitcode = InputError.exit_status
        edited = [plan for plan in plans if plan.edits]
        done = f"{count(sum(len(plan.edits) for plan in edited), 'edit')} in {count(len(edited), 'file')}"
        say(f"{done}{'; this was a dry run' * is_dry_run}." if edited else "Nothing to write.")
