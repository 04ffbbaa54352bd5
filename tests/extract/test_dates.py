"""The date grammar, on plain text."""

import calendar
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.extract.dates.formats import PAPER_FORMATS
from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.lexicon import vocabulary


def marks(text, year=2027):
    cluster = cluster_of_text(text)
    return read_dates(cluster, vocabulary.load(), year) if cluster else []


def found(text, year=2027):
    """Each date as ISO, a period as two, and a missing year as 0000."""
    return [
        " ".join(f"{day.year or 0:04}-{day.month:02}-{day.day:02}" for day in (mark.first, mark.last) if day)
        for mark in marks(text, year)
    ]


PERIOD, PERIOD_WITHOUT_YEAR = "2027-06-23 2027-06-26", "0000-06-23 0000-06-26"
TABLE_3_1 = [
    ("weekday#month#day##weekday#month#day#year", "Wednesday, June 23 - Saturday, June 26, 2027", PERIOD),
    ("weekday#weekday#month#day#day#year", "Wed-Sat, June 23-26, 2027", PERIOD),
    ("day#month#year##day#month#year", "23.06.2027 – 26.06.2027", PERIOD),
    ("month#day##month#day#year", "June 23 to June 26, 2027", PERIOD),
    ("day#month##day#month#year", "23 June — 26 June 2027", PERIOD),
    ("month#day##day#year", "Jun. 23rd-26th, 2027", PERIOD),
    ("day##day#month#year", "23.-26.06.2027", PERIOD),
    ("day##day#month", "23–26 June", PERIOD_WITHOUT_YEAR),
    ("month#day##month#day", "6/23 - 6/26", PERIOD_WITHOUT_YEAR),
    ("month#day##day", "JUNE 23-26", PERIOD_WITHOUT_YEAR),
    ("day#month#year", "the 23rd of June, 2027", "2027-06-23"),
    ("weekday#month#day#year", "Wednesday, June 23, 2027", "2027-06-23"),
    ("month#day#weekday#year", "June 23 (Wed), 2027", "2027-06-23"),
    ("weekday#day#month#year", "Wed 23 Jun 2027", "2027-06-23"),
    ("month#day#year", "06/23/2027", "2027-06-23"),
    ("day#month#year", "23/06/27", "2027-06-23"),
    ("year#month#day", "2027-06-23", "2027-06-23"),
    ("weekday#month#day", "Wednesday June 23", "0000-06-23"),
    ("weekday#day#month", "Wed, 23 June", "0000-06-23"),
    ("month*#day#weekday", "June 23, Wednesday", "0000-06-23"),
    ("month*#day", "June 23", "0000-06-23"),
    ("day#month*", "23 June", "0000-06-23"),
]


@pytest.mark.parametrize(("template", "text", "expected"), TABLE_3_1)
def test_each_of_the_papers_22_formats(template, text, expected):
    (mark,) = marks(text)
    assert template in PAPER_FORMATS
    assert found(text) == [expected]
    assert not any(c.isdigit() for c in text[: mark.start] + text[mark.end :])
    assert (mark.first.weekday == 3) is ("weekday" in template)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("December 30 - January 2, 2028", ["2027-12-30 2028-01-02"]),
        ("12 and 13 May 2027", ["2027-05-12 2027-05-13"]),
        ("Round 1 March 5, 2027", ["2027-03-05"]),
        ("January 28 11:59:59pm", ["0000-01-28"]),
        ("March 5 12 noon", ["0000-03-05"]),
        ("23:59 UTC-12 March 5", ["0000-03-05"]),
        ("Sept 5 '26", ["2026-09-05"]),
        ("2027/06/23-26", [PERIOD]),
        ("1 May 2027 8 May 2027", ["2027-05-01", "2027-05-08"]),
        ("March 2027", [""]),
        ("to be announced", [""]),
        ("up to 2 may be nominated", []),
        ("February 30, 2027", []),
        ("version 1.2.10 on pages 10-12, +49 30 12-10-27-11", []),
    ],
)
def test_further_ways_to_write_a_date_and_things_that_are_none(text, expected):
    assert found(text) == expected


def ordinal(day):
    return f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


STYLES = [
    lambda d: f"{d:%B} {d.day}, {d.year}",
    lambda d: f"{d:%a}, {ordinal(d.day)} of {d:%b}. {d.year}",
    lambda d: f"{d:%A} {d.day} {d:%B} {d.year}".upper(),
    lambda d: f"{d:%d-%b-%Y}",
    lambda d: f"{d:%Y/%m/%d}",
    date.isoformat,
]
DAYS = st.dates(date(1995, 1, 1), date(2035, 12, 31))


@given(
    DAYS,
    st.sampled_from(STYLES),
    st.sampled_from(["{}", "Due: {} (AoE)", "by 11:59 pm on {}.", "[{}] 3 papers"]),
)
def test_any_day_in_any_style_is_read_back(day, style, sentence):
    assert found(sentence.format(style(day)), day.year) == [day.isoformat()]


@given(DAYS, st.integers(1, 8), st.sampled_from(["-", " – ", " to ", "~"]), st.booleans())
def test_any_period_is_read_back(start, length, dash, day_first):
    end = start + timedelta(days=length)
    first, last = (calendar.month_name[day.month] for day in (start, end))
    if day_first:
        text = f"{start.day}{f' {first}' * (first != last)}{dash}{end.day} {last} {end.year}"
    else:
        text = f"{first} {start.day}{dash}{f'{last} ' * (first != last)}{end.day}, {end.year}"
    assert found(text, start.year) == [f"{start} {end}"]


@given(
    st.lists(
        st.sampled_from(
            [*"-/.,: ", "May", "Feb", "Mon", "0", "1", "12", "29", "31", "99", "2027", "th", "²", "٣"]
        )
    )
)
def test_any_jumble_gives_only_real_days_in_order(pieces):
    result = marks("".join(pieces))
    assert all(day.in_year(day.year or 2000) for mark in result for day in (mark.first, mark.last) if day)
    assert all(one.end <= other.start for one, other in zip(result, result[1:], strict=False))  # noqa: RUF007
