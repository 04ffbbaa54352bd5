"""Brings the schema up to date, from the numbered files in migrations/."""

import re
from importlib.resources import files

from confcrawl.errors import ConfcrawlError
from confcrawl.store.db.queries import Connection, load_queries, one

_SQL = load_queries(__file__)
_SCRIPTS = {
    int(script.name.partition("_")[0]): script
    for script in files("confcrawl.store").joinpath("migrations").iterdir()
    if script.name.endswith(".sql")
}
LATEST = max(_SCRIPTS)


def own_objects() -> list[str]:
    """Name our tables and functions. The schema may hold others: it is the default of a role "confcrawl"."""
    texts = (script.read_text(encoding="utf-8") for script in _SCRIPTS.values())
    return [
        name for text in texts for name in re.findall(r"CREATE (?:TABLE|FUNCTION) confcrawl\.(\w+)", text)
    ]


def migrate(connection: Connection, up_to: int = LATEST) -> None:
    if version(connection) < up_to:
        connection.execute(_SQL["lock"])
        # Creating a schema takes a right that a role may lack, even with IF NOT EXISTS.
        if not one(connection.execute(_SQL["has_schema"])):
            connection.execute(_SQL["create_schema"])
        connection.execute(_SQL["create_ledger"])
        for number in range(version(connection) + 1, up_to + 1):
            connection.execute(_SCRIPTS[number].read_bytes())
            connection.execute(_SQL["record"], {"version": number})
    if (found := version(connection)) > LATEST:
        raise ConfcrawlError(
            f"The database has schema version {found}, but this confcrawl knows only up to {LATEST}. "
            "Upgrade confcrawl."
        )


def version(connection: Connection) -> int:
    return int(one(connection.execute(_SQL["version"]))) if one(connection.execute(_SQL["has_ledger"])) else 0
