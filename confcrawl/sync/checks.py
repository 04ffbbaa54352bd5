"""Reading an edited file back before it is written."""

from collections import Counter
from collections.abc import Sequence

from confcrawl.errors import InputError
from confcrawl.formats.directories.files import DirectoryFile, read_file
from confcrawl.formats.directories.splices import spliced
from confcrawl.model.listing import Listing
from confcrawl.model.schedule import FURTHER_STEPS, MAIN_TRACK, Value
from confcrawl.store.sources.offers import Offer
from confcrawl.sync.edit import FileEdit


def edited_text(file: DirectoryFile, edits: Sequence[FileEdit]) -> str:
    return spliced(file.text, (splice for edit in edits for splice in edit.splices))


def read_back(file: DirectoryFile, edits: Sequence[FileEdit]) -> DirectoryFile:
    return read_file(file.path, edited_text(file, edits).encode(file.encoding), file.dialect, file.encoding)


def unsound_edits(file: DirectoryFile, edits: Sequence[FileEdit]) -> list[FileEdit]:
    """Find the edits that fail `is_sound`, by bisection, since each trial parses the whole file."""
    if is_sound(file, edits):
        return []
    half = len(edits) // 2
    return (half and unsound_edits(file, edits[:half]) + unsound_edits(file, edits[half:])) or list(edits)


def is_sound(file: DirectoryFile, edits: Sequence[FileEdit]) -> bool:
    """Whether the edited file can be read, says what was meant, and has its other entries as they were."""
    try:
        after = read_back(file, edits).source
        if file.text.encode(file.encoding) != file.raw:
            return False
    except (InputError, UnicodeError):
        return False
    lines = {edit.line for edit in edits if file.dialect.rolls_over or not edit.is_new_entry}
    added = sum(edit.is_new_entry and not file.dialect.rolls_over for edit in edits)
    fresh = list(after.listings)
    for listing in (each for each in file.source.listings if each.line not in lines):
        if listing not in fresh:
            return False
        fresh.remove(listing)
    edited = [listing for listing in file.source.listings if listing.line in lines]
    removals = Counter(edit.line for edit in edits for offer in edit.offers if not offer.value)
    is_said = all(_says(fresh, edited, edit, removals[edit.line]) for edit in edits if not edit.is_new_entry)
    return is_said and len(after.listings) == len(file.entries) + added


def _says(after: Sequence[Listing], before: Sequence[Listing], edit: FileEdit, may_lose: int) -> bool:
    """Check that the edit reads back as intended, and does not change how its neighbours are read."""
    old = next(listing for listing in before if listing.line == edit.line)
    wanted = [offer for offer in edit.offers if offer.value and offer.slot.round_id]
    return any(
        all(any(offer.means(Offer(offer.slot, value)) for value in _values(new, offer)) for offer in wanted)
        and _strays(new) <= _strays(old)
        and len(new.schedule.rounds) >= len(old.schedule.rounds) + edit.is_new_round - may_lose
        for new in after
        if (new.acronym, new.year) == (old.acronym, old.year)
    )


def _values(listing: Listing, offer: Offer) -> list[Value]:
    others = (other.value for other in listing.schedule.others if other.step == offer.slot.field)
    return list(others if offer.slot.field in FURTHER_STEPS else listing.schedule.values())


def _strays(listing: Listing) -> int:
    """Count the rows that are neither a round's deadline nor one of its further steps."""
    return sum(each.track != MAIN_TRACK or each.step not in FURTHER_STEPS for each in listing.schedule.others)
