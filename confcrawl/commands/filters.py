"""The options that choose editions and steps, which many commands share."""

import argparse

from confcrawl.model.steps import chosen_steps
from confcrawl.store.reading.filters import Filters

_FILTERS = {
    "--tag": ("TAG", "with this tag"),
    "--topic": ("TOPIC", "with this OpenAlex topic, subfield or field"),
    "--rank": ("RANK", "with this rank, such as A* or CCF-A"),
    "--where": ("PLACE", "held in this country or continent"),
}


def add_names(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="ACRONYM[:YEAR]", help="only these editions")


def add_filter_options(parser: argparse.ArgumentParser, with_upcoming: bool = False) -> None:
    group = parser.add_argument_group("filters", "Repeat one to widen it. Different ones narrow each other.")
    for option, (metavar, meaning) in _FILTERS.items():
        group.add_argument(
            option, action="append", default=[], metavar=metavar, help=f"only editions {meaning}"
        )
    if with_upcoming:
        group.add_argument("--upcoming", action="store_true", help="leave out what has already passed")


def add_steps_option(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--steps",
        action="append",
        default=[],
        help=f"which dates: deadlines, submissions, events, all, rebuttal, artifact... (default: {default})",
    )


def filters_from(opts: argparse.Namespace, text: str = "") -> Filters:
    """A command need not have all the options."""
    given = vars(opts)
    return Filters(
        given.get("names", ()),
        opts.tag,
        given.get("upcoming", False),
        opts.topic,
        text,
        opts.rank,
        opts.where,
        steps=chosen_steps(given.get("steps", ())),
    )
