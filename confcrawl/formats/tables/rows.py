"""A table's rows as listings, with any dates that they hold."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, time, timedelta

from confcrawl.errors import InputError
from confcrawl.extract.typed_value import typed_time, typed_zone
from confcrawl.formats.directories.spelling import is_unknown, read_days, read_stamp, read_zone
from confcrawl.formats.tables.url_list import named_in_url
from confcrawl.model.listing import (
    Listing,
    NamedSeries,
    Remark,
    Source,
    check_names,
    listed_in,
    listing_of,
    read_tags,
    read_year,
)
from confcrawl.model.ranks import RANKINGS, UNNAMED, read_ranks
from confcrawl.model.schedule import (
    DEADLINES,
    EVENT_DAYS,
    FURTHER_STEPS,
    MAIN_TRACK,
    NAME,
    PLACE,
    REBUTTAL,
    REBUTTAL_START,
    Fact,
    Field,
    OtherDate,
    Round,
    Schedule,
    Value,
)
from confcrawl.net.urls import is_web_address, web_address
from confcrawl.text import printable

Cells = Mapping[str, str]

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_YEAR_IN_NAME = re.compile(r"(.*?[^\W\d])[\s_-]*((?:19|20)\d\d|['’]\d\d)")
_DAY_ZERO = date(1899, 12, 30)
_LONGEST = 300


def add_rows(records: Sequence[tuple[int, Sequence[Cells]]], name: str, source: Source) -> None:
    """Each record is its line, and its cells: the row's own, then those of any further rounds."""
    steps = (*Field, *FURTHER_STEPS)
    order = _order_of_numbers(
        [cells.get(step, "") for _, each in records for cells in each for step in steps]
    )
    for line, (cells, *more) in records:
        row = _Row(line, name, order, source)
        try:
            schedule = row.schedule(cells, more)
            given = _identified(cells, schedule)
            if _only_names_a_series(given):
                source.named.append(row.named(cells, given, schedule))
            else:
                source.listings.append(row.complete(listing_of(line, given), cells, schedule))
        except ValueError as problem:
            if "acronym" not in cells and is_web_address(cells.get("url", "")):
                source.nameless[line] = cells["url"]
            else:
                source.refused.append(Remark(line, str(problem)))


def _only_names_a_series(given: Cells) -> bool:
    return bool(given.get("acronym") and not given.get("id") and not (given.get("year") and given.get("url")))


def _order_of_numbers(texts: Sequence[str]) -> str:
    """Whether 03/04/2027 is day or month first, as the table's other dates show."""
    orders = set()
    for match in filter(None, map(_NUMERIC.match, texts)):
        if int(match[1]) > 12 or match[2] == ".":  # no country writes month.day.year with dots
            orders.add("DMY")
        elif int(match[3]) > 12:
            orders.add("MDY")
    return orders.pop() if len(orders) == 1 else ""


def _identified(cells: Cells, schedule: Schedule) -> Cells:
    """Fill in a missing acronym or year from the name ("ABC 2027"), the URL or the start date."""
    given = dict(cells)
    if match := _YEAR_IN_NAME.fullmatch(given.get("acronym", "")):
        year = re.sub("^['’]", "20", match[2])
        if not given.get("year"):
            given |= {"acronym": match[1], "year": year}
    with suppress(ValueError):
        if "acronym" not in given and (named := named_in_url(web_address(given.get("url", "")))):
            filled = {key: text for key, text in given.items() if text}
            given = {"acronym": named[0], "year": str(named[1])} | filled
    if "year" not in given and (start := schedule.event.get(Field.START)):
        given["year"] = str(start.day.year)
    return given


def _place(cells: Cells) -> str:
    town, country = ("" if is_unknown(text := cells.get(name, "")) else text for name in (PLACE, "country"))
    if not town and cells.get("online", "").lower() in ("true", "yes"):
        return "Online"
    return town if town.endswith(country) and town != country else ", ".join(filter(None, (town, country)))


