"""confcrawl from Python. This is the only module that programs may rely on; see docs/reference/python.md."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

from confcrawl import clock
from confcrawl.configuration import configured
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.formats.records.changes import change_record
from confcrawl.formats.spool import Spool
from confcrawl.net.urls import usable_url
from confcrawl.program import child_environment, command_line, extract_arguments
from confcrawl.reports import streams
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import history
from confcrawl.store.reading.filters import Filters
from confcrawl.text import printable

__all__ = ["ConfcrawlError", "InputError", "SiteError", "changes", "editions", "extract", "extract_html"]

_Record = dict[str, Any]
_Settings = Mapping[str, Any] | None


class SiteError(ConfcrawlError):
    """The site or the document could not be read."""


def extract(
    source: str | os.PathLike[str], *, acronym: str = "", year: int | None = None, settings: _Settings = None
) -> _Record:
    """The edition record of the site at a URL, or of a file. It needs no database.

    A `str` is always taken for a URL, so one from a stranger cannot open a file. Give a file as a `Path`.
    """
    if not isinstance(source, str):
        return _extract(str(Path(source).absolute()), acronym, year, settings)
    try:
        url = usable_url(source)
    except InputError as error:
        raise InputError(f"{error} Give a file as a Path.") from None
    return _extract(url, acronym, year, settings)


def extract_html(
    html: str | bytes, *, acronym: str = "", year: int | None = None, settings: _Settings = None
) -> _Record:
    """The same of one page's HTML. No link is followed, and the record's `url` and pages are empty."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        # The mark overrules any encoding that the text declares.
        path.write_bytes(html.encode("utf-8-sig", "replace") if isinstance(html, str) else html)
        try:
            record = extract(path, acronym=acronym, year=year, settings=settings)
        except ConfcrawlError as error:
            raise type(error)(str(error).replace(str(path), "The HTML")) from None
    for proof in (*record["evidence"].values(), *record["deadlines"]):
        proof["page"] = ""
    return record | {"url": "", "id": "" if record["id"] == str(path) else record["id"]}


def _extract(target: str, acronym: str, year: int | None, settings: _Settings) -> _Record:
    """In a process of its own, since Twisted's reactor can run only once, and only in the main thread."""
    configured(settings)
    overrides = [
        f"{name.upper()}={_as_text(value)}"
        for name, value in (settings or {}).items()
        if name.upper() != "DATABASE_URL"
    ]
    done = subprocess.run(
        command_line(extract_arguments(target, printable(acronym), year), overrides),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=child_environment(),
        check=False,
    )
    if not done.returncode:
        return dict(json.loads(done.stdout))
    message = done.stderr.strip().rpartition("\n")[2]
    if done.returncode == InputError.exit_status:
        raise InputError(message)
    raise SiteError(message) if done.stdout else ConfcrawlError(message)


def _as_text(value: object) -> str:
    """As `-s` takes it."""
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return json.dumps(value) if isinstance(value, dict) else str(value)


def editions(
    *names: str,
    tags: Sequence[str] = (),
    topics: Sequence[str] = (),
    ranks: Sequence[str] = (),
    where: Sequence[str] = (),
    upcoming: bool = False,
    settings: _Settings = None,
) -> Iterator[_Record]:
    """The directory's edition records. `names` are ids, or of the form ACRONYM or ACRONYM:YEAR."""
    filters = _filters(names, upcoming, tags, topics, ranks, where)
    return _read(settings, lambda connection: streams.edition_records(connection, filters, clock.now()))


def changes(
    *names: str,
    since: datetime | date | str | None = None,
    run: int | None = None,
    tags: Sequence[str] = (),
    topics: Sequence[str] = (),
    ranks: Sequence[str] = (),
    where: Sequence[str] = (),
    upcoming: bool = False,
    settings: _Settings = None,
) -> Iterator[_Record]:
    """Change records, the oldest first; by default all. `since` may be a time ago, such as "7d"."""
    filters = _filters(names, upcoming, tags, topics, ranks, where)
    selection = history.ChangeSelection(run, None if since is None else clock.parse_when(str(since), "since"))

    def records(connection: Connection) -> Iterator[_Record]:
        return map(change_record, streams.change_entries(connection, filters, selection, clock.now()))

    return _read(settings, records)


def _filters(names: Sequence[str], upcoming: bool, *lists: Sequence[str]) -> Filters:
    tags, topics, ranks, where = ([each] if isinstance(each, str) else list(each) for each in lists)
    return Filters(names, tags, upcoming, topics, ranks=ranks, where=where)


def _read(settings: _Settings, records: Callable[[Connection], Iterator[_Record]]) -> Iterator[_Record]:
    """Read at once, so that faults are raised by the call and a loop that stops early holds nothing open."""
    spool: Spool[_Record] = Spool()
    with (
        Database.from_settings(configured(settings)) as database,
        database.transaction(at_one_moment=True) as connection,
    ):
        for record in records(connection):
            spool.add(record)
    return iter(spool)
