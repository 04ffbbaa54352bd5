import argparse

from confcrawl import clock
from confcrawl.alerts.delivery import deliver, preview
from confcrawl.alerts.sending import Message, SendingError
from confcrawl.alerts.targets import Target, read_targets
from confcrawl.commands.base import BaseCommand, write_text
from confcrawl.errors import InputError
from confcrawl.reports.terminal import say
from confcrawl.text import count

_TEST = Message("A test message from confcrawl", "This target works. Its alerts will arrive in the same way.")


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--test", action="store_true", help="send each target a test message, and no more")
        mode.add_argument(
            "--dry-run", action="store_true", help="print the pending messages, and send nothing"
        )
        parser.add_argument("-q", "--quiet", action="store_true", help="print nothing unless a target fails")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if not (targets := read_targets(self.settings)):
            raise InputError("The setting NOTIFY has no target. See docs/how-to/send-alerts.md.")
        if opts.test:
            for target in targets:
                self._test(target)
        elif opts.dry_run or self.settings.getbool("DRY_RUN"):
            self._preview(targets)
        else:
            self._deliver(targets, opts.quiet)

    def _test(self, target: Target) -> None:
        try:
            target.service.send(_TEST)
            say(f"{target.label}: the test message was sent.")
        except SendingError as error:
            say(f"{target.label}: the test message was not sent: {error}.")
            self.exitcode = 1

    def _preview(self, targets: list[Target]) -> None:
        with self.database() as database:
            for target in targets:
                messages, failure = preview(database, target, clock.now())
                say(f"{target.label}: {failure or count(len(messages), 'message') + ' pending.'}")
                write_text("".join(f"\n{each.title}\n\n{each.body}\n\n" for each in messages))
                self.exitcode |= bool(failure)

    def _deliver(self, targets: list[Target], is_quiet: bool) -> None:
        with self.database() as database:
            for delivery in deliver(database, targets, clock.now()):
                for complaint in delivery.complaints():
                    say(complaint)
                if delivery.failure:
                    self.exitcode = 1
                elif not is_quiet:
                    sent = (
                        f"{count(delivery.messages, 'message')} sent" if delivery.messages else "nothing new"
                    )
                    say(f"{delivery.target.label}: {sent}.")
