"""The event's days in a banner. OCR is unreliable, so nothing else is taken from it."""

from collections.abc import Iterator

from confcrawl.extract.event.mentions import EventDays, printed_days, printed_features
from confcrawl.extract.labels.phrases import Line
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.identity import other_names
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.geometry import share_a_column
from confcrawl.model.names import names_acronym, years_in
from confcrawl.model.schedule import LONGEST_QUOTE

_LINES_ABOVE = 6


def banner_mentions(banner: PairedPage, site: EditionPages) -> Iterator[EventDays]:
    subject, text = site.subject, " ".join(line.cluster.text for line in banner.lines)
    years = years_in(text, subject.acronym)
    if subject.year not in years:  # last year's banner may well still be up
        return
    if other_names(text, subject.acronym, site.vocabulary) and not names_acronym(text, subject.acronym):
        return  # the host's, or a sister conference's
    for statement in banner.statements:
        owner = statement.owner
        is_labelled = owner and owner.phrase.strength and owner.distance < 3
        if (is_labelled and statement.kind != EVENT) or _is_a_guests(statement.line, banner, site):
            continue
        for line, run in statement.runs:
            for mark in run.dates:
                # A single day after other digits may be the end of a misread period.
                is_whole = mark.last or not any(map(str.isdecimal, line.cluster.text[: mark.start][-6:]))
                if is_whole and (days := printed_days(mark, subject.year)):
                    features = printed_features(mark, *days, subject)
                    quote = line.cluster.printed[:LONGEST_QUOTE]
                    mention = EventDays(*days, quote, banner.layout.url, features)
                    mention.note(in_banner=True)
                    yield mention


def _is_a_guests(line: Line, banner: PairedPage, site: EditionPages) -> bool:
    """Whether the line is under words such as "Co-located symposium"."""
    box, reach = line.cluster.box, _LINES_ABOVE * line.cluster.size
    return any(
        site.vocabulary.hosted.found(other.cluster.terms)
        for other in banner.lines
        if 0 <= box.top - other.cluster.box.top <= reach and share_a_column(box, other.cluster.box)
    )
