"""The fitter, on questions whose best weights are known."""

import math

import pytest

from confcrawl.learning.fitting import LEAST_SERIES, Example, Lesson, Problem, Question, yes_or_no


def loose(name):
    return 1e-3


def lessons(examples, series=LEAST_SERIES):
    return [Lesson(f"series {n}", examples) for n in range(series)]


def test_it_finds_the_odds_that_the_examples_have():
    examples = [Example([yes_or_no({"a.sign": 1})], holds) for holds in (True, True, True, False)]
    assert Problem(lessons(examples)).fit({}, loose) == {"a.sign": pytest.approx(math.log(3), abs=0.01)}


def test_a_failure_is_blamed_on_the_question_that_the_successes_do_not_clear():
    step, track, rival = ({name: 1.0} for name in ("a.step", "a.track", "a.rival"))
    examples = [
        Example([yes_or_no(step), yes_or_no(track)]),
        Example([yes_or_no(step), yes_or_no(rival)], holds=False),
    ]
    weights = Problem(lessons(examples)).fit({}, loose)
    assert weights["a.rival"] < -3 < 3 < min(weights["a.step"], weights["a.track"])


def test_a_choice_is_scored_by_all_its_parts():
    one, pair = {"a.one": 1.0}, {"a.pair": 1.0}
    question = Question([[], [one], [one, one, pair]], [False, True, False])
    weights = Problem(lessons([Example([question])])).fit({}, loose)
    assert weights["a.one"] > 0 > weights["a.one"] + weights["a.pair"]


def test_a_word_that_too_few_series_use_gets_no_weight():
    examples = [Example([yes_or_no({"a.label:rare": 1})])] * 50
    assert Problem(lessons(examples, LEAST_SERIES - 1)).fit({}, loose) == {}
    assert Problem(lessons(examples)).fit({}, loose, without=["series 0"]) == {}
    assert Problem(lessons(examples)).fit({}, loose)["a.label:rare"] > 3


def test_series_that_are_left_out_teach_nothing():
    right, wrong = ([Example([yes_or_no({"a.sign": 1})], holds)] * 9 for holds in (True, False))
    problem = Problem([Lesson("one", right), Lesson("other", wrong)])
    assert problem.fit({"a.sign": 0}, loose, without=["other"])["a.sign"] > 3
    assert problem.fit({"a.sign": 0}, loose, without=["one"])["a.sign"] < -3


def test_a_starting_weight_keeps_its_sign_and_an_unseen_one_its_value():
    examples = [Example([yes_or_no({"a.struck": 1})])] * 9
    weights = Problem(lessons(examples)).fit({"a.struck": -2, "a.unseen": 1.5}, loose)
    assert weights == {"a.struck": pytest.approx(0), "a.unseen": 1.5}
