"""The whole directory, in one of the five formats."""

from collections.abc import Iterable, Iterator
from datetime import date

from confcrawl.formats.directories import splices
from confcrawl.formats.directories.dialect import Dialect, Draft, rounds_for
from confcrawl.model.edition import Edition
from confcrawl.model.listing import Listing
from confcrawl.model.schedule import Schedule


def export(
    dialect: Dialect, directory: Iterable[tuple[Edition, Schedule, Listing | None]], today: date
) -> Iterator[str]:
    """Yield the file's text in pieces. An edition from this format keeps its id, ranks and other extras."""
    drafts = (Draft(edition, schedule, dialect.model_entry, own) for edition, schedule, own in directory)
    composed = (
        (draft, dialect.compose(draft, rounds_for(dialect, draft.schedule, today))) for draft in drafts
    )
    return splices.document(dialect.arrange(composed), dialect.model)
