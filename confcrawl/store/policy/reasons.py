"""Why a crawl, an import or an undo leaves a value for review."""

from enum import StrEnum


class Reason(StrEnum):
    """Why a reading is held. The values are stored, and printed as they are."""

    UNSURE = "the reading is unsure"
    WITHDRAWN = "the site now says that it is to be announced"
    DROPPED = "the site says that it is no longer required"
    ROUND_GONE = "its round has left the site before its deadline"
    POSTPONED = "the site says that the event is postponed"
    LOCKED = "it differs from a person's value"
    IMPORTED = "it differs from the imported value"
    PAGE_FAILED = "the page that proved the stored value could not be read"
    ORDER = "it would put the dates in an impossible order"
    TOO_MANY = "the run had already rewritten too many dates"
    UNDONE = "its run was undone"
    REMOVED = "a person removed it"
    REPLACED = "a person replaced it as the edition was added"
    NEW_LINK = "the edition's own site is at this address"
    GUESSED_LINK = "the edition may have moved to this address, which was only guessed"
    SYSTEM = "the site and its submission system disagree"
    # These come from an import, and not from a site.
    DISPUTED = "another source lists this instead"
    WRONG_YEAR = "the imported date fits the others only in this year"
    MISORDERED = "the imported dates are in an impossible order"


FLAGS = (Reason.WRONG_YEAR, Reason.MISORDERED)
