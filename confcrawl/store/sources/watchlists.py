"""Importing tables whose rows only name a series, beside the other sources."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.model.listing import TABLE, NamedSeries, Remark, Source
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.sources.imports import ImportReport, import_sources
from confcrawl.store.sources.labels import Watch
from confcrawl.store.sources.naming import SeriesNames, UnknownSeriesError
from confcrawl.store.sources.register import Register
from confcrawl.text import compact

_SQL = load_queries(__file__)


def import_with_names(
    connection: Connection, sources: Sequence[Source], now: datetime, vanished: Collection[str] = ()
) -> list[ImportReport]:
    """Like `import_sources`. Sources with names come last, since they may name what the others list."""
    watching = {row["location"] for row in connection.execute(_SQL["locations"])}
    sheets = [each for each in sources if each.named or (each.format == TABLE and each.location in watching)]
    others = [each for each in sources if not any(each is sheet for sheet in sheets)]
    found = import_sources(connection, others, now, vanished) if others else []
    reports = {source.location: report for source, report in zip(others, found, strict=True)}
    for sheet in sheets:
        reports[sheet.location] = _import_sheet(connection, sheet, now)
    return [reports[source.location] for source in sources]


def _import_sheet(connection: Connection, sheet: Source, now: datetime) -> ImportReport:
    before = {row["name"]: Watch(**row) for row in connection.execute(_SQL["watches"], vars(sheet))}
    listings, notes = list(sheet.listings), []
    finder = _Finder(Register(connection, now), before)
    for row in (
        row for row in sheet.named if row.schedule.rounds or row.schedule.event or row.schedule.others
    ):
        try:
            edition = finder.edition_of(row)
        except UnknownSeriesError:
            continue  # it is reported below, unless a row of this sheet adds its series
        if edition:
            listings.append(row.as_listing(edition["acronym"], edition["year"], edition["url"]))
        else:
            why = (
                f"{row.name} has no known {row.year} edition; give its link" if row.year else "it has no year"
            )
            notes.append(Remark(row.line, f"its dates are left out: {why}"))
    (report,) = import_sources(connection, [replace(sheet, listings=listings)], now)
    report.notes += notes

    register = Register(connection, now)
    finder, watches = _Finder(register, before), dict[str, Watch]()
    for row in sheet.named:
        try:
            latest = finder.latest_of(row)
        except UnknownSeriesError as problem:
            report.refused.append(Remark(row.line, str(problem)))
            continue
        key = compact(row.typed)
        same = watches.get(key) or Watch(key, latest["id"], [], {})
        watches[key] = same._replace(tags=sorted({*same.tags, *row.tags}), ranks=same.ranks | dict(row.ranks))
        report.followed[row.line] = latest["id"]
        if compact(latest["acronym"]) != compact(row.name) and key not in before:
            report.notes.append(Remark(row.line, f"{row.name!r} is taken to be {latest['acronym']}"))
    rows = [watch._asdict() | {"location": sheet.location} for watch in watches.values()]
    connection.execute(_SQL["forget"], vars(sheet))
    connection.execute(_SQL["save"], {"rows": Jsonb(rows)})
    register.flush()
    return report


class _Finder:
    def __init__(self, register: Register, known: Mapping[str, Watch]) -> None:
        self._editions, self._known = register.editions, known
        self._names = SeriesNames(register.editions.values(), register.entries)

    def latest_of(self, row: NamedSeries) -> Mapping[str, Any]:
        """A name keeps its series, even once a namesake has been imported."""
        if known := self._known.get(compact(row.typed)):
            edition = self._editions[known.edition_id]
            return self._editions[edition["merged_into"] or edition["id"]]
        return self._names.find(row.typed if row.typed in self._editions else row.name, row.url)

    def edition_of(self, row: NamedSeries) -> Mapping[str, Any] | None:
        series = self.latest_of(row)["series"]
        own = (each for each in self._editions.values() if each["series"] == series and not each["retired"])
        return next((each for each in own if each["year"] == row.year), None)
