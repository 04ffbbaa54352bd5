"""The edition record: what `export`, `extract` and Scrapy's feeds write. See docs/records.md."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta, timezone
from typing import Any

from confcrawl.edition import Edition
from confcrawl.schedule import DEADLINES, MAIN_TRACK, Field, Schedule, Value
from confcrawl.zones import instant

# A round stays open until its day has ended everywhere.
_LAST_ZONE = timezone(timedelta(hours=-12))


def edition_record(edition: Edition, schedule: Schedule, now: datetime) -> dict[str, Any]:
    headline = schedule.headline(now.astimezone(_LAST_ZONE).date())
    paper = _timing(headline.get(Field.PAPER))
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
        "rounds": [_days(round_.deadlines, DEADLINES) for round_ in schedule.rounds],
        "evidence": {name: dict(vars(value.evidence)) for name, value in proven.items()},
        "deadlines": list(_deadlines(schedule)),
    }


def _days(values: Mapping[Field, Value], names: Iterable[Field]) -> dict[str, str | None]:
    return {name.value: values[name].day.isoformat() if name in values else None for name in names}


def _timing(value: Value | None) -> dict[str, str | None]:
    if value is None:
        return dict.fromkeys(("time", "timezone", "instant"))
    time, exact = value.time_of_day, instant(value.day, value.time_of_day, value.zone)
    return {
        "time": time.isoformat("seconds" if time.second else "minutes") if time else None,
        "timezone": value.zone,
        "instant": f"{exact:%Y-%m-%dT%H:%M:%SZ}" if exact else None,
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
        yield where | {"date": value.day.isoformat()} | _timing(value) | vars(value.evidence)
