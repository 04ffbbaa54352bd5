"""The whole directory, in one of the five formats."""

from collections.abc import Iterable
from datetime import date

from confcrawl.edition import Edition
from confcrawl.formats.directories import splices
from confcrawl.formats.directories.dialect import Dialect, Draft
from confcrawl.formats.directories.new_entries import rounds_for
from confcrawl.schedule import Schedule
from confcrawl.store.sources.entries import Entry


def export(
    dialect: Dialect, directory: Iterable[tuple[Edition, Schedule]], known: Iterable[Entry], today: date
) -> str:
    """An edition that came from this format gets its own id, ranks and the like back."""
    own = {entry.edition_id: entry.given for entry in known if entry.format == dialect.name}
    drafts = [
        Draft(edition, schedule, dialect.model_entry, own.get(edition.id)) for edition, schedule in directory
    ]
    composed = [
        (draft, dialect.compose(draft, rounds_for(dialect, draft.schedule, today))) for draft in drafts
    ]
    return splices.document(dialect.arrange(composed), dialect.model)
