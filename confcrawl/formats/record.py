"""The edition record: what `export`, `extract` and Scrapy's feeds write. See docs/records.md."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, time
from typing import Any

import msgspec

from confcrawl.base.clock import iso_instant
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import (
    DEADLINES,
    EVENT_DAYS,
    MAIN_TRACK,
    NAME,
    PLACE,
    STATUS,
    TIME,
    ZONE,
    Evidence,
    Fact,
    Field,
    Round,
    Schedule,
    Value,
    open_day,
)
from confcrawl.store.values import evidence_of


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
        "status": schedule.status,
        "disputed": schedule.disputed(open_day(now)),
        "tags": list(edition.tags),
        "topics": [msgspec.structs.asdict(topic) for topic in edition.topics],
        "key_phrases": list(edition.phrases),
        "rounds": [_days(round_.deadlines, DEADLINES) for round_ in schedule.rounds],
        "evidence": {name: proof(value) for name, value in proven.items()} | _timing_proofs(headline),
        "deadlines": list(_deadlines(schedule)),
    }


def main_schedule(record: Mapping[str, Any]) -> Schedule:
    """Back from a record: the main track's rounds, the event's days, the place, the name and the status."""
    rounds: dict[tuple[int, str], dict[Field, Value]] = {}
    for entry in record["deadlines"]:
        if entry["track"] == MAIN_TRACK and entry["round"] and entry["step"] in DEADLINES:
            value = _value_of(entry)
            rounds.setdefault((entry["round"], entry["round_name"] or ""), {})[Field(entry["step"])] = value
    proofs = {name: evidence_of(entry) for name, entry in record["evidence"].items()}
    return Schedule(
        tuple(Round(rounds[key], key[1]) for key in sorted(rounds)),
        {end: Value(date.fromisoformat(record[end]), proofs[end]) for end in EVENT_DAYS if record[end]},
        facts={name: Fact(record[name], proofs[name]) for name in (PLACE, NAME, STATUS) if record[name]},
    )


def _value_of(entry: Mapping[str, Any]) -> Value:
    return Value(
        date.fromisoformat(entry["date"]),
        evidence_of(entry),
        entry["time"] and time.fromisoformat(entry["time"]),
        entry["timezone"],
        time_evidence=entry["time_evidence"] and evidence_of(entry["time_evidence"]),
        zone_evidence=entry["zone_evidence"] and evidence_of(entry["zone_evidence"]),
    )


def proof(value: Value | Fact) -> dict[str, Any]:
    if not (standing := value.standing):
        return _evidence(value.evidence)
    return _evidence(value.evidence) | {
        "source": standing.origin.value,
        "locked": standing.locked,
        "confirmed": standing.confirmed,
        "confirmed_at": iso_instant(standing.confirmed_at),
        "rival": standing.rival
        and {"value": standing.rival.text or None}
        | timing(value.rival if isinstance(value, Value) else None)
        | _evidence(standing.rival.evidence),
    }


def _timing_proofs(headline: Mapping[Field, Value]) -> dict[str, dict[str, Any]]:
    proofs = headline[Field.PAPER].timing_evidence if Field.PAPER in headline else {}
    return {
        key: _evidence(proofs[part])
        for key, part in (("timezone", ZONE), ("paper_time", TIME))
        if part in proofs
    }


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return vars(evidence) | {"struck": list(map(list, evidence.struck))}


def _days(values: Mapping[Field, Value], names: Iterable[Field]) -> dict[str, str | None]:
    return {name.value: values[name].day.isoformat() if name in values else None for name in names}


def timing(value: Value | None) -> dict[str, str | None]:
    if value is None:
        return dict.fromkeys(("time", "timezone", "instant"))
    clock, exact = value.time_of_day, value.instant
    return {
        "time": clock.isoformat("seconds" if clock.second else "minutes")
        if clock and TIME not in value.assumed
        else None,
        "timezone": None if ZONE in value.assumed else value.zone,
        "instant": iso_instant(exact) if exact else None,
    }


def _deadlines(schedule: Schedule) -> Iterator[dict[str, Any]]:
    """Of every round, step and track: the main track's first, and each track's in order of date."""
    numbers = {(round_.name, round_.id): n for n, round_ in enumerate(schedule.rounds, 1)}
    entries: list[tuple[str, int | None, str, str, Value]] = [
        (MAIN_TRACK, n, round_.name, name.value, round_.deadlines[name])
        for n, round_ in enumerate(schedule.rounds, 1)
        for name in DEADLINES
        if name in round_.deadlines
    ]
    for other in sorted(schedule.others, key=lambda other: (other.round_name, other.step)):
        number = numbers.get((other.round_name, other.round_id)) if other.track == MAIN_TRACK else None
        entries.append((other.track, number, other.round_name, str(other.step), other.value))
    entries.sort(key=lambda entry: (entry[0] != MAIN_TRACK, entry[0], entry[4].day))
    for track, number, round_name, step, value in entries:
        where: dict[str, Any] = {
            "track": track,
            "round": number,
            "round_name": round_name or None,
            "step": step,
        }
        when = {"date": value.text} | timing(value) | {"assumed": list(value.assumptions)}
        proofs = {f"{part}_evidence": _evidence(its) for part, its in value.timing_evidence.items()}
        yield where | when | dict.fromkeys(("time_evidence", "zone_evidence")) | proofs | proof(value)
