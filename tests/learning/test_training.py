"""Training on invented sites that use words which no keyword file has."""

import re
from datetime import date, timedelta
from random import Random

import pytest

from confcrawl.data_files import PACKAGE
from confcrawl.extract.method import pair_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.weights import STARTING, load_weights
from confcrawl.learning.examples import Sample
from confcrawl.learning.recombining import Recombiner
from confcrawl.learning.training import assign_folds, train
from confcrawl.learning.truth import LabelledSite, Truth
from confcrawl.lexicon import vocabulary
from tests.support.pages import home

START = load_weights(str(STARTING))


def invented_site(read, n):
    """Its decision is called "tidings", and the list under "Bazaar" is another track's."""
    acronym, paper = f"Q{chr(65 + n)}X", date(2026, 11, 2) + timedelta(days=n)
    notification = paper + timedelta(days=50 + n)
    lists = [
        f"<h3>Plenum</h3><ul><li>Paper submission: {paper:%d %B %Y}<li>Tidings: {notification:%d %B %Y}</ul>",
        f"<h3>Bazaar</h3><ul><li>Paper submission: {paper + timedelta(days=(-1) ** n * 20):%d %B %Y}</ul>",
    ]
    layout = read.layout(
        home("<h2>Important Dates</h2>" + "".join(lists[:: 1 if n % 4 < 2 else -1]), f"{acronym} 2027")
    )
    round_ = {"paper": str(paper), "notification": str(notification)}
    truth = Truth(acronym, 2027, rounds=[round_], stated={step: [day] for step, day in round_.items()})
    return LabelledSite(truth, pair_site([layout], 2027, vocabulary.load()), vocabulary.load())


def rounds_read(site, weights):
    schedule = check_plausibility(site.read(weights).schedule, 0.5)
    return [{step: value.text for step, value in round_.deadlines.items()} for round_ in schedule.rounds]


@pytest.fixture(scope="module")
def sites(read):
    return [invented_site(read, n) for n in range(26)]


def test_new_words_for_a_step_and_a_track_are_learnt_and_hold_for_series_left_out(sites):
    assert not any(rounds_read(site, START) == site.truth.rounds for site in sites)
    training = train(sites, START)
    right = [rounds_read(s, w) == s.truth.rounds for s, w in zip(sites, training.held_out, strict=True)]
    assert all(right)
    assert training.weights["notification.label:tiding"] > 0 > training.weights["track.heading:bazaar"]


def test_a_made_up_site_has_its_labelled_days_on_its_rows_or_no_call_at_all(sites):
    samples = [
        Sample(
            [each.row for each in site.read(START).working.estimates], date(2027, 6, 23), False, site.truth
        )
        for site in sites
    ]
    recombiner = Recombiner(samples, Random(1))
    variants = [(sample, variant) for sample in samples for variant in recombiner.variants(sample, 3)]
    for sample, variant in variants:
        days = {str(row.candidate.day) for row in variant.rows}
        if variant.truth.rounds:
            assert days >= set(variant.truth.rounds[0].values())
        else:
            assert days.isdisjoint(sample.truth.rounds[0].values())
    assert {bool(variant.truth.rounds) for _, variant in variants} == {True, False}
    assert len({str(variant.truth.rounds) for _, variant in variants}) > len(sites)


def test_a_series_is_never_in_two_folds():
    series = [f"series {n % 7}" for n in range(30)]
    assert len(set(zip(series, assign_folds(series), strict=True))) == 7
    assert len(set(assign_folds(series))) == 5


def test_every_starting_weight_is_of_a_feature_that_the_code_has():
    words = set(re.findall(r"\w+", " ".join(path.read_text() for path in PACKAGE.glob("extract/**/*.py"))))
    assert [name for name in START if name.partition(".")[2] not in words] == []
