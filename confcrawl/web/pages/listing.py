"""A list of editions: those with an open deadline, all of them, or what a search has found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cached_property
from typing import NamedTuple

from confcrawl.lexicon.regions import other_names, regions_of
from confcrawl.model.edition import Edition
from confcrawl.model.forecast import Forecast
from confcrawl.model.ranks import ranks_in_tags
from confcrawl.model.schedule import (
    CANCELLED,
    DEADLINES,
    DUE_DATES,
    EVENT_DAYS,
    NAME,
    PLACE,
    SUBMISSION_URL,
    Field,
    Origin,
    Round,
    Schedule,
    Value,
    open_day,
)
from confcrawl.model.zones import END_OF_DAY
from confcrawl.reports.matches import find_matches
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing, editions, forecasts, places, schedules
from confcrawl.store.reading.browsing import Facet, OpenRound
from confcrawl.store.reading.search_words import Snippet
from confcrawl.web.pages.filters import ReaderFilters
from confcrawl.web.pages.timeline import Timeline, timeline


class ShownDate(NamedTuple):
    """One date, as a page shows it."""

    step: str
    value: Value
    round: int = 0
    instant: datetime | None = None
    is_ahead: bool = False
    extended_from: date | None = None
    earlier: "ShownDate | None" = None  # in a dispute, the date to count down to, or the one that has passed

    @property
    def safest(self) -> "ShownDate":
        return self.earlier or self

    @property
    def is_vouched_for(self) -> bool:
        """Whether a person set it, or the latest visit confirmed it."""
        its = self.value.standing
        return bool(its and (its.origin is Origin.PERSON or (its.origin is Origin.CRAWL and its.confirmed)))

    @property
    def moment(self) -> datetime:
        """A sort key, which assumes UTC if the zone is unknown."""
        return self.safest.instant or datetime.combine(self.safest.value.day, END_OF_DAY, UTC)

    @classmethod
    def of(
        cls, step: str, value: Value, now: datetime, round_: int = 0, was: date | None = None
    ) -> "ShownDate":
        exact = value.instant
        is_ahead = exact > now if exact else value.day >= open_day(now)
        earlier = cls.of(step, value.safest, now) if step in DUE_DATES and value.safest is not value else None
        if (
            not is_ahead
            and step in DUE_DATES
            and value.latest is not value
            and cls.of(step, value.latest, now).is_ahead
        ):
            is_ahead, earlier = True, cls(step, value, instant=exact)
        return cls(step, value, round_, exact, is_ahead, was, earlier)


@dataclass(frozen=True)
class ListEntry:
    edition: Edition
    schedule: Schedule
    rounds: list[list[ShownDate]]
    snippet: Snippet | None = None
    series: Sequence[str] = ()  # the ids of its series' editions, latest first
    gone: Sequence[str] = ()  # and of those that were removed or merged, which readers may have starred
    forecast: Forecast | None = None  # only for a series' latest edition

    @property
    def other_names(self) -> list[str]:
        """The names of its country and continent, for a static site's search."""
        return [name for region in regions_of(self.place) for name in (region, *other_names(region))]

    @property
    def name(self) -> str:
        return self.schedule.facts[NAME].text if NAME in self.schedule.facts else ""

    @property
    def place(self) -> str:
        return self.schedule.facts[PLACE].text if PLACE in self.schedule.facts else ""

    @property
    def submission_url(self) -> str:
        return self.schedule.facts[SUBMISSION_URL].text if SUBMISSION_URL in self.schedule.facts else ""

    @property
    def days(self) -> list[date | None]:
        event = self.schedule.event
        return [event[end].day if end in event else None for end in EVENT_DAYS]

    @property
    def rival_days(self) -> list[date | None]:
        """The event's days according to the held reading, if they are disputed."""
        ends = [self.schedule.event.get(end) for end in EVENT_DAYS]
        if not any(end and end.standing and end.standing.rival for end in ends):
            return []
        disputed = [end.rival if end and end.standing and end.standing.rival else end for end in ends]
        return [end.day if end else None for end in disputed]

    @cached_property
    def submissions(self) -> list[ShownDate]:
        found = (due for dues in self.rounds for due in dues if due.step in (Field.ABSTRACT, Field.PAPER))
        return sorted(found, key=lambda due: due.value.day)

    @cached_property
    def ahead(self) -> list[ShownDate]:
        return [due for due in self.submissions if due.is_ahead]

    @property
    def next(self) -> ShownDate | None:
        """The first submission deadline still open, else the last."""
        return next(iter(self.ahead or self.submissions[-1:]), None)


