"""Tells the front page of one conference or workshop edition from other pages, by a linear model."""

from math import exp

from confcrawl.discovery.site_features import site_features
from confcrawl.model.layout import Layout

# `benchmarks/classifier.py --fit` prints these.
WEIGHTS = {
    "bias": -3.0,
    "name_and_year_in_headline": 0.8,
    "year_in_headline": 0.6,
    "event_in_headline": 0.8,
    "other_site_in_headline": -1.6,
    "placeholder": 2.5,
    "named_with_days": 1.9,
    "named_with_deadlines": 1.7,
    "event_in_opening": 0.4,
    "numbered_event": 1.8,
    "date_in_opening": 0.4,
    "edition_sections": 2.7,
    "calls_itself_an_event": 1.5,
    "journal_words": -1.2,
    "people_words": -1.7,
    "software_words": -1.7,
    "one_name_repeated": 1.7,
    "many_names": -1.7,
    "many_events": -1.9,
}


def conference_likelihood(page: Layout) -> float:
    """From 0 to 1; from 0.5 up, the page is taken for an edition's."""
    score = WEIGHTS["bias"] + sum(WEIGHTS[name] * value for name, value in site_features(page).items())
    return 1 / (1 + exp(-score))
