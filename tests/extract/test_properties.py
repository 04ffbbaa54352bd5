"""However a schedule is dated, worded, ordered and styled, it reads the same."""

from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.extract.test_dates import STYLES
from tests.support.pages import days_of, page

WORDINGS = {
    "abstract": ["Abstract submission", "Abstracts due", "Paper registration deadline"],
    "paper": ["Paper submission deadline", "Full papers due", "Submission of manuscripts"],
    "notification": ["Notification of acceptance", "Author notification", "Decisions announced"],
    "camera_ready": ["Camera-ready due", "Final version", "Deadline for camera ready papers"],
}
MARKUPS = [
    ("<ul>{}</ul>", "<li>{label}: {day}"),
    ("<ul>{}</ul>", "<li><b>{day}</b> &ndash; {label}"),
    ("<table>{}</table>", "<tr><th>{label}<td>{day}"),
    ("<table>{}</table>", "<tr><td>{day}<td>{label}"),
    ("<div>{}</div>", "<p>{label}</p><p>{day}</p>"),
    ("<div>{}</div>", "<b>{day}</b><br>{label}<br><br>"),
    ("<div style='display: flex; gap: 1em'>{}</div>", "<div><h3>{day}</h3><p>{label}</div>"),
]
FONTS = [
    "font: 11px sans-serif",
    "font: 22px/2 serif; text-align: center",
    "width: 420px; text-transform: uppercase",
]


@st.composite
def sites(draw):
    start = day = draw(st.dates(date(2005, 1, 1), date(2030, 12, 20)))
    expected = {"start": start, "end": start + timedelta(days=draw(st.integers(1, 4)))}
    for name, gaps in (
        ("camera_ready", (14, 70)),
        ("notification", (7, 45)),
        ("paper", (21, 100)),
        ("abstract", (3, 14)),
    ):
        expected[name] = day = day - timedelta(days=draw(st.integers(*gaps)))
    style, (outer, row) = draw(st.sampled_from(STYLES)), draw(st.sampled_from(MARKUPS))
    rows = [(draw(st.sampled_from(labels)), style(expected[name])) for name, labels in WORDINGS.items()]
    if draw(st.booleans()):
        rows[1] = (rows[1][0], f"<s>{style(expected['paper'] - timedelta(days=2))}</s> {rows[1][1]}")
    rows += [
        ("Early registration", style(start - timedelta(days=10))),
        ("Poster deadline", style(start - timedelta(days=12))),
    ]
    listing = outer.format(
        "".join(row.format(label=label, day=day) for label, day in draw(st.permutations(rows)))
    )
    body = (
        f"<div style='{draw(st.sampled_from(FONTS))}'><h1>ABC {start.year}</h1>"
        f"<p>{style(start)} &ndash; {style(expected['end'])}</p><h2>Important Dates</h2>{listing}</div>"
    )
    return page(body, f"ABC {start.year}"), start.year, {name: str(day) for name, day in expected.items()}


@settings(max_examples=80)
@given(sites())
def test_restyled_reordered_and_redated(read, site):
    html, year, expected = site
    assert days_of(read(html, year=year)) == expected


@settings(max_examples=25)
@given(sites(), st.sampled_from([-1, 1]))
def test_the_neighbouring_editions_get_nothing(read, site, shift):
    html, year, _ = site
    assert days_of(read(html, year=year + shift)) == {}
