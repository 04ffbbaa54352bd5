from datetime import date

import pytest

from confcrawl.model.forecast import Extensions, NoForecast, SeriesYear, Window, forecast

TODAY = date(2026, 11, 1)


def march(*years):
    return [SeriesYear(year, [date(year, 3, 10)]) for year in years]


def test_the_window_spans_the_last_three_deadlines_and_keeps_the_weekday():
    days = [date(2023, 9, 1), date(2024, 3, 1), date(2025, 3, 21), date(2026, 3, 13)]
    found = forecast([SeriesYear(day.year, [day]) for day in days], TODAY)
    assert found.rounds == (Window(date(2027, 2, 23), date(2027, 3, 12), date(2027, 3, 29)),)
    assert (found.year, found.based_on) == (2027, (2024, 2025, 2026))


def test_one_edition_gives_a_wide_window_even_from_a_leap_day():
    found = forecast([SeriesYear(2024, [date(2024, 2, 29)])], date(2024, 6, 1))
    assert (found.earliest, found.latest) == (date(2025, 1, 16), date(2025, 4, 10))


@pytest.mark.parametrize(
    ("history", "year"),
    [
        (march(2022, 2024, 2026), 2028),
        (march(2020, 2024, 2026), 2028),
        (march(2020, 2023, 2026), 2029),
        (march(2024, 2026), 2027),  # one gap is no rhythm
        (march(2022, 2023, 2026), 2027),
        (march(2024, 2025), 2027),  # 2026 went by unlisted
        ([*march(2022, 2024, 2026), SeriesYear(2027)], 2027),
        ([*march(2026), SeriesYear(2029)], 2027),
        ([*march(2019), SeriesYear(2027)], 2027),
        ([*march(2026), SeriesYear(2027, last_abstract=date(2026, 10, 20))], 2028),
    ],
)
def test_which_year_comes_next(history, year):
    found = forecast(history, TODAY)
    assert found.year == year
    assert found.earliest <= date(year, 3, 10) <= found.latest


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        ([SeriesYear(2027)], NoForecast.NO_HISTORY),
        (march(2026, 2027), NoForecast.CALL_IS_OUT),
        ([*march(2026), SeriesYear(2027, last_abstract=TODAY)], NoForecast.CALL_IS_OUT),
        (march(2023, 2024), NoForecast.ENDED),
        (march(2018, 2020, 2022), NoForecast.ENDED),
    ],
)
def test_why_there_is_none(history, reason):
    assert forecast(history, TODAY) is reason


def test_a_late_call_is_awaited_for_two_months():
    assert [forecast(march(2025, 2026), date(2027, month, 1)).year for month in (5, 6)] == [2027, 2028]


def test_each_round_has_a_window_and_the_next_one_is_the_headline():
    twice = [SeriesYear(year, [date(year - 1, 6, 5), date(year - 1, 11, 14)]) for year in (2025, 2026)]
    found = forecast([*march(2024), *twice], date(2026, 7, 1))
    assert [window.likely for window in found.rounds] == [date(2026, 6, 4), date(2026, 11, 13)]
    assert (found.year, found.based_on, found.latest) == (2027, (2025, 2026), found.rounds[1].latest)


def test_no_window_reaches_the_known_days_of_its_event():
    assert forecast([*march(2026), SeriesYear(2027, start=date(2027, 4, 1))], TODAY).latest == date(
        2027, 3, 31
    )
    assert forecast([*march(2026), SeriesYear(2027, start=date(2027, 2, 1))], TODAY).year == 2028


def test_extensions_are_counted_among_the_watched_editions():
    seen = {2022: None, 2023: 7, 2024: 0, 2025: 14, 2026: 10}
    history = [SeriesYear(year, [date(year, 3, 10)], extended_by=days) for year, days in seen.items()]
    found = forecast(history, TODAY).extensions
    assert (found, str(found)) == (Extensions(4, 3, 10), "3 of 4 watched, by 10 days")
