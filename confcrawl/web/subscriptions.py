"""The calendar and the Atom feed of a reader's choice."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from io import BytesIO

from confcrawl.formats import feeds
from confcrawl.formats.changes import change_record
from confcrawl.formats.exporters import write_records
from confcrawl.store import history
from confcrawl.store.queries import Connection
from confcrawl.web.choice import Choice
from confcrawl.web.links import Links

NEWS_FOR = timedelta(days=30)

_MOST_ENTRIES = 500


def calendar(
    connection: Connection,
    choice: Choice,
    title: str,
    now: datetime,
    upcoming: bool,
    remind: Sequence[str] = (),
    estimates: bool = False,
) -> bytes:
    output = BytesIO()
    entries = feeds.calendar_records(connection, choice.filters(upcoming), now, estimates=estimates)
    write_records(entries, "ics", output, remind=remind, title=_titled(title, choice))
    return output.getvalue()


def atom(
    connection: Connection,
    choice: Choice,
    title: str,
    links: Links,
    now: datetime,
    since: datetime,
    upcoming: bool = False,
) -> bytes:
    output = BytesIO()
    selection = feeds.narrowed(connection, choice.filters(upcoming), history.Selection(since=since), now)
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


def _titled(title: str, choice: Choice) -> str:
    return f"{title}: {choice.summary}" if choice.is_narrowed else title
