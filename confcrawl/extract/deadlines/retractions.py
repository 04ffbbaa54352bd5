"""What a site takes back: dates that it shows as replaced, and steps that it says are to be announced."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from confcrawl.extract.deadlines.options import CREDIBLE, Deadline
from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.subject.site import Site
from confcrawl.model.layout import Visibility
from confcrawl.model.schedule import DEADLINES, EVENT_DAYS, MAIN_TRACK, Evidence, Field

_FIELDS = {EVENT: EVENT_DAYS} | {name.value: (name,) for name in DEADLINES}


def replaced_days(deadlines: Iterable[Deadline], events: Iterable[EventDays]) -> frozenset[tuple[str, date]]:
    days = {
        (deadline.step, deadline.day)
        for deadline in deadlines
        if deadline.chance > CREDIBLE and deadline.is_superseded
    }
    for event in events:
        if event.has("replaced"):
            days |= {(Field.START.value, event.start), (Field.END.value, event.last)}
    return frozenset(days)


def outdated_documents(site: Site, mentions: Sequence[EventDays]) -> set[str]:
    """Those with a deadline that the pages have taken back, or from before the event was moved."""
    periods = [mention for mention in mentions if mention.has("period")]
    moved = {m.page for m in periods if m.has("page_says_otherwise") and m.has("near_top")}
    moved -= {m.page for m in periods if not m.has("page_says_otherwise")}
    documents = [page for page in site.pages if page.layout.url in site.linked_documents]
    pages = [page for page in site.pages if page not in documents]
    dated = {
        s.kind for page in pages for s in page.statements if any(m.first and not m.struck for m in s.dates)
    }
    withheld = to_be_announced(replace(site, pages=pages)).keys() - dated if documents else set()
    return moved | {page.layout.url for page in documents if any(s.kind in withheld for s in page.statements)}


def to_be_announced(site: Site) -> dict[Field, Evidence]:
    found: dict[Field, Evidence] = {}
    for page in site.pages:
        for statement in page.statements:
            standing = [mark for mark in statement.dates if not mark.struck]
            context = site.contexts[statement]
            is_open = bool(standing) and not any(mark.first or mark.month for mark in standing)
            is_main = (context.track or context.page_track) in ("", MAIN_TRACK)
            if (
                is_open
                and is_main
                and not statement.is_prose
                and statement.visibility is not Visibility.HIDDEN
            ):
                for name in _FIELDS.get(statement.kind, ()):
                    found.setdefault(name, Evidence(statement.quote(standing[0]), page.layout.url, 0.0))
    return found