class Menus(NamedTuple):
    tags: list[Facet]
    topics: list[Facet]  # each subfield, and then its topics
    ranks: list[Facet]
    where: list[Facet]  # each continent, and then its countries


@dataclass(frozen=True)
class EditionList:
    entries: list[ListEntry]
    total: int
    timeline: Timeline | None
    has_no_editions: bool  # the directory itself is empty


def entries(
    connection: Connection, ids: list[str], now: datetime, snippets: Mapping[str, Snippet] | None = None
) -> list[ListEntry]:
    was, series = browsing.extensions(connection, ids), editions.in_series_of(connection, ids)
    stored = schedules.in_order(connection, ids)
    gone = editions.gone_from_series(connection, [edition.series for edition, _ in stored])
    found = [
        ListEntry(
            edition,
            schedule,
            _rounds(schedule, was, now),
            (snippets or {}).get(edition.id),
            series[edition.id],
            gone.get(edition.series, ()),
        )
        for edition, schedule in stored
    ]
    waiting = {each.edition.id for each in found if not each.ahead and each.series[0] == each.edition.id}
    outlooks = forecasts.outlooks(connection, open_day(now), list(waiting)) if waiting else ()
    expected = {
        each.edition.series: each.forecast for each in outlooks if isinstance(each.forecast, Forecast)
    }
    return [
        replace(each, forecast=expected.get(each.edition.series)) if each.edition.id in waiting else each
        for each in found
    ]


def _rounds(schedule: Schedule, was: Mapping[tuple[int, str], date], now: datetime) -> list[list[ShownDate]]:
    def due(step: Field, round_: Round, number: int) -> ShownDate:
        found = ShownDate.of(step, round_.deadlines[step], now, number, was.get((round_.id or 0, step)))
        return found._replace(is_ahead=False) if schedule.status == CANCELLED else found

    return [
        [due(step, round_, number) for step in DEADLINES if step in round_.deadlines]
        for number, round_ in enumerate(schedule.rounds, 1)
    ]


def listed(connection: Connection, choice: ReaderFilters, now: datetime, part: slice) -> EditionList:
    picture, filters = None, choice.filters(is_subscription=True)
    if choice.text:
        ids, snippets, total = find_matches(connection, filters, part, now)
        shown = entries(connection, ids, now, snippets)
    elif choice.is_of_all:
        ids = browsing.latest_first(connection, *filters.resolve(connection))
        shown, total = entries(connection, ids[part], now), len(ids)
    else:
        chosen = filters.resolve(connection)
        rounds = browsing.open_rounds(connection, now, *chosen)
        ids, picture = _editions_of(rounds), None if part.start else timeline(rounds, open_day(now))
        if choice.series:
            ids += _latest_of_the_rest(connection, browsing.latest_first(connection, *chosen), ids)
        shown, total = entries(connection, ids[part], now), len(ids)
        shown.sort(key=_urgency)
    is_empty = not (total or browsing.following(connection, "", 1, None, None))
    return EditionList(shown, total, picture, is_empty)


def _latest_of_the_rest(connection: Connection, latest_first: list[str], shown: list[str]) -> list[str]:
    """A starred series is listed even while it has no open deadline."""
    series = editions.in_series_of(connection, latest_first)
    rest = {series[key][0]: key for key in reversed(latest_first) if {*shown}.isdisjoint(series[key])}
    return sorted(rest.values())


def _urgency(entry: ListEntry) -> tuple[int, date]:
    """The store sorts only by day, and across time zones one day spans 50 hours."""
    if entry.ahead:
        return 0, entry.ahead[0].moment
    return 1, entry.forecast.earliest if entry.forecast else date.max


def menus(connection: Connection, is_of_all: bool, now: datetime) -> Menus:
    """What there is to filter by, among all editions or among those with an open deadline."""
    ids = None if is_of_all else _editions_of(browsing.open_rounds(connection, now, None, None))
    tags, topics, ranks = (browsing.facets(connection, kind, ids) for kind in ("tags", "topics", "ranks"))
    regions = [
        Facet(country, number, continent) if country else Facet(continent, number)
        for (continent, country), number in sorted(places.count_regions(connection, ids).items())
    ]
    return Menus([tag for tag in tags if not ranks_in_tags([tag.name])], _by_subfield(topics), ranks, regions)


def _editions_of(rounds: Sequence[OpenRound]) -> list[str]:
    return list(dict.fromkeys(each.edition_id for each in rounds))


def _by_subfield(subjects: Sequence[Facet]) -> list[Facet]:
    order = {each.name: n for n, each in enumerate(subjects) if not each.parent}
    return sorted(subjects, key=lambda each: (order[each.parent or each.name], bool(each.parent)))
