from datetime import date, timedelta

import pytest

from confcrawl.model.edition import Edition
from confcrawl.model.schedule import Evidence, Field, Round, Schedule, Value
from confcrawl.store.crawls.due import interval

DEADLINE = date(2027, 2, 1)


def wait_for(field, days_after):
    schedule = Schedule((Round({field: Value(DEADLINE, Evidence("", "", 1.0))}),))
    return interval(Edition("abc-2027", "ABC", 2027, ""), schedule, DEADLINE + timedelta(days=days_after))


@pytest.mark.parametrize("field", [Field.ABSTRACT, Field.PAPER])
def test_visits_are_hourly_from_two_days_before_a_submission_to_three_after(field):
    assert [days for days in range(-9, 9) if wait_for(field, days) < timedelta(hours=1)] == [
        -2,
        -1,
        0,
        1,
        2,
        3,
    ]


@pytest.mark.parametrize("field", [Field.NOTIFICATION, Field.CAMERA_READY])
def test_other_deadlines_call_for_no_hourly_visits(field):
    assert wait_for(field, 0) > timedelta(hours=5)
