"""The edition record: what `export`, `extract` and Scrapy's feeds write. See docs/records.md."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from confcrawl.clock import iso_instant
from confcrawl.edition import Edition
from confcrawl.schedule import DEADLINES, MAIN_TRACK, TIME, ZONE, Fact, Field, Schedule, Value, open_day
from confcrawl.zones import instant


def edition_record(edition: Edition, schedule: Schedule, now: datetime) -> dict[str, Any]:
    headline = schedule.headline(open_day(now))
    paper = timing(headline.get(Field.PAPER))
    proven = {name.value: headline[name] for name in Field if name in headline} | dict(
        sorted(schedule.facts.items())
    )
    return {
        "id": edition.id,
        "acronym": edition.acronym or None,
        "year": edition.year,
        "url": edition.url,
        **_days(headline, Field),
        "timezone": paper["timezone"],
        "paper_time": paper["time"],
        "paper_instant": paper["instant"],
        **{name: schedule.facts[name].text if name in schedule.facts else None for name in ("place", "name")},
        "tags": list(edition.tags),
        "rounds": [_days(round_.deadlines, DEADLINES) for round_ in schedule.rounds],
        "evidence": {name: proof(value) for name, value in proven.items()},
        "deadlines": list(_deadlines(schedule)),
    }


def proof(value: Value | Fact) -> dict[str, Any]:
    if not (standing := value.standing):
        return dict(vars(value.evidence))
    return vars(value.evidence) | {
        "source": standing.origin.value,
        "locked": standing.locked,
        "confirmed": standing.confirmed,
        "confirmed_at": iso_instant(standing.confirmed_at),
    }


def _days(values: Mapping[Field, Value], names: Iterable[Field]) -> dict[str, str | None]:
    return {name.value: values[name].day.isoformat() if name in values else None for name in names}


def timing(value: Value | None) -> dict[str, str | None]:
    if value is None:
        return dict.fromkeys(("time", "timezone", "instant"))
    time, exact = value.time_of_day, instant(value.day, value.time_of_day, value.zone)
    return {
        "time": time.isoformat("seconds" if time.second else "minutes")
        if time and TIME not in value.assumed
        else None,
        "timezone": None if ZONE in value.assumed else value.zone,
        "instant": iso_instant(exact) if exact else None,
    }


def _deadlines(schedule: Schedule) -> Iterator[dict[str, Any]]:
    """Of every round, step and track: the main track's first, and each track's in order of date."""
    numbers = {round_.name: n for n, round_ in enumerate(schedule.rounds, 1)}
    entries: list[tuple[str, int | None, str, str, Value]] = [
        (MAIN_TRACK, n, round_.name, name.value, round_.deadlines[name])
        for n, round_ in enumerate(schedule.rounds, 1)
        for name in DEADLINES
        if name in round_.deadlines
    ]
    for other in sorted(schedule.others, key=lambda other: (other.round_name, other.step)):
        number = numbers.get(other.round_name) if other.track == MAIN_TRACK else None
        entries.append((other.track, number, other.round_name, str(other.step), other.value))
    entries.sort(key=lambda entry: (entry[0] != MAIN_TRACK, entry[0], entry[4].day))
    for track, number, round_name, step, value in entries:
        where = {"track": track, "round": number, "round_name": round_name or None, "step": step}
        yield where | {"date": value.text} | timing(value) | {"assumed": list(value.assumed)} | proof(value)
