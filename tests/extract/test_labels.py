"""Label scoring, box distance and plausibility: the 2011 method's own rules."""

from datetime import date

import pytest

from confcrawl.extract.labels.scores import find_labels
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.lexicon import vocabulary
from confcrawl.model.geometry import distance
from confcrawl.model.layout import Box
from confcrawl.model.schedule import Evidence, Field, Round, Schedule, Value
from confcrawl.text import terms


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Camera-Ready Submission Deadline for Papers", ["camera_ready"]),
        ("Notiﬁcation of accepted papers", ["notification", "paper"]),
        ("Paper abstracts due", ["abstract"]),
        ("Title, abstract and conflict registration", ["abstract"]),
        ("Abstract and full paper submission", ["paper"]),
        ("Workshop paper submission", ["paper", "event"]),
        ("Paper submission site opens", ["opening"]),
        ("Early reject notification", ["early_rejection", "notification"]),
        ("Author registration deadline", ["registration"]),
        ("Notification follows some weeks after we get your submission", ["notification", "paper"]),
        ("Lunch in the garden", []),
    ],
)
def test_the_best_of_overlapping_candidates_wins(text, kinds):
    assert [label.kind for label in find_labels(terms(text), vocabulary.load())] == kinds


def test_a_label_to_the_left_is_nearest_then_one_above_then_one_out_of_line():
    day = Box(400, 100, 500, 120)
    left, above, below = Box(0, 100, 200, 120), Box(400, 75, 600, 95), Box(400, 125, 600, 145)
    askew = Box(0, 75, 200, 95)
    assert sorted([askew, below, above, left], key=lambda box: distance(box, day, 20)) == [
        left,
        above,
        below,
        askew,
    ]


def kept(**readings):
    values = {
        Field(name): Value(date(2027, month, 1), Evidence("", "", sure))
        for name, (month, sure) in readings.items()
    }
    event = {name: values.pop(name) for name in (Field.START, Field.END) if name in values}
    return set(check_plausibility(Schedule((Round(values),), event), 0.5).headline(date.min))


def test_an_impossible_order_costs_only_the_weaker_reading():
    assert kept(paper=(3, 0.9), notification=(2, 0.8), camera_ready=(4, 0.7)) == {"paper", "camera_ready"}
    assert kept(paper=(7, 0.9), start=(6, 0.6), end=(6, 0.6)) == {"paper"}


def test_an_odd_gap_is_kept_and_an_unsure_reading_is_not():
    assert kept(paper=(1, 0.9), notification=(11, 0.8), abstract=(1, 0.4)) == {"paper", "notification"}
