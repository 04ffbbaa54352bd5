"""The calendar and the Atom feed for a reader's filters."""

import heapq
from collections.abc import Sequence
from datetime import datetime, timedelta
from io import BytesIO
from operator import itemgetter

from confcrawl.formats.records.changes import change_record
from confcrawl.formats.records.exporters import write_records
from confcrawl.model.schedule import open_day
from confcrawl.reports import streams
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import history
from confcrawl.store.reading.filters import narrowed
from confcrawl.web.pages.filters import ReaderFilters
from confcrawl.web.pages.links import Links

NEWS_FOR = timedelta(days=30)

_MOST_ENTRIES = 500


def calendar(
    connection: Connection,
    choice: ReaderFilters,
    title: str,
    now: datetime,
    upcoming: bool,
    remind: Sequence[str] = (),
    estimates: bool = False,
    steps: Sequence[str] = (),
) -> bytes:
    output = BytesIO()
    filters = choice.filters(upcoming, steps, is_subscription=True)
    entries = streams.calendar_records(connection, filters, now, estimates=estimates)
    write_records(entries, "ics", output, remind=remind, title=_titled(title, choice))
    return output.getvalue()


def atom(
    connection: Connection,
    choice: ReaderFilters,
    title: str,
    links: Links,
    now: datetime,
    since: datetime,
    upcoming: bool = False,
    steps: Sequence[str] = (),
) -> bytes:
    output = BytesIO()
    filters = choice.filters(upcoming, steps, is_subscription=True)
    selection = narrowed(connection, filters, history.ChangeSelection(since=since), now)
    changes = reversed(history.latest(connection, selection, None, _MOST_ENTRIES))
    calls = history.new_calls(connection, selection, open_day(now))[-_MOST_ENTRIES:]
    entries = heapq.merge(calls, changes, key=itemgetter("seen_at"))
    is_of_a_page = links.is_static and choice.series
    options = {
        "title": _titled(title, choice),
        "link": links.absolute(links.edition(*choice.series) if is_of_a_page else links.listing(choice)),
        "url": links.absolute(links.atom(choice)),
        "quiet_since": now.replace(hour=0, minute=0, second=0, microsecond=0),
    }
    write_records(map(change_record, entries), "atom", output, (), **options)
    return output.getvalue()


def _titled(title: str, choice: ReaderFilters) -> str:
    return f"{title}: {choice.summary}" if choice.is_narrowed else title
