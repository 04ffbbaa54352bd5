"""Forecasts each edition of a directory from the earlier ones alone. docs/figures.md has the method."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from confcrawl.errors import InputError
from confcrawl.formats.directories.files import read_directory
from confcrawl.model.forecast import SeriesYear, Window, windows, years_between_editions
from confcrawl.model.schedule import Field
from confcrawl.reports.terminal import table

LAST_TUNED_YEAR = 2024
HEADER = ("editions", "count", "error", "same day next year", "inside", "width", "year right")


class Case(NamedTuple):
    earlier: Sequence[SeriesYear]
    actual: SeriesYear

    @property
    def window(self) -> Window:
        return windows(self.earlier, self.actual.year)[0]

    @property
    def same_day(self) -> date:
        last = self.earlier[-1]
        day = last.papers[0]
        day = day.replace(day=28) if (day.month, day.day) == (2, 29) else day
        return day.replace(year=day.year + self.actual.year - last.year)

    @property
    def year_is_right(self) -> bool:
        return self.earlier[-1].year + years_between_editions(self.earlier) == self.actual.year


def histories(directory: Path) -> Iterator[list[SeriesYear]]:
    papers: dict[str, dict[int, set[date]]] = defaultdict(lambda: defaultdict(set))
    for file in read_directory(directory):
        if isinstance(file, InputError):
            raise SystemExit(str(file))
        for listing in file.source.listings:
            for round_ in listing.schedule.rounds:
                if paper := round_.deadlines.get(Field.PAPER):
                    papers[listing.series or listing.acronym][listing.year].add(paper.day)
    for by_year in papers.values():
        yield [SeriesYear(year, sorted(days)) for year, days in sorted(by_year.items())]


def row(name: str, cases: Sequence[Case]) -> tuple[object, ...]:
    def error(guesses: list[date]) -> str:
        days = [abs((guess - case.actual.papers[0]).days) for guess, case in zip(guesses, cases, strict=True)]
        return f"{median(days):g} / {mean(days):.1f}"

    return (
        name,
        len(cases),
        error([case.window.likely for case in cases]),
        error([case.same_day for case in cases]),
        f"{mean(c.window.earliest <= c.actual.papers[0] <= c.window.latest for c in cases):.0%}",
        f"{median((case.window.latest - case.window.earliest).days + 1 for case in cases):g}",
        f"{mean(case.year_is_right for case in cases):.0%}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="such as ccfddl's folder `conference`")
    directory = parser.parse_args().directory
    cases = [Case(each[:n], each[n]) for each in histories(directory) for n in range(1, len(each))]
    later = [case for case in cases if case.actual.year > LAST_TUNED_YEAR]
    groups = {
        f"up to {LAST_TUNED_YEAR} (tuning)": [case for case in cases if case.actual.year <= LAST_TUNED_YEAR],
        "later": later,
        "  after one edition": [case for case in later if len(case.earlier) == 1],
        "  after several": [case for case in later if len(case.earlier) > 1],
    }
    print("In days. Errors are median / mean, and the width is the median.")
    print(table(HEADER, (row(name, group) for name, group in groups.items() if group)), end="")


if __name__ == "__main__":
    main()
