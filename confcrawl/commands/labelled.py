"""What `evaluate` and `train` share: a labels file, matched with the stored pages."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from scrapy.settings import Settings

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.extract.linear_model import Weights
from confcrawl.extract.method import pair_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.formats.labels import read_labels
from confcrawl.formats.records.editions import edition_record
from confcrawl.learning.scores import Scores
from confcrawl.learning.truth import LabelledSite, Truth
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.model.edition import Edition
from confcrawl.store.crawls import snapshots
from confcrawl.store.db.database import Database
from confcrawl.store.reading import editions
from confcrawl.text import compact, count, printable


def add_label_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "labels", type=Path, metavar="LABELS", help="JSON Lines: each edition's correct dates"
    )
    parser.add_argument(
        "--split", action="append", metavar="NAME", help='only the labels with that "split"; may be repeated'
    )
    parser.add_argument("--lang", metavar="CODE", help='only the labels with that "lang"')
    parser.add_argument("--misses", action="store_true", help="list each wrong or missing value")


def labelled_sites(opts: argparse.Namespace, settings: Settings) -> Iterator[tuple[Edition, LabelledSite]]:
    """Match labels with stored pages. Labels with no edition or no pages are reported and skipped."""
    truths = [
        truth
        for truth in read_labels(opts.labels)
        if truth.split in (opts.split or [truth.split]) and opts.lang in (None, truth.language)
    ]
    if not truths:
        raise InputError(f"No label in {opts.labels} has that --split and --lang.")
    left_out = []
    with Database.from_settings(settings) as database:
        known: dict[object, list[Edition]] = {}
        for edition in database.run(editions.select, []):
            known[edition.id] = [edition]
            known.setdefault((compact(edition.acronym), edition.year), []).append(edition)
        for truth in truths:
            matches = known.get(truth.id) or known.get((compact(truth.acronym), truth.year), [])
            pages = database.run(snapshots.latest, matches[0].id)[0] if len(matches) == 1 else []
            if pages:
                words = vocabulary_for(pages)
                yield matches[0], LabelledSite(truth, pair_site(pages, truth.year, words), words)
            else:
                left_out.append(_why_left_out(truth, len(matches)))
    if len(left_out) == len(truths):
        raise InputError(f"No edition in {opts.labels} has stored pages. Import and crawl them first.")
    if left_out:
        print(printable(f"Left out {count(len(left_out), 'label')}: {'; '.join(left_out)}."), file=sys.stderr)


def _why_left_out(truth: Truth, matches: int) -> str:
    if matches > 1:
        return f'{truth.acronym} {truth.year} is ambiguous without an "id"'
    return f"{truth.acronym} {truth.year} {'has no stored pages' if matches else 'is not in the directory'}"


def score_sites(sites: Iterable[tuple[Edition, LabelledSite, Weights]], settings: Settings) -> Scores:
    scores = Scores()
    for edition, site, weights in sites:
        found = site.read(weights)
        sure = check_plausibility(found.schedule, settings.getfloat("MIN_CONFIDENCE"))
        scores.add(site.truth, found, edition_record(edition, sure, clock.now()))
    return scores
