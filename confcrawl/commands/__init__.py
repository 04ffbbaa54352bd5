"""The `confcrawl` program. Each command is a Scrapy command, in a file of its own.

They are not in COMMANDS_MODULE, where `crawl` would replace Scrapy's own, and they are imported only
when asked for, so that the list of commands appears at once.
"""

import difflib
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from confcrawl import __version__
from confcrawl.errors import ConfcrawlError, InputError

COMMANDS = {
    "import": "Add or update editions from tables, directories' files and their URLs",
    "crawl": "Read the editions' sites and store their dates",
    "discover": "Find each series' next edition, or new conferences from given pages",
    "worker": "Take batches from the runs of `crawl --queue`, until stopped",
    "upcoming": "List what is due, nearest first, with the time left",
    "notify": "Send the pending alerts to each target of the NOTIFY setting",
    "export": "Export the directory as a table, a feed or a static site",
    "search": "Find editions by acronym, name, place, topic or the words of their calls",
    "suggest": "Suggest conferences for a draft, from its abstract and its references",
    "serve": "Serve the directory as web pages, a JSON API and feeds",
    "sync": "Write changes back into a directory's files, in place",
    "changes": "List what was newly announced, extended or otherwise moved",
    "report": "Print the morning report: changes, reviews, failing sites",
    "forecast": "Estimate the next paper deadline of each series that has no call yet",
    "review": "List, accept or reject the readings that are held for review",
    "set": "Set a value by hand, and lock it against the crawler",
    "undo": "Undo what a run wrote, in all editions or in some",
    "remove": "Remove editions or series from the directory, or restore them",
    "series": "List each series' editions and aliases, and what each source says",
    "merge": "Merge two editions or two series",
    "split": "Separate editions or series that were wrongly merged",
    "extract": "Read one site or file and print its dates; needs no database",
    "explain": "Show why each of an edition's dates was chosen, and the other candidates",
    "runs": "List the runs, or one run's visits",
    "reread": "Extract again from the stored pages, with no browser",
    "evaluate": "Measure precision and recall against a file of correct dates",
    "train": "Refit the extractor's weights to a file of correct dates",
    "db": "Manage the database: status, stop, dump, restore",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Extraction makes millions of small objects and few cycles, so rarer collections save much time.
    gc.set_threshold(50_000)
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except ConfcrawlError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print(_usage(), file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else 2
    if arguments[0] == "--version":
        print(f"confcrawl {__version__}")
        return 0
    settings = []
    while len(arguments) > 2 and arguments[0] in ("-s", "--set"):  # these may also precede the command
        settings += [arguments.pop(0), arguments.pop(0)]
    name, *rest = arguments
    if name not in COMMANDS:
        close = difflib.get_close_matches(name, COMMANDS, n=1)
        hint = f"Did you mean {close[0]}?" if close else "`confcrawl --help` lists them."
        raise InputError(f"There is no command {name!r}. {hint}")
    module = import_module(f"{__name__}.{'import_' if name == 'import' else name}")
    return int(module.Command(name, COMMANDS[name]).execute([*settings, *rest]))


def _usage() -> str:
    commands = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: confcrawl COMMAND [options]\n\n"
        "Keeps a conference directory's deadlines right by reading each conference's own site.\n\n"
        f"Commands:\n{commands}\n\n"
        "`confcrawl COMMAND --help` gives its options. Each takes -s NAME=VALUE to change a setting."
    )
