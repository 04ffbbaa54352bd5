"""What a site takes back: dates that it shows as replaced, and steps that it says are to be announced."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.linear_model import Verdict
from confcrawl.extract.subject.site import Site
from confcrawl.model.layout import Visibility
from confcrawl.model.schedule import DEADLINES, EVENT_DAYS, MAIN_TRACK, Evidence, Field

_FIELDS = {EVENT: EVENT_DAYS} | {name.value: (name,) for name in DEADLINES}


def replaced_days(
    verdicts: Iterable[Verdict[Any]], readings: Iterable[Reading]
) -> frozenset[tuple[str, date]]:
    days = {
        (str(reading.step), reading.day)
        for reading in readings
        if (reading.has("replaced") or reading.has("extended_elsewhere")) and not reading.has("other_track")
    }
    for option in (
        option for verdict in verdicts for options in verdict.decision.options for option in options
    ):
        if isinstance(option, EventDays) and option.has("replaced"):
            days |= {(Field.START.value, option.start), (Field.END.value, option.last)}
    return frozenset(days)


def to_be_announced(site: Site) -> dict[Field, Evidence]:
    found: dict[Field, Evidence] = {}
    for page in site.pages:
        for statement in page.statements:
            standing = [mark for mark in statement.dates if not mark.struck]
            context = site.contexts[statement]
            is_open = bool(standing) and not any(mark.first or mark.month for mark in standing)
            is_main = (context.track or context.page_track) in ("", MAIN_TRACK)
            if (
                is_open
                and is_main
                and not statement.is_prose
                and statement.visibility is not Visibility.HIDDEN
            ):
                for name in _FIELDS.get(statement.kind, ()):
                    found.setdefault(name, Evidence(statement.quote(standing[0]), page.layout.url, 0.0))
    return found
