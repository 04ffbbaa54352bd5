"""Crawls a corpus of saved sites, and reports accuracy, time and memory. docs/figures.md has the method.

The corpus is a folder with labels.jsonl, a server (serve.py) and a scorer (score.py).
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from meter import measure

ALL = "all dates"
SPLITS = ("train", "fresh", "check")
# The saved pages link to real hosts. With this environment, no name is found.
NO_REAL_HOSTS = {
    "PYTHONPATH": str(Path(__file__).resolve().parents[1] / "tests/support/resolver"),
    "INVENTED_HOSTS": "{}",
    "LOOKUP_LOG": os.devnull,
}


class Row(NamedTuple):
    stated: int
    answered: int
    precision: float
    recall: float


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", action="append", choices=SPLITS, help="crawl and score only these parts")
    parser.add_argument("--floor", type=Path, help="fail if a figure is below this file's")
    parser.add_argument("--program", default=f"{Path(sys.executable).parent}/confcrawl")
    options = parser.parse_args()
    corpus, splits = options.corpus.resolve(), options.split or SPLITS
    labels = [json.loads(line) for line in (corpus / "labels.jsonl").read_text().splitlines()]
    wanted = {label["id"] for label in labels if label["split"] in splits}

    for name in [name for name in os.environ if name.startswith("CONFCRAWL_") and not name.endswith("_PATH")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(CONFCRAWL_HOME=name, CONFCRAWL_ALLOW_NETWORKS="127.0.0.0/8")
        os.environ.update(NO_REAL_HOSTS)
        with served(corpus, folder / "table.csv", wanted):
            timed([options.program, "import", "table.csv"], folder)
            timed([options.program, "crawl"], folder)
        timed([options.program, "export", "-o", "export.jsonl"], folder)
        if not options.floor:
            timed([options.program, "reread"], folder)
        scores = {
            (split, language): score(corpus, folder / "export.jsonl", split, language)
            for split in splits
            for language in ("all", "en")
        }
    for split in sorted({split for split, _ in scores}):
        scores[split, "other"] = {
            name: without(row, scores[split, "en"][name]) for name, row in scores[split, "all"].items()
        }
        print(f"== {split}, other languages: {scores[split, 'other'][ALL]}")
    return check_floor(scores, tomllib.loads(options.floor.read_text())) if options.floor else 0


@contextmanager
def served(corpus: Path, table: Path, wanted: set[str]) -> Iterator[None]:
    command = [sys.executable, "-B", corpus / "serve.py", "--port", "0", "--table", table]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # it says when it is ready
            header, *rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
            with table.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([header, *(row for row in rows if row[0] in wanted)])
            yield
        finally:
            server.terminate()


def timed(command: list[str], folder: Path) -> None:
    cost = measure(command, folder)
    print(f"== {command[1]}: {cost.seconds:.1f} s, peak {cost.peak_megabytes:.0f} MB", flush=True)


def score(corpus: Path, export: Path, split: str, language: str) -> dict[str, Row]:
    command = [sys.executable, "-B", corpus / "score.py", export, "--split", split]
    command += ["--lang", language] * (language != "all")
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    print(f"== {split}, language: {language}\n{report}")
    rows = (line.rsplit(maxsplit=4) for line in report.splitlines()[1:-1])
    return {name: Row(int(a), int(b), float(c), float(d)) for name, a, b, c, d in rows}


def without(whole: Row, part: Row) -> Row:
    """The scorer takes one language at a time, so the others are what English leaves over."""
    right = round(whole.precision * whole.answered) - round(part.precision * part.answered)
    found = round(whole.recall * whole.stated) - round(part.recall * part.stated)
    stated, answered = whole.stated - part.stated, whole.answered - part.answered
    return Row(stated, answered, round(right / max(answered, 1), 3), round(found / max(stated, 1), 3))


def check_floor(scores: dict, floor: dict) -> int:
    shortfalls = [
        f"{split}, {language}, {row}: {figure} is {value}, below the floor of {least[figure]}"
        for split, languages in floor.items()
        for language, rows in languages.items()
        for row, least in rows.items()
        for figure, value in zip(("precision", "recall"), scores[split, language][row][2:], strict=True)
        if value < least[figure]
    ]
    print("\n".join(shortfalls) or "Accuracy is at or above the floor.")
    return 1 if shortfalls else 0


if __name__ == "__main__":
    sys.exit(main())
