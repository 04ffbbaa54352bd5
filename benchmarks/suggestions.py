"""How well drafts are read, and how good the suggestions for them are. docs/figures.md has the method."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import pypdfium2

from confcrawl.text import compact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drafts", type=Path, help="a folder of PDFs, with labels.jsonl")
    parser.add_argument("ccfddl", type=Path, help="its folder conference/")
    options = parser.parse_args()
    labels = [json.loads(line) for line in (options.drafts / "labels.jsonl").read_text().splitlines()]
    with tempfile.TemporaryDirectory() as home:
        environment = {name: text for name, text in os.environ.items() if not name.startswith("CONFCRAWL_")}

        def run(*arguments: object) -> str:
            command = [sys.executable, "-m", "confcrawl", *map(str, arguments)]
            done = subprocess.run(
                command, env=environment | {"CONFCRAWL_HOME": home}, capture_output=True, check=False
            )
            return done.stdout.decode()

        run("import", options.ccfddl)
        editions = {each["id"]: each for each in json.loads(run("export", "--format", "json"))}
        answers, seconds = [], []
        for label in labels:
            path, began = options.drafts / label["file"], time.monotonic()
            answers.append(json.loads(run("suggest", path, "--all", "--format", "json")))
            if 10 <= len(pypdfium2.PdfDocument(path)) <= 14:
                seconds.append(time.monotonic() - began)
    report_reading(labels, answers)
    suggested = [[editions[each["id"]] for each in answer["suggestions"]] for answer in answers]
    listed = {compact(each["acronym"]) for each in editions.values()}
    report_ranking("Suggestions", labels, suggested, listed)
    report_ranking("The best known", labels, [best_known(editions, answers)] * len(labels), listed)
    print(f"{len(seconds)} of 10 to 14 pages: median {median(seconds):.1f} s, slowest {max(seconds):.1f} s")


def report_reading(labels: Sequence[Mapping[str, Any]], answers: Sequence[Mapping[str, Any]]) -> None:
    titles = authors = counts = 0
    for label, answer in zip(labels, answers, strict=True):
        titles += compact(answer["title"]) == compact(label["title"])
        authors += list(map(compact, answer["authors"])) == list(map(compact, label["authors"]))
        counts += abs(len(answer["references"]) - label["references"]) <= label["references"] / 10
    print(f"Of {len(labels)} drafts: title {titles}, authors {authors}, number of references {counts}")


def report_ranking(
    title: str,
    labels: Sequence[Mapping[str, Any]],
    suggested: Sequence[Sequence[Mapping[str, Any]]],
    listed: set[str],
) -> None:
    pairs = list(zip(labels, suggested, strict=True))
    in_subject = sum(any(label["subject"] in each["tags"] for each in found[:3]) for label, found in pairs)
    hits = [
        compact(label["venue"]) in {compact(each["acronym"]) for each in found[:10]}
        for label, found in pairs
        if compact(label["venue"]) in listed
    ]
    print(
        f"{title}: subject in the first 3 for {in_subject} of {len(pairs)}; "
        f"venue in the first 10 for {sum(hits)} of {len(hits)}"
    )


def best_known(editions: Mapping[str, Any], answers: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """The top-ranked series, in the order of how many of all the drafts cite them."""
    citing = [each["acronym"] for answer in answers for each in answer["suggestions"] if each["citations"]]
    top = {each["acronym"]: each for each in editions.values() if each["ranks"].get("CORE") == "A*"}
    return sorted(top.values(), key=lambda each: -citing.count(each["acronym"]))


if __name__ == "__main__":
    main()
