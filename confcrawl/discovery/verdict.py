"""How far what a page says of itself bears out a guess."""

import re

from confcrawl.discovery.claims import SelfDescription
from confcrawl.discovery.finds import HoldReason
from confcrawl.model.names import is_one_subject, subject_words
from confcrawl.text import compact

_NO_CONFERENCE = 0.2
_TERSE = 150  # words; a longer page would say what it is about
_NAME_WORDS = 14


def doubt_about(claim: SelfDescription, year: int, series_name: str, is_trusted: bool) -> HoldReason | None:
    """None if it is not that edition at all. A trusted page is the series' own, or linked from it."""
    if claim.year != year or not claim.quote or claim.is_error_page or claim.is_a_guest:
        return None
    subject = subject_words(series_name)
    # A series may begin to call itself a workshop, but not a winter school.
    if (claim.side_events - {"workshop"} and subject) or (
        claim.is_a_list and not any(claim.schedule.values())
    ):
        return None
    if (
        subject
        and (own := subject_words(claim.name) or _spelt_out(claim))
        and not is_one_subject(subject, own)
    ):
        # A series does change its name, but hardly its address at the same time.
        return HoldReason.OTHER_NAME if is_trusted else None
    has_subject = bool(subject) and is_one_subject(subject, claim.words)
    is_off_topic = bool(subject) and not has_subject and claim.length > _TERSE
    may_be_another = claim.side_events or claim.has_other_acronym or claim.is_a_list
    if may_be_another or is_off_topic or (claim.likelihood < _NO_CONFERENCE and not has_subject):
        return HoldReason.UNCLEAR if is_trusted else None
    if claim.is_called_off:
        return HoldReason.CALLED_OFF
    return HoldReason.NONE if is_trusted else HoldReason.GUESSED


def _spelt_out(claim: SelfDescription) -> frozenset[str]:
    """A name without "Conference" in it is known by its initials, as Fast Software Encryption is."""
    for text in claim.top_texts:
        words = [word for word in re.findall(r"[^\W\d_]+", text) if word.istitle()]
        start = "".join(word[0] for word in words).lower().find(letters := compact(claim.acronym))
        if len(letters) > 2 and start >= 0 and len(text.split()) <= _NAME_WORDS:
            return subject_words(" ".join(words[start : start + len(letters)]))
    return frozenset()
