"""Measures topics: between editions of a series, against public directories' subjects, and in time.

Run it with the CONFCRAWL_HOME or CONFCRAWL_DATABASE_URL of a directory that holds a crawl of the corpus.
Consistency is measured as in CUE, by Sørensen-Dice overlap and Kendall's tau-b. Agreement is with the subject
that a public directory gives the same acronym, by the mapping below, which was fixed before any tuning.
"""

import argparse
import gc
import json
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import yaml

from confcrawl.configuration import configured
from confcrawl.model.description import Description, Topic
from confcrawl.model.layout import Layout
from confcrawl.store.crawls import snapshots
from confcrawl.store.db.database import Database
from confcrawl.store.reading import editions, schedules
from confcrawl.text import compact
from confcrawl.topics.describe import describe

# Subjects are ccfddl's. OpenAlex has no subfield for security or databases, and scatters software
# engineering, so a topic's name decides first (the first pattern that matches), and else its subfield.
SUBJECTS_BY_NAME = {
    r"Secur|Crypt|Privacy|Intrusion|Malware|Phishing|Forensic|Cybercrime|Authentication": "SC",
    r"Adversarial Robustness": "SC AI",
    r"Formal Methods|Program Analysis|Petri Nets": "SE CT",
    r"Software(?!-Defined)|Web Services": "SE",
    r"Visualization|Virtual Presence|Augmented Reality": "CG HI",
    r"Data Mining|Data Stream|Retrieval Tech|Recommender|Semantic Web|Web Data|Clustering|Data Quality": "DB",
    r"Cloud Computing|Grid Computing|Distributed (?:Storage|Fault)|Peer-to-Peer": "DS NW",
    r"Auctions|Game Theory": "CT",
    r"Three-Dimensional Shape": "CG",
    r"Wireless": "NW",
    r"Robot": "AI",
}
SUBJECTS_BY_SUBFIELD = {
    "Artificial Intelligence": "AI",
    "Computer Vision and Pattern Recognition": "AI CG",
    "Computer Graphics and Computer-Aided Design": "CG",
    "Signal Processing": "CG",
    "Computer Networks and Communications": "NW",
    "Hardware and Architecture": "DS",
    "Software": "SE",
    "Information Systems": "DB",
    "Computational Theory and Mathematics": "CT",
    "Human-Computer Interaction": "HI",
}
# The other directories' tags. ccfddl's MX (mixed), and tags for rank or kind, name no subject.
TAGS = {
    "SC": "SEC PRIV CRYPTO",
    "AI": "ML CV NLP RO AP KR machine-learning computer-vision natural-language-processing robotics",
    "DB": "DM data-mining web-search information-retrieval",
    "CG": "SP computer-graphics signal-processing speech",
    "HI": "HCI human-computer-interaction",
}
SUBJECT_OF_TAG = {subject: subject for subject in ("DS", "NW", "SC", "SE", "DB", "CT", "CG", "AI", "HI")} | {
    tag: subject for subject, tags in TAGS.items() for tag in tags.split()
}


class Site(NamedTuple):
    label: dict
    name: str
    pages: list[Layout]


def stored_sites(corpus: Path, split: str) -> Iterator[Site]:
    labels = [json.loads(line) for line in (corpus / "labels.jsonl").read_text().splitlines()]
    wanted = {label["id"]: label for label in labels if label["split"] == split}
    settings = configured()
    with Database.from_settings(settings) as database:
        for edition in database.run(editions.select, []):
            if edition.id in wanted:
                name = database.run(schedules.load, edition.id).facts.get("name")
                pages = database.run(snapshots.latest, edition.id)[0]
                yield Site(wanted[edition.id], name.text if name else "", pages)


def listed_subjects(directories: Path) -> dict[str, set[str]]:
    """By acronym. Of two conferences with one acronym, either's subject counts."""
    subjects = defaultdict(set)
    for path in sorted(directories.rglob("*.yml")):
        # python-deadlines' tags are kinds of Python meeting.
        if path.stem in ("types", "filters") or "python" in path.relative_to(directories).parts[0]:
            continue
        for entry in yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader) or []:
            if not isinstance(entry, dict):  # a file of settings
                continue
            tags = entry.get("sub") or entry.get("tags") or []
            acronym = compact(re.sub(r"\(.*", "", str(entry.get("title") or entry.get("name"))))
            for tag in [tags] if isinstance(tags, str) else tags:
                if tag in SUBJECT_OF_TAG:
                    subjects[acronym].add(SUBJECT_OF_TAG[tag])
    return dict(subjects)


