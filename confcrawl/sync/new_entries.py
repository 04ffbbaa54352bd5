"""Adding a new edition of a series that a directory already lists, in the style of its last entry."""

from confcrawl.formats.directories import splices
from confcrawl.formats.directories.dialect import Dialect, Draft, rounds_for
from confcrawl.formats.directories.entry import FileEntry
from confcrawl.formats.directories.files import DirectoryFile
from confcrawl.formats.directories.splices import Splice
from confcrawl.model.schedule import PLACE, Field
from confcrawl.sync.edit import FileEdit, StoredEdition, assumptions, comments_of

_ROLLED_OVER = ("year", "link", "deadline", "date", "place")


def why_not_yet(dialect: Dialect, last: FileEntry, stored: StoredEdition) -> str | None:
    if dialect.rolls_over:
        if any(round_.due >= stored.today for round_ in last.listing.schedule.rounds):
            return (
                f"{last.listing.year} still has a deadline open, and this format keeps one entry for a series"
            )
        if not any(Field.PAPER in round_.deadlines for round_ in stored.schedule.rounds):
            return "it has no paper deadline yet"
    if dialect.needs_days and Field.END not in stored.schedule.event:
        return "its days are not known yet, and this format needs them"
    if dialect.needs_place and PLACE not in stored.schedule.facts:
        return "its place is not known yet, and this format needs it"
    return None


def new_entry(file: DirectoryFile, last: FileEntry, into: DirectoryFile, stored: StoredEdition) -> FileEdit:
    """`last` is the series' latest entry, in `file`. `into` is another file if `file` is an archive."""
    dialect, edition = file.dialect, stored.edition
    draft = Draft(edition, stored.schedule, last.node, last.listing)
    data = dialect.compose(draft, rounds_for(dialect, stored.schedule, stored.today))
    cautions = assumptions(draft.assumed)
    if dialect.rolls_over:
        new = [splice for key in _ROLLED_OVER for splice in _roll(file, last, key, data[key])]
        cautions += [
            f"A comment is carried over from {last.listing.year}: {c}"
            for c in comments_of(file.text, last.node)
        ]
    else:
        siblings = last.siblings if into is file else into.entries[0].siblings
        new = [splices.add_item(into.text, siblings, _position(file, last), data, last.node)]
    headline = stored.schedule.headline(stored.today)
    shown = (value for name, value in headline.items() if name in (*dialect.steps, Field.START))
    proofs = [*dict.fromkeys(value.evidence for value in shown)]
    old = str(last.listing.year) * dialect.rolls_over
    return FileEdit(
        edition, last.node.line, "new edition", old, str(edition.year), new, [], proofs, cautions, True
    )


def _position(file: DirectoryFile, last: FileEntry) -> int:
    if file.dialect.is_newest_first:
        return 0
    own = [each for each in file.entries if each.listing.series == last.listing.series]
    is_descending = own[0] is last and bool(own[1:])
    return (last.siblings.items or []).index(last.node) + (not is_descending)


def _roll(file: DirectoryFile, last: FileEntry, key: str, value: object) -> list[Splice]:
    if (node := last.node.get(key)) is None:
        return [splices.add_pair(file.text, last.node, key, value, file.dialect.model.get(key))]
    if isinstance(value, list):
        return [] if node.data() == value else [splices.replace_list(file.text, node, value)]
    return [] if node.text == str(value) else [splices.replace_scalar(file.text, node, value)]
