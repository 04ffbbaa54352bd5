"""A digest of the changes in a window of time, in Markdown: their net effect, and a timeline."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from confcrawl.formats.records.changes import sides, status_news, subject
from confcrawl.formats.spool import Spool
from confcrawl.model.schedule import FACTS, STATUS, Field
from confcrawl.reports import markdown
from confcrawl.reports.net_changes import net_changes
from confcrawl.text import count

# a busy day has 3 times the average of the other days, and at least 3 changes
_BUSY_FACTOR, _BUSY_LEAST = 3, 3
_LONGEST_BAR = 30


def digest(
    entries: Iterable[Mapping[str, Any]], since: datetime | None, until: datetime, today: date
) -> Iterator[str]:
    """Yield the digest in pieces. `entries` come from the history, oldest first."""
    days: Counter[date] = Counter()
    by_edition: Spool[Mapping[str, Any]] = Spool()
    for entry in entries:
        days[entry["seen_at"].astimezone(UTC).date()] += 1
        by_edition.add(entry, key=entry["edition_id"])
    sections: Spool[str] = Spool()
    total = 0
    for _, own in groupby(by_edition, itemgetter("edition_id")):
        if records := sorted(net_changes(own), key=lambda record: _urgency(record, today)):
            sections.add(_section(records, today), key=_urgency(records[0], today))
            total += len(records)
    first, last = since.date() if since else min(days, default=until.date()), until.date()
    yield f"# Changed deadlines, {first} to {last}\n\n"
    if total:
        yield f"{count(total, 'change')} in {count(sections.count, 'conference')}.\n"
    else:
        yield "Nothing changed.\n"
    yield from sections
    if days:
        yield "\n## Timeline\n\n| Day | Changes | |\n|---|--:|---|\n"
        yield from _timeline(days, (last - first).days + 1)


def _day(record: Mapping[str, Any]) -> date | None:
    return None if record["field"] in FACTS else date.fromisoformat(record["new"] or record["old"])


def _urgency(record: Mapping[str, Any], today: date) -> tuple[int, int, str, int]:
    """What is due soonest first; then places; then what has passed, latest first."""
    day = today if record["field"] == STATUS else _day(record)
    step = list(Field).index(record["field"]) if record["field"] in tuple(Field) else len(Field)
    group = 1 if day is None else 0 if day >= today else 2
    return group, abs(((day or today) - today).days), record["id"], step


def _section(records: list[dict[str, Any]], today: date) -> str:
    title = markdown.text(f"{records[0]['acronym']} {records[0]['year']}")
    items = "".join(f"{line}\n" for record in records for line in _item(record, today))
    return f"\n## {markdown.link(title, records[0]['url'])}\n\n{items}"


def _item(record: Mapping[str, Any], today: date) -> list[str]:
    old, new = (side and markdown.text(side) for side in sides(record))
    move = f"{old} → **{new}**" if old and new else f"**{new}**" if new else f"was {old}"
    remarks = [f"in {record['steps']} steps"] * (record["steps"] > 1)
    if record["new"] and (day := _day(record)):
        left = (day - today).days
        remarks.append("passed" if left < 0 else f"{count(left, 'day')} left" if left else "today")
    title = subject(record).replace("_", "-").capitalize()
    status = markdown.text(status_news(record).capitalize())
    headline = f"**{status}**" if status else f"{title} {record['kind']}: {move}"
    lines = [f"- {headline}" + f" ({'; '.join(remarks)})" * bool(remarks)]
    if record["quote"]:
        lines.append(f"  {markdown.quotation(record['quote'], record['struck'], record['page'] or '')}")
    return lines


def _timeline(counts: Counter[date], length: int) -> Iterator[str]:
    total, most = counts.total(), max(counts.values())
    for day, number in sorted(counts.items()):
        usual = (total - number) / max(length - 1, 1)
        is_busy = length > 1 and number >= max(_BUSY_LEAST, _BUSY_FACTOR * usual)
        bar = "█" * max(1, round(number * min(1, _LONGEST_BAR / most)))
        yield f"| {day:%a} {day} | {number} | {bar}{' **unusually busy**' * is_busy} |\n"
