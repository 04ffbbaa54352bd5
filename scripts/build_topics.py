"""Rebuilds the catalogue in confcrawl/topics/ from OpenAlex's topics (by OurResearch, CC0).

The CSV's columns are id, domain, field, subfield, topic and description.
"""

import argparse
import csv
import lzma
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from confcrawl.topics.catalogue import PATH, CatalogueFile
from confcrawl.topics.tokens import Token, runs_of, terms_of, tokens_of
from confcrawl.topics.wordlists import other_names

NAME_WEIGHT = 3  # a term in a topic's name counts as this many in its description
RARELY = 0.2  # the share of its uses in which a modifier ends a phrase
OPENING = re.compile(r"\b(?:[Tt]his|[Tt]he) cluster(?: of (?:research )?papers)?")


def terms_in(text: str) -> list[str]:
    return [term for run in runs_of(tokens_of(text)) for term in terms_of(run)]


def proper_stems(runs: list[list[Token]]) -> list[str]:
    named = {stem for run in runs for word in run if word.text.istitle() for stem in word.stems}
    plain = {stem for run in runs for word in run if word.text.islower() for stem in word.stems}
    return sorted(named - plain)


def modifiers(runs: list[list[Token]]) -> list[str]:
    anywhere = Counter(word.text.lower() for run in runs for word in run if word.stems)
    last = Counter(a.text.lower() for run in runs for a, b in pairwise([*run, None]) if not b or not b.stems)
    return sorted(word for word, times in anywhere.items() if times >= 3 and last[word] < RARELY * times)


def build(rows: list[dict[str, str]]) -> CatalogueFile:
    postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
    descriptions = [OPENING.sub("", row["description"]) for row in rows]
    for n, (row, description) in enumerate(zip(rows, descriptions, strict=True)):
        named = {term: None for name in (row["topic"], *other_names(row["topic"])) for term in terms_in(name)}
        for term, weight in Counter([*named] * NAME_WEIGHT + terms_in(description)).items():
            postings[term].append((n, weight))
    runs = [run for description in descriptions for run in runs_of(tokens_of(description))]
    terms = sorted(postings)
    topics, weights = zip(*(posting for term in terms for posting in postings[term]), strict=True)
    return CatalogueFile(
        topics=[(row["id"], row["topic"], row["subfield"], row["field"], row["domain"]) for row in rows],
        terms=terms,
        counts=np.array([len(postings[term]) for term in terms], "<u2").tobytes(),
        topics_of_terms=np.array(topics, "<u2").tobytes(),
        weights=bytes(weights),
        proper=proper_stems(runs),
        modifiers=modifiers(runs),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    with parser.parse_args().csv.open(encoding="utf-8", newline="") as file:
        stored = build(list(csv.DictReader(file)))
    PATH.write_bytes(lzma.compress(msgspec.msgpack.encode(stored)))
    print(f"{len(stored.topics)} topics, {len(stored.terms)} terms, {PATH.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
