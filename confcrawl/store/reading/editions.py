"""Choosing editions by the names that a user types."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from psycopg.types.json import Jsonb

from confcrawl.errors import InputError
from confcrawl.model.description import Topic
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.ranks import ANY_RANKING
from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.text import compact, printable

_SQL = load_queries(__file__)


def from_row(row: dict[str, Any]) -> Edition:
    tags, pages = tuple(row["tags"]), tuple(row["entry_pages"])
    about = tuple(Topic(**topic) for topic in row["topics"]), tuple(row["phrases"])
    heading = row["id"], row["acronym"], row["year"], row["url"]
    return Edition(*heading, tags, pages, row["series"], *about, row["ranks"])


def set_url(connection: Connection, edition_id: str, url: str) -> None:
    connection.execute(_SQL["set_url"], {"id": edition_id, "url": url})


def mark_seen(connection: Connection, edition_id: str, now: datetime) -> None:
    connection.execute(_SQL["mark_seen"], {"id": edition_id, "now": now})


def select(connection: Connection, names: Sequence[str]) -> list[Edition]:
    """The editions named by ACRONYM, ACRONYM:YEAR or id; all of them if none is named."""
    if not names:
        return [from_row(row) for row in connection.execute(_SQL["all"])]
    return list(dict.fromkeys(edition for name in names for edition in _named(connection, name.strip())))


def find(connection: Connection, edition_id: str) -> Edition | None:
    """The id of a merged edition finds the edition that it was merged into."""
    row = connection.execute(_SQL["by_id"], {"id": edition_id}).fetchone()
    return from_row(row) if row else None


def of_series(connection: Connection, series: str) -> list[str]:
    """Return the ids of the series' editions, latest first."""
    return in_series_of(connection, [series]).get(series, [])


def namesakes(connection: Connection, acronym: str, year: int) -> list[Edition]:
    rows = connection.execute(_SQL["by_alias"], {"alias": compact(acronym), "year": year})
    return list(map(from_row, rows))


def select_one(connection: Connection, name: str) -> Edition:
    found = _named(connection, name.strip())
    if found[1:]:
        raise InputError(
            f"{name!r} names more than one edition. Give one of: {', '.join(e.id for e in found)}."
        )
    return found[0]


def removed(connection: Connection) -> list[dict[str, Any]]:
    return connection.execute(_SQL["removed"]).fetchall()


def is_removed(connection: Connection, acronym: str, year: int | None) -> bool:
    """Whether a person has removed that edition, or a whole series of that name."""
    namesakes = (row for row in removed(connection) if compact(acronym) in row["aliases"])
    return any(year in (None, row["year"]) or row["removed"] == "series" for row in namesakes)


def known_tags(connection: Connection, with_removed: bool = False) -> list[str]:
    return [row["tag"] for row in connection.execute(_SQL["tags"], {"with_removed": with_removed})]


def with_ranks(connection: Connection, ranks: Sequence[tuple[str, str]]) -> list[str]:
    """Each is a ranking and a grade. An empty ranking stands for any."""
    wanted = [{ranking: grade} for named, grade in ranks for ranking in ([named] if named else ANY_RANKING)]
    return list(one(connection.execute(_SQL["with_ranks"], {"ranks": list(map(Jsonb, wanted))})))


def once_named(connection: Connection, name: str) -> list[str] | None:
    """Return the ids for a subscription's name, which may since have been removed or become ambiguous.

    None means that no edition ever had the name.
    """
    with suppress(InputError):
        return [edition.id for edition in _named(connection, name.strip())]
    acronym, _, year = name.strip().partition(":")
    rows = connection.execute(_SQL["ever_named"], {"id": printable(name.strip()), "alias": compact(acronym)})
    found = [row for row in rows if year in ("", str(row["year"]))]
    return [row["id"] for row in found if not row["retired"]] if found else None


def in_series_of(connection: Connection, edition_ids: Sequence[str]) -> dict[str, list[str]]:
    """Map each known id, even of a removed or merged edition, to its series' editions, latest first."""
    rows = connection.execute(_SQL["in_series_of"], {"ids": list(map(printable, edition_ids))})
    return {row["id"]: row["members"] for row in rows}


def gone_from_series(connection: Connection, series: Sequence[str]) -> dict[str, list[str]]:
    """Return the ids of the removed and merged editions of each of these series."""
    rows = connection.execute(_SQL["gone_from_series"], {"series": list(series)})
    return {row["series"]: row["ids"] for row in rows}


def of_run(connection: Connection, run: int, only_failed: bool) -> list[Edition]:
    rows = connection.execute(_SQL["of_run"], {"run": run})
    return [from_row(row) for row in rows if not only_failed or _needs_another_try(row["outcome"])]


def _needs_another_try(outcome: str | None) -> bool:
    return outcome is None or Outcome(outcome).is_incomplete


def _named(connection: Connection, name: str) -> list[Edition]:
    if not name.isprintable():
        raise InputError(f"There is no edition {name!r}.")
    if edition := find(connection, name):
        return [edition]
    acronym, colon, year = name.rpartition(":") if ":" in name else (name, "", "")
    if colon and not (len(year) == 4 and year.isdecimal()):
        raise InputError(f"{name!r} is not an edition's id, an ACRONYM or an ACRONYM:YEAR such as ABC:2027.")
    wanted = {"alias": compact(acronym), "year": int(year) if year else None}
    rows = connection.execute(_SQL["by_alias"], wanted).fetchall()
    # A series' own name comes before another's alias.
    own = {row["series"] for row in rows if compact(row["acronym"]) == wanted["alias"]}
    rows = [row for row in rows if row["series"] in own or not own]
    if len({row["series"] for row in rows}) > 1:
        choices = "".join(f"\n  {row['id']}  {row['url']}" for row in rows)
        raise InputError(
            f"{name!r} names more than one series. Give the id of the edition you mean:{choices}"
        )
    if not rows:
        raise InputError(
            f"There is no edition {name!r}. {_hint(connection, name, acronym, int(year) if year else None)}"
        )
    return [from_row(row) for row in rows]


def _hint(connection: Connection, name: str, acronym: str, year: int | None) -> str:
    if any(row["id"] == name for row in removed(connection)) or is_removed(connection, acronym, year):
        return f"It was removed; `confcrawl remove --undo {name}` brings it back."
    if rows := connection.execute(_SQL["by_alias"], {"alias": compact(acronym), "year": None}).fetchall():
        return f"Its known years are {', '.join(dict.fromkeys(str(row['year']) for row in rows))}."
    known = {compact(row["acronym"]): row["acronym"] for row in connection.execute(_SQL["acronyms"])}
    if close := difflib.get_close_matches(compact(acronym), known, n=1):
        return f"Did you mean {known[close[0]]}?"
    return "`confcrawl export` lists the editions, and `confcrawl import` adds them."