def subjects_of(topic: Topic) -> set[str]:
    by_name = (subjects for pattern, subjects in SUBJECTS_BY_NAME.items() if re.search(pattern, topic.name))
    return set(next(by_name, SUBJECTS_BY_SUBFIELD.get(topic.subfield, "")).split())


def overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """Sørensen-Dice."""
    return 2 * len({*one} & {*other}) / (len(one) + len(other))


def rank_correlation(one: Sequence[str], other: Sequence[str]) -> float:
    """Kendall's tau-b over the tags of either list. Those that a list lacks tie for its last place."""
    tags = sorted({*one, *other})
    if len(tags) == 1:
        return 1

    def orders(ranked: Sequence[str]) -> list[int]:
        ranks = [ranked.index(tag) if tag in ranked else len(ranked) for tag in tags]
        return [(a > b) - (a < b) for a, b in combinations(ranks, 2)]

    ours, theirs = orders(one), orders(other)
    untied = sum(map(abs, ours)) * sum(map(abs, theirs))
    return sum(a * b for a, b in zip(ours, theirs, strict=True)) / untied**0.5


def report_consistency(sites: Sequence[Site], found: Sequence[Description]) -> None:
    levels: dict[str, Callable[[Description], list[str]]] = {
        "topics": lambda each: [topic.id for topic in each.topics],
        "subfields": lambda each: list(dict.fromkeys(topic.subfield for topic in each.topics)),
        "phrases": lambda each: [phrase.lower() for phrase in each.phrases],
    }
    for level, tags_of in levels.items():
        tagged = [(site.label["series"], tags_of(each)) for site, each in zip(sites, found, strict=True)]
        for kind, is_one_series in (("one series", True), ("other pairs", False)):
            pairs = [(a, b) for (s, a), (t, b) in combinations(tagged, 2) if (s == t) == is_one_series]
            if both := [(a, b) for a, b in pairs if a and b]:
                dice = statistics.mean(overlap(*pair) for pair in both)
                tau = statistics.mean(rank_correlation(*pair) for pair in both)
                print(
                    f"{level}, {kind}: overlap {dice:.2f}, tau {tau:.2f} ({len(both)} of {len(pairs)} pairs)"
                )


def report_agreement(sites: Sequence[Site], found: Sequence[Description], directories: Path) -> None:
    subjects = listed_subjects(directories)
    listed = [
        (subjects[acronym], each.topics)
        for site, each in zip(sites, found, strict=True)
        if (acronym := compact(site.label["acronym"])) in subjects
    ]
    answers = [[bool(right & subjects_of(topic)) for topic in topics] for right, topics in listed if topics]
    commonest, times = Counter(subject for right, _ in listed for subject in sorted(right)).most_common(1)[0]
    print(f"{len(listed)} sites are in a directory, and {len(answers)} of them have topics")
    print(f"  the first topic agrees: {sum(each[0] for each in answers)}")
    print(f"  some topic agrees: {sum(map(any, answers))}")
    print(f"  topics that agree: {sum(map(sum, answers))} of {sum(map(len, answers))}")
    print(f"  always {commonest}: {times}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("directories", type=Path, help="a folder with a checkout of each public directory")
    parser.add_argument("--split", choices=("train", "check"), default="train")
    options = parser.parse_args()
    sites = list(stored_sites(options.corpus, options.split))
    gc.freeze()  # a crawl does not hold every site at once
    gc.set_threshold(50_000)  # as the `confcrawl` program does
    began = time.process_time()
    describe([], "Conference on Machine Learning")
    print(f"loading: {time.process_time() - began:.2f} s")
    found, times = [], []
    for site in sites:
        began = time.process_time()
        found.append(describe(site.pages, site.name))
        times.append(1e3 * (time.process_time() - began))
    slow = sorted(times)[len(times) * 95 // 100]
    print(f"a site: median {statistics.median(times):.1f} ms, 95% within {slow:.0f} ms")
    for kind, is_english in (("English", True), ("other", False)):
        own = [d for s, d in zip(sites, found, strict=True) if (s.label["lang"] == "en") == is_english]
        print(f"{kind} sites with a topic: {sum(bool(each.topics) for each in own)} of {len(own)}")
    report_consistency(sites, found)
    report_agreement(sites, found, options.directories)


if __name__ == "__main__":
    main()
