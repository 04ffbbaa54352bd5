"""One site's reading as a table for people: each value, how sure it is, and the words that prove it."""

from collections.abc import Iterator

from confcrawl.formats.quotations import marked
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import MAIN_TRACK, STATUS, SUBMISSION_URL, Evidence, Field, Schedule, Value
from confcrawl.reports.terminal import table
from confcrawl.text import printable


def reading_for_people(edition: Edition, schedule: Schedule) -> str:
    name = " ".join(str(part) for part in (edition.acronym, edition.year) if part)
    if "name" in schedule.facts:
        name = f"{name}: {schedule.facts['name'].text}".lstrip(": ")
    by_page: dict[str, list[tuple[str, str, str, str]]] = {}
    for title, value, proof in _entries(schedule):
        by_page.setdefault(proof.page, []).append(
            (title, value, f"{int(proof.confidence * 100)}%", f'"{marked(proof.quote, proof.struck)}"')
        )
    parts = [f"{printable(f'From {page}')}\n{table((), rows, indent='  ')}" for page, rows in by_page.items()]
    return (f"{printable(name)}\n" if name else "") + "".join(parts)


def _deadlines(schedule: Schedule) -> Iterator[tuple[str, str, Evidence]]:
    notes: dict[str, Evidence] = {}
    for n, round_ in enumerate(schedule.rounds, 1):
        for name in Field:
            if value := round_.deadlines.get(name):
                title = f"{name} (round {n})" if schedule.rounds[1:] else name
                yield title, _when(value), value.evidence
                notes |= {note.quote: note for note in value.notes}
                if (witness := value.witness) and not value.is_from_a_system:
                    yield title, f"confirmed by {witness.system}", witness.evidence
                    notes.pop(witness.evidence.quote, None)
    yield from (("time and zone", "", note) for note in notes.values())


def _entries(schedule: Schedule) -> Iterator[tuple[str, str, Evidence]]:
    if status := schedule.facts.get(STATUS):
        yield STATUS, status.text, status.evidence
    yield from _deadlines(schedule)
    for name, value in schedule.event.items():
        yield name, _when(value), value.evidence
    if place := schedule.facts.get("place"):
        yield "place", place.text, place.evidence
    if link := schedule.facts.get(SUBMISSION_URL):
        yield "submit at", link.text, link.evidence
    for other in schedule.others:
        title = other.step if other.track == MAIN_TRACK else f"{other.track}: {other.step}"
        if other.round_name:
            title += f" ({other.round_name})"
        yield title, _when(other.value), other.value.evidence


def _when(value: Value) -> str:
    time_of_day = f"{value.time_of_day:%H:%M}" if value.time_of_day else None
    assumed = f"({' and '.join(value.assumed)} assumed)" if value.assumed else ""
    remark = "(exact time unclear)" if value.earliest else assumed
    return " ".join(filter(None, (str(value.day), time_of_day, value.zone, remark)))
