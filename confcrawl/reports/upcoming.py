"""What is still to come, as records and as a table."""

from datetime import datetime
from typing import Any

from confcrawl.formats.records.editions import timing
from confcrawl.model.names import titled
from confcrawl.model.schedule import PLACE, Origin
from confcrawl.model.steps import EVENT
from confcrawl.reports import wording
from confcrawl.store.reading.upcoming import Upcoming

UPCOMING_COLUMNS = (
    *("id", "acronym", "year", "step", "round", "date", "time", "timezone", "instant", "days_left"),
    *("other_date", "source", "place", "url", "quote", "page"),
)
UPCOMING_HEADER = ("left", "conference", "step", "date", "time", "remarks")


def upcoming_record(each: Upcoming, now: datetime) -> dict[str, Any]:
    edition, deadline, value = each.edition, each.deadline, each.value
    stored, place = deadline.value, each.schedule.facts.get(PLACE)
    return {
        "id": edition.id,
        "acronym": edition.acronym,
        "year": edition.year,
        "step": deadline.step,
        "round": deadline.round,
        "date": value.text,
        **timing(value),
        "days_left": max(each.left(now).days, 0),
        "other_date": each.other.text if each.other else None,
        "source": stored.standing.origin.value if stored.standing else None,
        "place": place.text if place else None,
        "url": edition.url,
        "quote": value.evidence.quote,
        "page": value.evidence.page or None,
        "struck": list(map(list, value.evidence.struck)),
    }


def upcoming_row(each: Upcoming, now: datetime) -> tuple[str, ...]:
    record = upcoming_record(each, now)
    remarks = [
        f"disputed: or {each.other.beside(each.value)}" if each.other else "",
        each.schedule.status,
        record["step"] == EVENT and record["place"],
        record["source"] == Origin.IMPORT and "not confirmed by its site",
    ]
    return (
        time_left(each, now).removesuffix(" left"),
        titled(record["acronym"], record["year"]),
        wording.subject({"field": record["step"], "round": record["round"]}),
        f"{each.value.day:%a} {record['date']}",
        wording.stated_time(each.value) if each.value.zone or each.value.time_of_day else "",
        "; ".join(filter(None, remarks)),
    )


def time_left(each: Upcoming, now: datetime) -> str:
    left = each.left(now)
    if each.may_be_closed:
        return "may be closed"
    if each.closes:
        return f"{wording.time_left(left)} left" if each.closes > now else "may be closed"
    return (
        f"{wording.days_left(left.days)} left" if left.days > 0 else "may be closed" if left.days else "today"
    )
