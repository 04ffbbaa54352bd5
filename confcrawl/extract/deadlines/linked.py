"""How far to trust a linked document. A site's pages are kept up to date; its PDF seldom is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.deadlines.retractions import to_be_announced
from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.linear_model import Weights, score
from confcrawl.extract.subject.site import Site
from confcrawl.model.schedule import DEADLINES


def note_documents(
    readings: Sequence[Reading], mentions: Sequence[EventDays], site: Site, weights: Weights
) -> None:
    """A document fills the pages' gaps, unless it has been seen to be out of date."""
    if not site.linked_documents:
        return
    on_pages = [r for r in readings if r.page not in site.linked_documents and not r.has("other_track")]
    standing: dict[str, set[date]] = defaultdict(set)
    replaced = {(reading.step, reading.day) for reading in on_pages if reading.has("replaced")}
    for reading in on_pages:
        if score(reading.features, weights) > 0:
            standing[reading.step].add(reading.day)
    withheld = to_be_announced(
        replace(site, pages=[p for p in site.pages if not p.layout.medium.is_document])
    )
    # A document with other days for the event is from before it was moved.
    moved = {
        m.page for m in mentions if m.has("page_says_otherwise") and m.has("period") and m.has("near_top")
    }
    moved -= {m.page for m in mentions if m.has("period") and not m.has("page_says_otherwise")}
    for url in site.linked_documents:
        own = [reading for reading in readings if reading.page == url]
        credible = [r for r in own if r.step in DEADLINES and score(r.features, weights) > 0]
        # Only a document that says "extended" can be the newer of the two.
        is_newer = any(
            r.has("extension") and r.day > max(standing[r.step], default=date.max) for r in credible
        )
        confirmed = {r.step for r in credible if r.day in standing[r.step]}
        is_outdated = not is_newer and any(standing[r.step] and r.step not in confirmed for r in credible)
        is_outdated |= url in moved or any(r.step in withheld and not standing[r.step] for r in credible)
        for reading in own:
            days = standing[reading.step]
            is_overruled = (
                bool(days) and reading.day not in days and not (is_newer and reading.day > max(days))
            )
            reading.note(
                in_document=True,
                page_says_otherwise=is_overruled or (reading.step, reading.day) in replaced,
                outdated_document=is_outdated,
            )


def note_event_in_documents(mentions: Sequence[EventDays], site: Site, weights: Weights) -> None:
    on_pages = {
        (mention.start, mention.end)
        for mention in mentions
        if mention.page not in site.linked_documents and mention.end and score(mention.features, weights) > 1
    }
    for mention in mentions:
        if mention.page in site.linked_documents:
            is_overruled = bool(on_pages) and (mention.start, mention.end) not in on_pages
            mention.note(in_document=True, page_says_otherwise=is_overruled)
