"""Running the `confcrawl` program from within it."""

import os
import sys
from collections.abc import Iterable, Sequence


def command_line(arguments: Sequence[str], overrides: Iterable[str]) -> list[str]:
    """`overrides` are settings, as NAME=VALUE. With -P, nothing in the working folder is imported."""
    # Anyone on the machine can read a command line, so secrets are left out.
    options = [f"--set={each}" for each in overrides if not each.startswith(("WEB_TOKEN=", "NOTIFY="))]
    return [sys.executable, "-P", "-m", "confcrawl", *arguments, *options]


def extract_arguments(target: str, acronym: str, year: int | None) -> list[str]:
    return [
        "extract",
        target,
        "--format=jsonl",
        f"--acronym={acronym}",
        *[f"--year={year}"] * (year is not None),
    ]


def child_environment() -> dict[str, str]:
    return os.environ | {"CONFCRAWL_WEB_TOKEN": "", "PYTHONIOENCODING": "utf-8"}
