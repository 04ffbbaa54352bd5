"""Which editions a user has asked for. Each kind of filter narrows the others."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from msgspec.structs import astuple

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.lexicon.regions import region_named
from confcrawl.model.ranks import read_rank
from confcrawl.model.schedule import EVENT_DAYS, PLACE, Field, open_day
from confcrawl.model.steps import EVENT
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing, editions, history, places, search
from confcrawl.store.writing import descriptions


@dataclass(frozen=True)
class Filters:
    """Within one kind, an edition needs to match only one value."""

    names: Sequence[str] = ()
    tags: Sequence[str] = ()
    upcoming: bool = False
    topics: Sequence[str] = ()  # or a subfield or field
    text: str = ""  # to search for
    ranks: Sequence[str] = ()
    where: Sequence[str] = ()
    series: Sequence[str] = ()  # ids of editions, each standing for its whole series; these add to `names`
    steps: frozenset[str] = frozenset()  # which dates; empty for the usual ones
    is_subscription: bool = False  # it must go on working when one of its names has gone

    @property
    def narrows(self) -> bool:
        return any((self.names, self.tags, self.topics, self.text, self.ranks, self.where, self.series))

    def resolve(self, connection: Connection) -> tuple[list[str] | None, list[str] | None]:
        """Return the edition ids and stored tags, each None for all. Raises InputError for unknown ones."""
        tags = self._stored_tags(connection) if self.tags else None
        ids = self._named(connection) if self.names or self.series else None
        if self.topics:
            ids = both(ids, self._with_topics(connection))
        if self.ranks:
            ids = both(ids, editions.with_ranks(connection, list(map(_rank, _parts(self.ranks)))))
        if self.where:
            ids = both(ids, places.editions_in(connection, list(map(region_named, _parts(self.where)))))
        if self.text.strip():
            ids = search.ranked(connection, search.Query.parse(self.text), clock.now().date(), ids, tags).ids
        return ids, tags

    def chosen(self, connection: Connection, now: datetime) -> tuple[list[str] | None, list[str] | None]:
        """Like `resolve`, but also applies `upcoming`."""
        ids, tags = self.resolve(connection)
        if self.upcoming:
            ids = both(ids, browsing.with_days_ahead(connection, open_day(now), (*Field, *self.steps)))
        return ids, tags

    def ids(self, connection: Connection) -> set[str] | None:
        """Return the ids of the matching editions, or None if nothing narrows them."""
        return set(browsing.latest_first(connection, *self.resolve(connection))) if self.narrows else None

    def unknown_names(self, connection: Connection) -> list[str]:
        """Return the names that a subscription passes over, since no edition has ever had them."""
        return [name for name in self.names if editions.once_named(connection, name) is None]

    def _named(self, connection: Connection) -> list[str]:
        found = list(editions.in_series_of(connection, self.series).values())
        if self.is_subscription:
            found += [
                ids for name in self.names if (ids := editions.once_named(connection, name)) is not None
            ]
        # If no name at all is known, it is a typo and not a name that has gone.
        if self.names and not (self.is_subscription and found):
            found.append([edition.id for edition in editions.select(connection, self.names)])
        if not found:
            raise InputError(f"There is no edition {self.series[0][:100]!r}, and so no such series.")
        return list(dict.fromkeys(key for ids in found for key in ids))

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
        wanted = {tag.casefold() for tag in _parts(self.tags)}
        known = editions.known_tags(connection, self.is_subscription)
        if found := [tag for tag in known if tag.casefold() in wanted]:
            return found
        choices = ", ".join(sorted(set(map(str.casefold, known))))
        raise InputError(f"No edition has the tag {self.tags[0]!r}. The tags are: {choices or 'none'}.")


def both(ids: list[str] | None, others: list[str]) -> list[str]:
    """Narrow a list of ids, where None stands for all."""
    wanted = set(others)
    return others if ids is None else [key for key in ids if key in wanted]


def _parts(texts: Iterable[str]) -> list[str]:
    return [part.strip() for text in texts for part in text.split(",") if part.strip()]


def _rank(text: str) -> tuple[str, str]:
    if rank := read_rank(text):
        return rank
    raise InputError(f"{text[:40]!r} is no rank. Give a grade such as A*, or one in a ranking such as CCF-A.")


def narrowed(
    connection: Connection, filters: Filters, selection: history.ChangeSelection, now: datetime
) -> history.ChangeSelection:
    """Apply the filters to a selection of changes. Raises InputError for an unknown run or edition."""
    if selection.run is not None:
        runs.get(connection, selection.run)
    ids, tags = filters.resolve(connection)
    fields = [*filters.steps, *(*EVENT_DAYS, PLACE) * (EVENT in filters.steps)]
    return replace(
        selection,
        editions=ids,
        tags=tags,
        upcoming_on=open_day(now) if filters.upcoming else None,
        fields=list(map(str, fields)) or None,
    )