class _Row:
    def __init__(self, line: int, name: str, order: str, source: Source) -> None:
        self._line, self._order, self._source = line, order, source
        self._evidence = listed_in(printable(name))
        self._problems: list[tuple[str, str]] = []

    def schedule(self, cells: Cells, more: Sequence[Cells]) -> Schedule:
        rounds = [Round(values) for each in (cells, *more) if (values := self._deadlines(each))]
        event = {name: value for name in EVENT_DAYS if (value := self._value(cells, name))}
        facts = {
            name: Fact(printable(text)[:_LONGEST], self._evidence)
            for name, text in ((PLACE, _place(cells)), (NAME, cells.get(NAME, "")))
            if not is_unknown(text)
        }
        event = {name: Value(value.day, value.evidence) for name, value in event.items()}
        return Schedule(tuple(sorted(rounds, key=lambda each: each.due)), event, (), facts)

    def named(self, cells: Cells, given: Cells, schedule: Schedule) -> NamedSeries:
        check_names(given)
        year = read_year(given["year"]) if given.get("year") else None
        heading = self._line, cells["acronym"], given["acronym"], year, given.get("url", "")
        tags, ranks = read_tags(given.get("tags", "")), self._ranks(cells)
        return NamedSeries(*heading, tags, ranks, self._in_year(year, cells, schedule))

    def complete(self, listing: Listing, cells: Cells, schedule: Schedule) -> Listing:
        ranks, schedule = self._ranks(cells), self._in_year(listing.year, cells, schedule)
        pages = tuple(filter(is_web_address, [cells.get("cfp_link", "")]))
        unreadable = tuple(name for name, _ in self._problems)
        return replace(listing, schedule=schedule, entry_pages=pages, unreadable=unreadable, ranks=ranks)

    def _in_year(self, year: int | None, cells: Cells, schedule: Schedule) -> Schedule:
        """Add the cells that may hold a period, and report every cell that was left out."""
        if not schedule.event and year and (days := read_days(cells.get("dates", ""), year)):
            event = {name: Value(day, self._evidence) for name, day in zip(EVENT_DAYS, days, strict=True)}
            schedule = replace(schedule, event=event)
        elif not schedule.event and re.search(r"(?<!\d)\d\d?(?!\d)", text := cells.get("dates", "")):
            self._problems.append(
                ("dates", f"its days are left out: {text[:60]!r} is no clear day or period")
            )
        further = self._further_steps(cells)
        if schedule.rounds:
            for step in [step for step in further if schedule.round_before(further[step].day) is None]:
                self._problems.append((step, f"its {step} date is left out: it is before the paper deadline"))
                del further[step]
        self._source.dropped += [Remark(self._line, message) for _, message in dict.fromkeys(self._problems)]
        return replace(schedule, others=tuple(OtherDate(MAIN_TRACK, "", *each) for each in further.items()))

    def _further_steps(self, cells: Cells) -> dict[str, Value]:
        text, found = cells.get(REBUTTAL, ""), {}
        # A period must state its year, since a rebuttal is often in the year before the event.
        if (
            (year := re.search(r"20\d\d", text))
            and (days := read_days(text, int(year[0])))
            and days[0] < days[1]
        ):
            cells = {REBUTTAL_START: str(days[0]), **cells, REBUTTAL: str(days[1])}
        for step in FURTHER_STEPS:
            if value := self._value(cells, step):
                found[step] = value
        return found

    def _ranks(self, cells: Cells) -> dict[str, str]:
        ranks: dict[str, str] = {}
        for column, ranking in (("ranks", UNNAMED), *zip(RANKINGS, RANKINGS, strict=True)):
            try:
                ranks |= read_ranks(cells.get(column, ""), ranking)
            except ValueError as problem:
                self._source.notes.append(Remark(self._line, f"its rank is left out: {problem}"))
        return ranks

    def _deadlines(self, cells: Cells) -> dict[Field, Value]:
        found = {name: value for name in DEADLINES if (value := self._value(cells, name))}
        for name, value in found.items():
            clock, zone = self._timing(cells, name)
            found[name] = replace(value, time_of_day=value.time_of_day or clock, zone=value.zone or zone)
        return found

    def _timing(self, cells: Cells, name: Field) -> tuple[time | None, str | None]:
        """The row's zone applies to the abstract and paper deadlines, and to any other that has a time."""
        clock, zone = cells.get(f"{name}_time", ""), cells.get(f"{name}_zone", "")
        if name in (Field.ABSTRACT, Field.PAPER) or ":" in cells[name]:
            zone = cells.get(f"{name}_zone", cells.get("timezone", ""))
        try:
            return (
                None if is_unknown(clock) else typed_time(clock),
                None if is_unknown(zone) else read_zone(zone) or typed_zone(zone),
            )
        except InputError as error:
            self._problems.append(("timezone", f"its time and zone are left out: {str(error).rstrip('.')}"))
            return None, None

    def _value(self, cells: Cells, name: str) -> Value | None:
        if is_unknown(text := cells.get(name, "")):
            return None
        try:
            day, clock, zone = read_stamp(self._as_iso(text))
        except ValueError as problem:
            self._problems.append((name, f"its {name} date is left out: {str(problem).rstrip('.')}"))
            return None
        return Value(day, self._evidence, clock, zone)

    def _as_iso(self, text: str) -> str:
        if re.fullmatch(r"[3-5]\d{4}", text):  # a spreadsheet's serial day number
            return str(_DAY_ZERO + timedelta(days=int(text)))
        if not (match := _NUMERIC.match(text)) or not (self._order or match[1] == match[3]):
            return text
        day, month = map(int, match.group(1, 3) if self._order == "DMY" else match.group(3, 1))
        with suppress(ValueError):
            return f"{date(int(match[4]) + 2000 * (len(match[4]) == 2), month, day)}{text[match.end() :]}"
        return text
