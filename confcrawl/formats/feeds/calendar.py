"""What a calendar shows: an entry for each deadline of each round, and one for the event."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from confcrawl import clock
from confcrawl.formats.quotations import marked
from confcrawl.model.edition import Edition
from confcrawl.model.forecast import Forecast, Outlook
from confcrawl.model.names import titled
from confcrawl.model.revision import Revision
from confcrawl.model.schedule import CANCELLED, PLACE, STATUS, Evidence, Field, Schedule, Value
from confcrawl.model.steps import DUE_STEPS, EVENT, main_deadlines
from confcrawl.text import printable

_TITLES = {
    "abstract": "abstract deadline",
    "paper": "paper deadline",
    "supplementary": "supplementary material deadline",
    "rebuttal_start": "rebuttal begins",
    "rebuttal": "rebuttal deadline",
    "commitment": "commitment deadline",
    "notification": "notification",
    "artifact": "artifact deadline",
    "camera_ready": "camera-ready deadline",
    "early_registration": "early registration deadline",
}


def calendar_entries(
    edition: Edition, schedule: Schedule, revisions: Mapping[tuple[int, str], Revision], steps: Container[str]
) -> Iterator[dict[str, Any]]:
    name, status = titled(edition.acronym, edition.year), schedule.facts.get(STATUS)
    is_cancelled = schedule.status == CANCELLED

    def entry(round_id: int, what: str, value: Value, summary: str, **own: Any) -> dict[str, Any]:
        revision, lines = revisions[round_id, what], _description(value, what != EVENT)
        if value.standing and (rival := value.standing.rival):
            dates = (value.beside(its), its.beside(value)) if (its := value.rival) else (value.text, "none")
            summary += f" (disputed: {' or '.join(dates)})"
            other = _description(value.rival, what != EVENT) if value.rival else _proof(rival.evidence)
            lines += ["In dispute. Another reading waits for the maintainer:", *other]
        if status and is_cancelled:
            summary, lines = f"Cancelled: {summary}", [*_proof(status.evidence), *lines]
        return own | {
            "uid": f"{edition.id}/{round_id}/{what}@confcrawl",
            "summary": summary,
            "status": "CANCELLED" * is_cancelled,
            "sequence": revision.number,
            "revised_at": revision.at,
            "url": edition.url,
            "description": "\n".join(map(printable, filter(None, lines))),
            "categories": edition.tags,
        }

    for deadline in main_deadlines(schedule):
        if deadline.step in steps:
            shown, number = deadline.safest, deadline.round or 1
            yield entry(
                deadline.round_id or 0,
                deadline.step,
                deadline.value,
                f"{name}: {_TITLES[deadline.step]}" + f" (round {number})" * (number > 1),
                start=shown.instant or shown.day,
                last_day=shown.day,
                upcoming_until=deadline.latest.day,
                is_due=deadline.step in DUE_STEPS and not is_cancelled,
            )
    if EVENT in steps and (start := schedule.event.get(Field.START)):
        last_day = max(start.day, schedule.event.get(Field.END, start).day)
        place = schedule.facts.get(PLACE)
        yield entry(
            0,
            EVENT,
            start,
            name,
            start=start.day,
            last_day=last_day,
            upcoming_until=last_day,
            location=place and place.text,
        )


def estimate_entries(outlook: Outlook) -> Iterator[dict[str, Any]]:
    """Yield an entry for each round, spanning its window. Estimates get no reminders."""
    edition, forecast = outlook.edition, outlook.forecast
    if not isinstance(forecast, Forecast):
        return
    name = f"{edition.acronym.replace(str(edition.year), '').strip()} {forecast.year}"
    years = ", ".join(map(str, forecast.based_on))
    for number, window in enumerate(forecast.rounds, 1):
        yield {
            # Not the series' id, which changes when an earlier edition is imported.
            "uid": f"{edition.id}/estimate/{forecast.year}/{number}@confcrawl",
            "sequence": outlook.revision.number,
            "revised_at": outlook.revision.at,
            "summary": f"Estimate: {name} paper deadline" + f" (round {number})" * (number > 1),
            "status": "TENTATIVE",
            "start": window.earliest,
            "last_day": window.latest,
            "upcoming_until": window.latest,
            "url": edition.url,
            "description": f"Not announced. This is an estimate from the deadlines of {years}: "
            f"between {window.earliest} and {window.latest}.\nExtended: {forecast.extensions}.",
            "categories": edition.tags,
        }


def _description(value: Value, is_deadline: bool) -> list[str]:
    lines = [_when(value) if is_deadline else "", *_proof(value.evidence)]
    for note in value.notes:
        lines += _proof(note)
    return lines


def _when(value: Value) -> str:
    clock_time, zone = value.time_of_day, value.zone
    stated = value.text + (f" {clock_time:%H:%M}" if clock_time else "") + (f" {zone}" if zone else "")
    if value.earliest:
        return f"{stated}. The exact time is unclear. It may be {clock.iso_instant(value.earliest)}."
    missing = " or ".join(["time"] * (not clock_time) + ["zone"] * (not zone))
    when = f"{stated}; no {missing} is stated." if missing else f"{stated}."
    if value.assumed:
        return f"{when} The {' and '.join(value.assumed)} {'are' if value.assumed[1:] else 'is'} assumed."
    return f"{when} The end of that day is assumed." if zone and value.assumptions else when


def _proof(evidence: Evidence) -> list[str]:
    return [f'"{marked(evidence.quote, evidence.struck)}"', evidence.page]
