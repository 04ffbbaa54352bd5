"""Every date that may be the event's days, with the evidence where it stands."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from confcrawl.extract.dates.reader import DateMark, read_dates
from confcrawl.extract.event.structured import structured_events
from confcrawl.extract.labels.phrases import DateGroup, Line
from confcrawl.extract.labels.scores import EVENT, EVENT_END, EVENT_START, STRONG
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.identity import Subject, other_names
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.site import EditionPages
from confcrawl.extract.subject.words import OTHER_NAME, in_section, masked, word_features
from confcrawl.lexicon.vocabulary import Joint
from confcrawl.model.layout import Visibility
from confcrawl.model.names import edition_years, names_acronym, years_in
from confcrawl.model.schedule import LONGEST_QUOTE, MAIN_TRACK
from confcrawl.text import exact_terms, terms

FIRST_SCREEN = 900  # pixels

_DAY_BEFORE = re.compile(r"(?<![\w:./-])(\d\d?) ?(?:[^\s\d:,.)|]{1,4} ?){1,3}$")
_EVENT_KINDS = (EVENT, EVENT_START, EVENT_END)
_JUST_BEFORE = 60  # characters
_LABEL_WORDS = 8
_LONGEST_EVENT = 9  # days
_LARGE = 1.2  # times the size of the body text


@dataclass(eq=False)
class EventDays:
    start: date
    end: date | None  # None where the site says only when it begins
    quote: str
    page: str
    features: Features
    line: Line | None = None
    statement: Statement | None = None
    mark: DateMark | None = None

    @property
    def answers(self) -> Mapping[str, str]:
        return {"start": str(self.start)} | ({"end": str(self.end)} if self.end else {})

    @property
    def last(self) -> date:
        return self.end or self.start

    def names_the_event(self, chosen: "EventDays") -> bool:
        """Whether it gives the chosen days or a host's, and not just one day of the programme."""
        is_one_of_many = self.start == self.end and chosen.start != chosen.last
        overlaps = self.start <= chosen.last and chosen.start <= self.last
        return overlaps and not (is_one_of_many or self.has("programme_days") or self.has("other_label"))

    def note(self, **features: float) -> None:
        self.features |= named("event", **features)

    def has(self, feature: str) -> bool:
        return f"event.{feature}" in self.features


def length_features(start: date, end: date, subject: Subject) -> Features:
    days = (end - start).days + 1
    return named(
        "event",
        period=1 < days <= _LONGEST_EVENT,
        long_period=days > _LONGEST_EVENT,
        workshop_of_one_day=subject.is_workshop and days == 1,
        workshop_of_many_days=subject.is_workshop and days > 2,
        other_year=subject.year is not None and start.year != subject.year,
    )


def event_mentions(page: PairedPage, is_entry: bool, site: EditionPages) -> Iterator[EventDays]:
    yield from _in_metadata(page, is_entry, site)
    for statement in page.statements:
        for line, run in statement.runs:
            for mark in run.dates:
                if not (days := printed_days(mark, site.subject.year)):
                    continue
                features = printed_features(mark, *days, site.subject)
                if statement.kind in _EVENT_KINDS:
                    quote = statement.quote(mark)
                else:
                    quote = line.cluster.printed[run.before.start : run.after.end]
                quote = quote.strip(" ,;|:")[:LONGEST_QUOTE]
                mention = EventDays(*days, quote, page.layout.url, features, line, statement, mark)
                _note_wording(mention, statement, line, run, page, site)
                mention.note(
                    either_day=_is_rest_of_a_period(mark, line.cluster.text) or _has_alternative(run, site),
                    entry_page=is_entry,
                    near_top=line.cluster.box.top < FIRST_SCREEN and not mention.has("news"),
                    large_type=line.cluster.size >= _LARGE * page.body_size,
                    replaced=mark.struck and not all(other.struck for other in statement.dates),
                )
                yield mention


def _is_rest_of_a_period(mark: DateMark, text: str) -> bool:
    """Whether it ends a period with an unknown separator, as "26 June" does in "23 ⇒ 26 June"."""
    before = _DAY_BEFORE.search(text, max(mark.start - 15, 0), mark.start)
    return bool(
        before and mark.first and not mark.last and 0 < mark.first.day - int(before[1]) < _LONGEST_EVENT
    )


def _has_alternative(run: DateGroup, site: EditionPages) -> bool:
    """As in "March 14 or 18"."""
    words = run.after.terms[:2]
    return site.vocabulary.joints.found(words[:1]) == [Joint.EITHER] and "".join(words[1:]).isdecimal()


def _in_metadata(page: PairedPage, is_entry: bool, site: EditionPages) -> Iterator[EventDays]:
    subject, layout = site.subject, page.layout
    banners = [note.text for note in layout.notes if note.attribute == "alt" and note.start < 60]
    for text in (layout.title, layout.description, *banners[:5]):
        cluster = cluster_of_text(text)
        for mark in read_dates(cluster, site.vocabulary, subject.year) if cluster else ():
            if (days := printed_days(mark, subject.year)) and (
                (is_entry and not layout.medium.is_document) or mark.last
            ):
                features = printed_features(mark, *days, subject)
                mention = EventDays(*days, text[:LONGEST_QUOTE], layout.url, features)
                mention.note(in_title=text is layout.title, in_description=text is not layout.title)
                yield mention
    for event in structured_events(layout):
        features = length_features(event.start, event.end or event.start, subject)
        is_own = names_acronym(event.name, subject.acronym) or (is_entry and len(layout.json_ld) < 4)
        if is_own and event.start <= (event.end or event.start):
            quote = f"{event.name}: startDate {event.start}" + f", endDate {event.end}" * bool(event.end)
            mention = EventDays(event.start, event.end, quote, layout.url, features)
            mention.note(
                candidate=True, in_json_ld=True, this_conference=names_acronym(event.name, subject.acronym)
            )
            yield mention


