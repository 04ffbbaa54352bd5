"""Tells the front page of one conference or workshop edition from other pages, by a linear model."""

from math import exp

from confcrawl.discovery.site_features import site_features
from confcrawl.layout import Layout

_BIAS = -3.5
_WEIGHTS = {
    "name_and_year_in_headline": 2.0,
    "year_in_headline": 1.0,
    "event_in_headline": 1.5,
    "other_site_in_headline": -2.5,
    "little_but_a_name": 1.0,
    "event_in_opening": 1.0,
    "numbered_event": 1.0,
    "days_in_opening": 1.0,
    "date_in_opening": 0.5,
    "place_in_opening": 1.0,
    "edition_sections": 3.0,
    "calls_itself_an_event": 1.0,
    "journal_words": -3.0,
    "people_words": -3.0,
    "software_words": -2.5,
    "one_name_repeated": 1.0,
    "many_names": -2.5,
    "many_periods": -2.5,
}


def conference_likelihood(page: Layout) -> float:
    """From 0 to 1; from 0.5 up, the page is taken for an edition's."""
    score = _BIAS + sum(_WEIGHTS[name] * value for name, value in site_features(page).items())
    return 1 / (1 + exp(-score))
