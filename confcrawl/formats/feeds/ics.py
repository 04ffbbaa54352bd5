"""Writes calendar entries as iCalendar (RFC 5545).

The icalendar package is not used: it took ten seconds for a directory of 10,000 editions.
"""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any, BinaryIO

from scrapy.exporters import BaseItemExporter

from confcrawl import clock
from confcrawl.net.urls import as_uri
from confcrawl.text import printable

# A calendar must have a component (section 3.6). This one is not displayed.
_FILLER = (
    *("BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000"),
    *("TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE"),
)
_LONGEST_LINE = 75  # bytes
# A long line is folded between characters. Some clients also fail on a fold inside an escape.
_PIECE = re.compile(rb".{1,74}(?<!\\)(?![\x80-\xbf])|.{1,74}(?![\x80-\xbf])")


class CalendarExporter(BaseItemExporter):
    """`remind` lists how long before each deadline to raise an alarm, such as "7d"."""

    def __init__(
        self, file: BinaryIO, *, remind: Sequence[str] = (), title: str = "", **options: Any
    ) -> None:
        super().__init__(dont_fail=True, **options)
        self._file, self._title = file, printable(title) or "Conference deadlines"
        self._reminders = sorted(
            {clock.parse_span(text, "A reminder") for texts in remind for text in texts.split(",")}
        )
        self._is_empty = True

    def start_exporting(self) -> None:
        self._write(
            "BEGIN:VCALENDAR",
            "VERSION:2.0",
            "PRODID:-//confcrawl//Conference deadlines//EN",
            f"X-WR-CALNAME:{_escaped(self._title)}",
        )

    def export_item(self, item: Any) -> None:
        summary, start, revised = _escaped(printable(item["summary"])), item["start"], item["revised_at"]
        # Some clients show an entry with no end as a whole day, and the end must be after the start.
        end = start + timedelta(minutes=1) if isinstance(start, datetime) else item["last_day"] + timedelta(1)
        lines = [
            f"UID:{_escaped(printable(item['uid']))}",
            f"SUMMARY:{summary}",
            f"DTSTART{_when(start)}",
            f"DTEND{_when(end)}",
            f"DTSTAMP{_when(revised)}",
            f"LAST-MODIFIED{_when(revised)}",
            f"SEQUENCE:{item['sequence']}",
            f"DESCRIPTION:{_escaped(item['description'])}",
            f"URL:{_uri(item['url'])}",
            "TRANSP:TRANSPARENT",
        ]
        if item.get("location"):
            lines.append(f"LOCATION:{_escaped(printable(item['location']))}")
        if item["status"]:
            lines.append(f"STATUS:{item['status']}")
        if item["categories"]:
            lines.append(f"CATEGORIES:{','.join([_escaped(printable(tag)) for tag in item['categories']])}")
        for span in self._reminders if item.get("is_due") else ():
            trigger = f"TRIGGER:-{_duration(span)}"
            lines += ["BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{summary}", trigger, "END:VALARM"]
        self._write("BEGIN:VEVENT", *lines, "END:VEVENT")
        self._is_empty = False

    def finish_exporting(self) -> None:
        self._write(*(_FILLER if self._is_empty else ()), "END:VCALENDAR")

    def _write(self, *lines: str) -> None:
        folded = [
            line if len(line) <= _LONGEST_LINE else b"\r\n ".join(_PIECE.findall(line))
            for line in map(str.encode, lines)
        ]
        self._file.write(b"\r\n".join(folded) + b"\r\n")


_uri = lru_cache(maxsize=1)(as_uri)  # an edition's entries are consecutive


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,").replace("\n", "\\n")


@lru_cache(maxsize=4096)
def _when(moment: date) -> str:
    """Format a date or an instant, with the separator that follows the property's name."""
    if isinstance(moment, datetime):
        return f":{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    return f";VALUE=DATE:{moment:%Y%m%d}"


def _duration(span: timedelta) -> str:
    return f"PT{span // timedelta(hours=1)}H" if span.seconds else f"P{span.days}D"
