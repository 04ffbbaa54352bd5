"""The calendar and the Atom feed for a reader's filters."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from io import BytesIO

from confcrawl.formats.records.changes import change_record
from confcrawl.formats.records.exporters import write_records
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
) -> bytes:
    output = BytesIO()
    entries = streams.calendar_records(connection, choice.filters(upcoming), now, estimates=estimates)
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
) -> bytes:
    output = BytesIO()
    selection = narrowed(connection, choice.filters(upcoming), history.ChangeSelection(since=since), now)
    entries = history.latest(connection, selection, None, _MOST_ENTRIES)
    is_of_a_page = links.is_static and choice.conferences
    options = {
        "title": _titled(title, choice),
        "link": links.absolute(links.edition(*choice.conferences) if is_of_a_page else links.listing(choice)),
        "url": links.absolute(links.atom(choice)),
        "quiet_since": now.replace(hour=0, minute=0, second=0, microsecond=0),
    }
    write_records(map(change_record, reversed(entries)), "atom", output, (), **options)
    return output.getvalue()


def _titled(title: str, choice: ReaderFilters) -> str:
    return f"{title}: {choice.summary}" if choice.is_narrowed else title
