"""Generated seasons of a site. After each night the directory must be what a first crawl would make it."""

from datetime import date, timedelta
from functools import cache
from random import Random

import pytest

from confcrawl.extract.plausibility import check_plausibility
from confcrawl.model.schedule import DEADLINES
from confcrawl.settings import MIN_CONFIDENCE
from tests.support.nights import Nights
from tests.support.pages import home, page

LABELS = ("Abstract registration", "Paper submission", "Notification of acceptance", "Camera-ready version")
GAPS = (-7, 0, 45, 70)  # days from the paper deadline
NIGHTS = 9


class Season:
    """A site whose organisers do one thing each day."""

    def __init__(self, random):
        self._random = random
        self.paper = date(2027, 1, 15) - timedelta(days=random.choice([0, 0, 365]))  # a copy of last year's
        self.struck, self.path, self.leftover, self.steps = None, "/", None, set(DEADLINES)

    def go_on(self):
        random = self._random
        if self.paper.year < 2027:
            self.paper = date(2027, 1, 1) + timedelta(days=random.randrange(40))
            return
        match random.choice(["extend", "extend", "forward", "leap", "move", "tidy", "drop", "rest"]):
            case "extend" if self.paper < date(2027, 3, 1):
                if self.path != "/cfp" and not self.leftover and random.random() < 0.5:
                    self.leftover = self._list()
                self.struck = self.paper if self.leftover or random.random() < 0.5 else None
                self.paper += timedelta(days=random.choice([3, 7, 14]))
            case "forward" | "leap" as change:
                days = random.choice([2, 14] if change == "forward" else [50, 69])
                self.paper = max(self.paper - timedelta(days=days), date(2027, 1, 1))
                self.struck = self.leftover = None
            case "move":
                self.path = random.choice(["/", "/dates", "/important-dates"])
            case "tidy":
                self.struck = self.leftover = None
            case "drop":
                self.steps = set(DEADLINES) - {random.choice(["abstract", "camera_ready"])}

    def _list(self):
        rows = ""
        for step, label, gap in zip(DEADLINES, LABELS, GAPS, strict=True):
            old = f"<s>{self.struck + timedelta(days=gap):%B %d, %Y}</s> " if self.struck else ""
            rows += f"<li>{label}: {old}{self.paper + timedelta(days=gap):%B %d, %Y}" * (step in self.steps)
        return f"<h2>Important Dates</h2><ul>{rows}</ul>"

    @property
    def pages(self):
        pages = {"/": home(self._list() * (self.path == "/"))}
        pages |= {"/cfp": page(self.leftover)} if self.leftover else {}
        return pages | ({self.path: page(self._list())} if self.path != "/" else {})


@pytest.fixture(scope="module")
def layout(read):
    return cache(read.layout)


@pytest.mark.parametrize("seed", range(4))
def test_the_directory_converges_on_the_site(database, read, layout, seed):
    for number in range(4):
        random = Random(f"{seed}/{number}")
        season, night = Season(random), Nights(database, read, edition_id=f"season-{number}")
        for age in range(NIGHTS):
            pages = {path: layout(html) for path, html in season.pages.items()}
            fault = (
                random.choice(["failing", "unfinished", None, None, None])
                if age and season.path != "/"
                else None
            )
            before, where = night.record, f"season {number}, night {age}"
            if fault:
                night(
                    {path: each for path, each in pages.items() if path != season.path},
                    **{fault: [season.path]},
                )
                check_a_bad_night(before, night.record, season, where)
            else:
                night(pages)
                first = check_plausibility(read.resolution(pages).schedule, MIN_CONFIDENCE)
                check_a_good_night(night, first, season, where)
            season.go_on()


def check_a_good_night(night, first, season, where):
    record = night.record
    for round_ in first.rounds:
        wanted = {step.value: value.text for step, value in round_.deadlines.items()}
        assert {step: record[step] for step in wanted} == wanted, where
        assert len(record["rounds"]) == 1, where
        assert not [hold for hold in night.holds() if hold["new"] == wanted.get(hold["field"], "")], where
    is_late = (record["paper"] or "") > str(season.paper)
    assert not is_late or "paper" in record["disputed"], where


def check_a_bad_night(before, record, season, where):
    if before["paper"] and before["evidence"]["paper"]["page"].endswith(season.path):
        assert record["paper"] == before["paper"], where
    if (record["paper"] or "") > str(season.paper):
        assert "paper" in record["disputed"] or not record["evidence"]["paper"]["confirmed"], where