def printed_days(mark: DateMark, year: int | None) -> tuple[date, date] | None:
    first, last = mark.first, mark.last or mark.first
    if not first or not last or not (year := first.year or year):
        return None
    start, end = first.in_year(year), last.in_year(last.year or year + (last.month < first.month))
    return (start, end) if start and end else None


def printed_features(mark: DateMark, start: date, end: date, subject: Subject) -> Features:
    return length_features(start, end, subject) | named(
        "event",
        candidate=True,
        no_year=not (mark.first and mark.first.year),
        wrong_weekday=bool(mark.first and mark.first.weekday not in (None, start.isoweekday())),
        unclear_order=mark.other_order is not None,
        either_day=mark.either,
        struck=mark.struck,
    )


def _note_wording(
    mention: EventDays, statement: Statement, line: Line, run: DateGroup, page: PairedPage, site: EditionPages
) -> None:
    context, vocabulary, acronym = site.contexts[statement], site.vocabulary, site.subject.acronym
    owner, label = statement.owner, statement.label
    is_event = statement.kind in _EVENT_KINDS
    is_close = bool(owner and owner.distance < 3 and owner.phrase.distance < 8)
    is_other = bool(label and not is_event and (is_close or statement.label_source))
    label_terms = owner.phrase.terms if owner and is_event else ()
    is_aside = bool(vocabulary.other_matters.found([*run.before.terms, *label_terms]))
    is_strong = bool(label and label.score >= STRONG)
    is_weak_claim = bool(owner and owner.line is not line and owner.line.is_link) or not is_strong

    is_period = mention.end != mention.start
    # A period at the top of a page is not labelled by whatever follows it.
    is_first = is_period and statement is page.statements[0]
    is_weak_claim |= is_first and not (owner and (owner.line is line or owner.is_in_its_row))

    above = [other.cluster.text for other in page.lines[max(line.index - 3, 0) : line.index]]
    nearby = [run.before.text, run.after.text, *(text for text in above if len(text) < 200)]
    # The event that was named last before the date is the one whose days these are.
    # The year in "BIG 2027, 5 May" may have been read as part of the date.
    lead = (
        line.cluster.text[run.before.start : run.start + 4][-120:]
        if not run.before.is_filler
        else " ".join(above[-1:])[-120:]
    )
    if own := vocabulary.hosted.scan(terms(lead)):
        guest = " ".join(terms(lead)[own[-1][1] :])
        lead = guest if names_acronym(guest, acronym) else lead
    is_hosted = bool(vocabulary.hosted.found(terms(lead)))
    others = other_names(lead, acronym, vocabulary) if acronym else []
    is_foreign = bool(others) and not names_acronym(lead[-_JUST_BEFORE:], acronym)
    if others and (mention.last - mention.start).days > 1:  # "ABC will be held with BIG 2027 (21-26 June)"
        before, _, after = lead.rpartition(others[-1])
        just_before = before[-len(acronym) - 9 :]
        is_foreign |= not names_acronym(after, acronym) and not names_acronym(just_before, acronym)
    is_foreign = is_foreign or (context.under_other_edition and not names_acronym(lead, acronym))
    names_main_event = MAIN_TRACK in vocabulary.event_kinds.found(exact_terms(statement.own_text))
    words = masked(owner.phrase.text, acronym, vocabulary)[-_LABEL_WORDS:] if owner and is_close else ()
    mention.features |= in_section("event", word_features("label", [words]))
    is_itself = bool(vocabulary.self_descriptions.found(exact_terms(statement.own_text)))
    years = edition_years(lead, acronym) or years_in(run.before.text[-30:] * mention.has("no_year"))
    mention.note(
        event_label=is_event,
        strong_label=is_event and is_strong,
        other_label=is_other and not is_weak_claim,
        about_something_else=is_aside and (is_weak_claim or not is_other),
        weak_other_label=is_other and is_weak_claim,
        this_conference=any(names_acronym(text, acronym) for text in nearby),
        under_this_conference=context.conference > 0,
        under_other_conference=context.conference < 0
        and is_event
        and not (context.names_own_kind and not is_period),
        period_of_other_event=is_period and (is_hosted or is_foreign),
        days_of_the_host=is_period and (is_hosted or is_foreign) and site.subject.is_workshop,
        period_after_a_name=is_period and not is_foreign and words[-1:] == (OTHER_NAME,),
        too_long_for_a_guest=site.is_a_guest and (mention.last - mention.start).days > 2,
        other_track=is_other_track(context.own_track) and not (names_main_event or is_itself),
        place_beside=any(site.names_country(text) for text in _around(page, line)),
        news=context.under_news_heading and run.start < 3,
        says_due=not is_period and bool(vocabulary.due.ending(run.before.terms)),
        other_year=bool(years) and site.subject.year not in (None, *years),
        among_other_events=bool(vocabulary.other_events.found(terms(statement.section))),
        hidden=statement.visibility is Visibility.HIDDEN,
    )


def _around(page: PairedPage, line: Line) -> list[str]:
    lines = page.lines[max(line.index - 1, 0) : line.index + 2]
    return [other.cluster.text[:400] for other in lines if other is line or other.cluster.length < 15]
