"""Brings the schema up to date, from the numbered files in migrations/."""

from importlib.resources import files

from confcrawl.errors import ConfcrawlError
from confcrawl.store.queries import Connection, load_queries, one

_SQL = load_queries("migrate")


def migrate(connection: Connection) -> None:
    scripts = {
        int(script.name.partition("_")[0]): script
        for script in files(__package__).joinpath("migrations").iterdir()
        if script.name.endswith(".sql")
    }
    if _version(connection) < max(scripts):
        connection.execute(_SQL["lock"])
        # Creating a schema takes a right that a role may lack, even with IF NOT EXISTS.
        if not one(connection.execute(_SQL["has_schema"])):
            connection.execute(_SQL["create_schema"])
        connection.execute(_SQL["create_ledger"])
        for number in range(_version(connection) + 1, max(scripts) + 1):
            connection.execute(scripts[number].read_bytes())
            connection.execute(_SQL["record"], {"version": number})
    if (version := _version(connection)) > max(scripts):
        raise ConfcrawlError(
            f"The database has schema version {version}, but this confcrawl knows only up to "
            f"{max(scripts)}. Upgrade confcrawl."
        )


def _version(connection: Connection) -> int:
    return int(one(connection.execute(_SQL["version"]))) if one(connection.execute(_SQL["has_ledger"])) else 0
