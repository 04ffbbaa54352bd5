"""What a site takes back: dates that it shows as replaced, and steps that are to be announced or dropped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from confcrawl.extract.deadlines.meanings import is_dropped
from confcrawl.extract.deadlines.options import CREDIBLE, DeadlineOption
from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.labels.phrases import SENTENCE_END
from confcrawl.extract.labels.scores import EVENT, find_labels
from confcrawl.extract.lines.struck import struck_spans
from confcrawl.extract.pairing.statements import Statement
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.layout import Visibility
from confcrawl.model.schedule import DEADLINES, EVENT_DAYS, LONGEST_QUOTE, MAIN_TRACK, Evidence, Field
from confcrawl.text import terms

_SUBJECT_TERMS = 6
_FIELDS = {EVENT: EVENT_DAYS} | {name.value: (name,) for name in DEADLINES}


def replaced_days(
    deadlines: Iterable[DeadlineOption], events: Iterable[EventDays]
) -> frozenset[tuple[str, date]]:
    days = {
        (deadline.step, deadline.day)
        for deadline in deadlines
        if deadline.chance > CREDIBLE and deadline.is_superseded
    }
    for event in events:
        if event.has("replaced"):
            days |= {(Field.START.value, event.start), (Field.END.value, event.last)}
    return frozenset(days)


def outdated_documents(site: EditionPages, mentions: Sequence[EventDays]) -> set[str]:
    """Return the documents that have a deadline which the pages withdrew, or the event's old days."""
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


def to_be_announced(site: EditionPages) -> dict[Field, Evidence]:
    found: dict[Field, Evidence] = {}
    for page in site.pages:
        for statement in page.statements:
            standing = [mark for mark in statement.dates if not mark.struck]
            context = site.contexts[statement]
            is_open = bool(standing) and not any(mark.first or mark.month for mark in standing)
            is_main = (context.track or context.page_track) in ("", MAIN_TRACK)
            is_hidden = statement.visibility is Visibility.HIDDEN
            if is_open and is_main and not statement.is_prose and not is_hidden:
                for name in _FIELDS.get(statement.kind, ()):
                    quote = statement.quote(standing[0])
                    found.setdefault(name, _evidence(quote, statement, page.layout.url))
    return found


def dropped_steps(site: EditionPages) -> dict[Field, Evidence]:
    """The main track's steps that the site says it has done away with."""
    found: dict[Field, Evidence] = {}
    for page in (page for page in site.pages if site.page_tracks[page] in ("", MAIN_TRACK)):
        for line in page.lines:
            if not line.runs and site.vocabulary.dropped.scan(line.cluster.terms) and not page.hides(line):
                for sentence in SENTENCE_END.split(line.cluster.text):
                    if _drops_abstracts(sentence, site):
                        found[Field.ABSTRACT] = Evidence(
                            sentence.strip()[:LONGEST_QUOTE], page.layout.url, 0.0
                        )
        for statement in page.statements:
            if is_dropped(statement, site.vocabulary) and site.contexts[statement].track in ("", MAIN_TRACK):
                quote = " ".join(dict.fromkeys(line.cluster.printed for line in statement.lines))
                found[Field(statement.kind)] = _evidence(quote[:LONGEST_QUOTE], statement, page.layout.url)
    return found


def _drops_abstracts(sentence: str, site: EditionPages) -> bool:
    """True for "Abstract registration is no longer required", but not "Abstracts will be withdrawn"."""
    words, vocabulary = terms(sentence), site.vocabulary
    for start, end, _ in vocabulary.dropped.scan(words):
        subject = words[:start]
        labels = find_labels(subject, vocabulary)
        is_all_label = vocabulary.plain_words.issuperset(subject[-_SUBJECT_TERMS:])
        if end - start > 1 and is_all_label and [label.kind for label in labels] == [Field.ABSTRACT]:
            return not vocabulary.notices.unsure.found(words)
    return False


def _evidence(quote: str, statement: Statement, url: str) -> Evidence:
    return Evidence(quote, url, 0.0, struck_spans(quote, (line.cluster for line in statement.lines)))
