"""Which editions a user has asked for: by name, tag, topic or words."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from msgspec.structs import astuple

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.model.schedule import open_day
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing, editions, history, search
from confcrawl.store.writing import descriptions


@dataclass(frozen=True)
class Filters:
    names: Sequence[str] = ()
    tags: Sequence[str] = ()  # an edition with any of them
    upcoming: bool = False
    topics: Sequence[str] = ()  # an edition with any of them, or with a topic under one
    text: str = ""  # to search for

    def resolve(self, connection: Connection) -> tuple[list[str] | None, list[str] | None]:
        """Return the edition ids and stored tags, each None for all. Raises InputError for unknown ones."""
        tags = self._stored_tags(connection) if self.tags else None
        ids = [e.id for e in editions.select(connection, self.names)] if self.names else None
        if self.topics:
            about = self._with_topics(connection)
            ids = about if ids is None else sorted({*ids} & {*about})
        if self.text.strip():
            ids = search.ranked(connection, search.Query.parse(self.text), clock.now().date(), ids, tags).ids
        return ids, tags

    def chosen(self, connection: Connection, now: datetime) -> tuple[list[str] | None, list[str] | None]:
        """Like `resolve`, but also applies `upcoming`."""
        ids, tags = self.resolve(connection)
        if self.upcoming:
            ahead = {*browsing.with_days_ahead(connection, open_day(now))}
            ids = [key for key in (ahead if ids is None else ids) if key in ahead]
        return ids, tags

    def _with_topics(self, connection: Connection) -> list[str]:
        """A valid topic with no editions is not an error, or a subscription to it would break."""
        wanted = [" ".join(topic.split()).casefold() for topic in self.topics]
        if ids := descriptions.with_subjects(connection, wanted):
            return ids
        from confcrawl.topics.catalogue import catalogue  # late: it takes a while to load

        known = {name.casefold(): name for topic in catalogue().topics for name in astuple(topic)}
        for name in wanted:
            if name not in known:
                having = sorted((each for each in known if name and name in each), key=len)
                close = having[:3] or difflib.get_close_matches(name[:100], known, n=1, cutoff=0.8)
                hint = f" Did you mean {' or '.join(repr(known[each]) for each in close)}?" * bool(close)
                raise InputError(f"There is no topic, subfield or field {name[:100]!r}.{hint}")
        return []

    def _stored_tags(self, connection: Connection) -> list[str]:
        wanted = {tag.strip().casefold() for tags in self.tags for tag in tags.split(",")}
        known = editions.known_tags(connection)
        if found := [tag for tag in known if tag.casefold() in wanted]:
            return found
        choices = ", ".join(sorted(set(map(str.casefold, known))))
        raise InputError(f"No edition has the tag {self.tags[0]!r}. The tags are: {choices or 'none'}.")


def narrowed(
    connection: Connection, filters: Filters, selection: history.ChangeSelection, now: datetime
) -> history.ChangeSelection:
    """Apply the filters to a selection of changes. Raises InputError for an unknown run or edition."""
    if selection.run is not None:
        runs.get(connection, selection.run)
    ids, tags = filters.resolve(connection)
    return replace(
        selection, editions=ids, tags=tags, upcoming_on=open_day(now) if filters.upcoming else None
    )
