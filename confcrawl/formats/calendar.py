"""iCalendar (RFC 5545): an entry for each deadline of each round, and one for the event."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, BinaryIO

from icalendar import Alarm, Calendar, Event, vText
from scrapy.exporters import BaseItemExporter

from confcrawl.base import clock
from confcrawl.base.names import titled
from confcrawl.base.text import printable
from confcrawl.base.urls import as_uri
from confcrawl.formats.quotations import marked
from confcrawl.model.edition import Edition
from confcrawl.model.forecast import Forecast
from confcrawl.model.schedule import CANCELLED, DUE_DATES, PLACE, STATUS, Evidence, Field, Schedule, Value
from confcrawl.store.forecasts import Outlook
from confcrawl.store.values import EVENT_ENTRY, Revision

_TITLES = {
    Field.ABSTRACT: "abstract deadline",
    Field.PAPER: "paper deadline",
    Field.NOTIFICATION: "notification",
    Field.CAMERA_READY: "camera-ready deadline",
}
_END = b"END:VCALENDAR\r\n"
# A calendar must have a component (section 3.6), and this is the one that shows nothing.
_FILLER = (
    b"BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n"
    b"TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n"
)


def calendar_entries(
    edition: Edition, schedule: Schedule, revisions: Mapping[tuple[int, str], Revision]
) -> Iterator[dict[str, Any]]:
    name, status = titled(edition.acronym, edition.year), schedule.facts.get(STATUS)
    is_cancelled = schedule.status == CANCELLED

    def entry(round_id: int, what: str, value: Value, summary: str, **own: Any) -> dict[str, Any]:
        revision, lines = revisions[round_id, what], _description(value, what != EVENT_ENTRY)
        if value.standing and (rival := value.standing.rival):
            summary += f" (disputed: {value.text} or {rival.text or 'none'})"
            other = _description(value.rival, what != EVENT_ENTRY) if value.rival else _proof(rival.evidence)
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
            "description": "\n".join(printable(line) for line in lines if line),
            "categories": edition.tags,
        }

    for number, round_ in enumerate(schedule.rounds, 1):
        for field, value in round_.deadlines.items():
            shown = value.safest if field in DUE_DATES else value
            yield entry(
                round_.id or 0,
                field,
                value,
                f"{name}: {_TITLES[field]}" + f" (round {number})" * (number > 1),
                start=shown.instant or shown.day,
                last_day=shown.day,
                upcoming_until=value.day,
                is_due=field in DUE_DATES and not is_cancelled,
            )
    if start := schedule.event.get(Field.START):
        last_day = max(start.day, schedule.event.get(Field.END, start).day)
        place = schedule.facts.get(PLACE)
        yield entry(
            0,
            EVENT_ENTRY,
            start,
            name,
            start=start.day,
            last_day=last_day,
            upcoming_until=last_day,
            location=place and place.text,
        )


def estimate_entries(outlook: Outlook) -> Iterator[dict[str, Any]]:
    """One for each round, as long as its window. None is due, so none gets a reminder."""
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
    stated = " ".join(
        filter(None, (value.text, f"{value.time_of_day:%H:%M}" if value.time_of_day else "", value.zone))
    )
    missing = " or ".join(
        name for name, part in (("time", value.time_of_day), ("zone", value.zone)) if not part
    )
    when = f"{stated}; no {missing} is stated." if missing else f"{stated}."
    if value.earliest:
        when = f"{stated}. The exact time is unclear. It may be {clock.iso_instant(value.earliest)}."
    elif value.assumed:
        when += f" The {' and '.join(value.assumed)} {'are' if value.assumed[1:] else 'is'} assumed."
    elif value.assumptions:
        when += " The end of that day is assumed."
    return [when * is_deadline, *(line for proof in (value.evidence, *value.notes) for line in _proof(proof))]


def _proof(evidence: Evidence) -> list[str]:
    return [f'"{marked(evidence.quote, evidence.struck)}"', evidence.page]


class CalendarExporter(BaseItemExporter):
    """Of the entries above. `remind` lists how long before each deadline to raise an alarm, such as "7d"."""

    def __init__(
        self, file: BinaryIO, *, remind: Sequence[str] = (), title: str = "", **options: Any
    ) -> None:
        super().__init__(dont_fail=True, **options)
        self._file, self._calendar = file, Calendar()
        self._reminders = sorted(
            {clock.parse_span(text, "A reminder") for texts in remind for text in texts.split(",")}
        )
        self._calendar.add("prodid", "-//confcrawl//Conference deadlines//EN")
        self._calendar.add("version", "2.0")
        # The library escapes only the properties that it knows to be text.
        self._calendar.add("x-wr-calname", vText(printable(title) or "Conference deadlines"))
        self._is_empty = True

    def start_exporting(self) -> None:
        """The library writes only whole components, so the events go one by one into an empty calendar."""
        self._file.write(self._calendar.to_ical().removesuffix(_END))

    def export_item(self, item: Any) -> None:
        event = Event()
        for name in ("uid", "summary", "location", "status"):
            if item.get(name):
                event.add(name, printable(item[name]))
        for name in ("dtstamp", "last-modified"):
            event.add(name, item["revised_at"].astimezone(UTC).replace(microsecond=0))
        event.add("sequence", item["sequence"])
        event.add("dtstart", item["start"])
        # Some clients show an entry with no end as a whole day, and the end must be after the start.
        is_timed = isinstance(item["start"], datetime)
        event.add(
            "dtend",
            item["start"] + timedelta(minutes=1) if is_timed else item["last_day"] + timedelta(days=1),
        )
        event.add("description", item["description"])
        event.add("url", as_uri(item["url"]))
        event.add("transp", "TRANSPARENT")
        if item["categories"]:
            event.add("categories", list(item["categories"]))
        for span in self._reminders if item.get("is_due") else ():
            alarm = Alarm()
            alarm.add("action", "DISPLAY")
            alarm.add("description", printable(item["summary"]))
            alarm.add("trigger", -span)
            event.add_component(alarm)
        self._file.write(event.to_ical())
        self._is_empty = False

    def finish_exporting(self) -> None:
        self._file.write(_FILLER * self._is_empty + _END)
