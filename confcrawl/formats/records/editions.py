"""The edition record: what `export`, `extract` and Scrapy's feeds write. See docs/reference/records.md."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from typing import Any, cast

import msgspec

from confcrawl.clock import iso_instant
from confcrawl.formats.records.types import (
    DeadlineRecord,
    EditionRecord,
    EvidenceRecord,
    QuotationRecord,
    RivalRecord,
    RoundRecord,
    TimingRecord,
)
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import (
    DEADLINES,
    EVENT_DAYS,
    MAIN_TRACK,
    NAME,
    PLACE,
    STATUS,
    SUBMISSION_URL,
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


def edition_record(edition: Edition, schedule: Schedule, now: datetime) -> EditionRecord:
    headline = schedule.headline(open_day(now))
    paper = timing(headline.get(Field.PAPER))
    facts = dict(sorted(schedule.facts.items()))
    proven = {name.value: headline[name] for name in Field if name in headline} | facts
    return {
        "id": edition.id,
        "acronym": edition.acronym or None,
        "year": edition.year,
        "url": edition.url,
        **_round(headline),
        "start": _text(headline.get(Field.START)),
        "end": _text(headline.get(Field.END)),
        "timezone": paper["timezone"],
        "paper_time": paper["time"],
        "paper_instant": paper["instant"],
        "place": _text(facts.get(PLACE)),
        "name": _text(facts.get(NAME)),
        "status": schedule.status,
        "submission_url": _text(facts.get(SUBMISSION_URL)),
        "disputed": schedule.disputed(open_day(now)),
        "tags": list(edition.tags),
        "ranks": dict(edition.ranks),
        "topics": [msgspec.structs.asdict(topic) for topic in edition.topics],
        "key_phrases": list(edition.phrases),
        "rounds": [_round(round_.deadlines) for round_ in schedule.rounds],
        "evidence": {name: proof(value) for name, value in proven.items()} | _timing_proofs(headline),
        "deadlines": list(_deadlines(schedule)),
    }


def main_schedule(record: Mapping[str, Any]) -> Schedule:
    """Rebuild a schedule from a record: the main track's rounds, and the event's days and facts."""
    rounds: dict[tuple[int, str], dict[Field, Value]] = {}
    for entry in record["deadlines"]:
        if entry["track"] == MAIN_TRACK and entry["round"] and entry["step"] in DEADLINES:
            value = _value_of(entry)
            rounds.setdefault((entry["round"], entry["round_name"] or ""), {})[Field(entry["step"])] = value
    proofs = {name: Evidence.from_keys(entry) for name, entry in record["evidence"].items()}
    return Schedule(
        tuple(Round(rounds[key], key[1]) for key in sorted(rounds)),
        {end: Value(date.fromisoformat(record[end]), proofs[end]) for end in EVENT_DAYS if record[end]},
        facts={name: Fact(record[name], proofs[name]) for name in (PLACE, NAME, STATUS) if record[name]},
    )


def _value_of(entry: Mapping[str, Any]) -> Value:
    return Value(
        date.fromisoformat(entry["date"]),
        Evidence.from_keys(entry),
        entry["time"] and time.fromisoformat(entry["time"]),
        entry["timezone"],
        time_evidence=entry["time_evidence"] and Evidence.from_keys(entry["time_evidence"]),
        zone_evidence=entry["zone_evidence"] and Evidence.from_keys(entry["zone_evidence"]),
    )


def proof(value: Value | Fact) -> EvidenceRecord:
    quoted = cast(EvidenceRecord, _quotation(value.evidence))
    if isinstance(value, Value):
        its = value.witness
        quoted["confirmed_by"] = {"system": its.system, **_quotation(its.evidence)} if its else None
    if not (standing := value.standing):
        return quoted
    rival: RivalRecord | None = None
    if standing.rival:
        its_timing = timing(value.rival if isinstance(value, Value) else None)
        rival = {"value": standing.rival.text or None, **its_timing, **_quotation(standing.rival.evidence)}
    return {
        **quoted,
        "source": standing.origin.value,
        "locked": standing.locked,
        "confirmed": standing.confirmed,
        "confirmed_at": iso_instant(standing.confirmed_at),
        "rival": rival,
    }


def _timing_proofs(headline: Mapping[Field, Value]) -> dict[str, EvidenceRecord]:
    proofs = headline[Field.PAPER].timing_evidence if Field.PAPER in headline else {}
    keys = {ZONE: "timezone", TIME: "paper_time"}
    return {
        key: cast(EvidenceRecord, _quotation(proofs[part])) for part, key in keys.items() if part in proofs
    }


def _quotation(evidence: Evidence) -> QuotationRecord:
    struck = [[start, end] for start, end in evidence.struck]
    return QuotationRecord(
        quote=evidence.quote, page=evidence.page, confidence=evidence.confidence, struck=struck
    )


def _text(value: Value | Fact | None) -> str | None:
    return value.text if value else None


def _round(values: Mapping[Field, Value]) -> RoundRecord:
    abstract, paper, notification, camera_ready = (_text(values.get(name)) for name in DEADLINES)
    return RoundRecord(abstract=abstract, paper=paper, notification=notification, camera_ready=camera_ready)


def timing(value: Value | None) -> TimingRecord:
    if value is None:
        return TimingRecord(time=None, timezone=None, instant=None)
    clock, exact = value.time_of_day, value.instant
    return {
        "time": clock.isoformat("seconds" if clock.second else "minutes")
        if clock and TIME not in value.assumed
        else None,
        "timezone": None if ZONE in value.assumed else value.zone,
        "instant": iso_instant(exact) if exact else None,
    }


def _deadlines(schedule: Schedule) -> Iterator[DeadlineRecord]:
    """Yield every round, step and track: the main track first, and each track in date order."""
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
        yield {
            "track": track,
            "round": number,
            "round_name": round_name or None,
            "step": step,
            "date": value.text,
            **timing(value),
            "assumed": list(value.assumptions),
            "time_evidence": _quotation(value.time_evidence) if value.time_evidence else None,
            "zone_evidence": _quotation(value.zone_evidence) if value.zone_evidence else None,
            **proof(value),
        }
