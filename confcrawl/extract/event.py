"""Step 5c: the event's days (Mattes 2011, section 3.9).

They seldom have a label. The 2011 rule, the commonest period, is here one feature among others.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median_low

from confcrawl.extract.clusters import cluster_of_text
from confcrawl.extract.context import Context
from confcrawl.extract.date_reader import DateMark, read_dates
from confcrawl.extract.identity import Subject, body_size, other_names
from confcrawl.extract.model import Decision, Features, Weights, named, score
from confcrawl.extract.pairing import PairedPage, Statement
from confcrawl.extract.site import Site
from confcrawl.layout import Visibility
from confcrawl.names import names_acronym
from confcrawl.schedule import DEADLINES
from confcrawl.text import exact_terms, terms
from confcrawl.vocabulary import ANY_TRACK, MAIN_TRACK, Vocabulary

_LONGEST_EVENT = 9  # days
_TOP = 900  # pixels: the first screen
_MOST_OPTIONS = 6


@dataclass(eq=False)
class EventDays:
    start: date
    end: date
    quote: str
    page: str
    features: Features


def event_decision(site: Site, weights: Weights) -> Decision[EventDays]:
    mentions = [days for n, page in enumerate(site.pages) for days in _mentions(page, n == 0, site)]
    by_days: dict[tuple[date, date], list[EventDays]] = defaultdict(list)
    for mention in mentions:
        by_days[mention.start, mention.end].append(mention)
    deadlines = _printed_deadlines(site)
    options = []
    for (start, end), same in by_days.items():
        best = max(same, key=lambda mention: score(mention.features, weights))
        credible = [mention for mention in same if score(mention.features, weights) > -2]
        best.features |= named(
            "event",
            in_title=any("event.in_title" in mention.features for mention in same),
            repeated=min(len(credible) - 1, 3) / 3 if credible else 0,
            same_day_as_deadline=start == end and start in deadlines,
            before_deadlines=bool(deadlines) and end < median_low(deadlines),
        )
        options.append(best)
    _weigh_single_days(options, site.subject, weights)
    options.sort(key=lambda option: -score(option.features, weights))
    return Decision([options[:_MOST_OPTIONS]])


def _weigh_single_days(options: Sequence[EventDays], subject: Subject, weights: Weights) -> None:
    """A day within the event's period is part of its programme, unless this is a workshop at a conference."""
    periods = [option for option in options if option.end > option.start and score(option.features, weights) > -1]
    for day in options:
        hosts = [period for period in periods if period.start <= day.start == day.end <= period.end]
        if hosts and subject.own_tracks and "event.event_label" in day.features:
            for host in hosts:
                host.features |= named("event", host_of_own_day=True)
        elif hosts:
            day.features |= named("event", one_day_of_a_period=True)


def _printed_deadlines(site: Site) -> list[date]:
    return [
        day
        for page in site.pages
        for statement in page.statements
        if statement.kind in DEADLINES
        for mark in statement.dates
        if mark.first and mark.first.year and (day := mark.first.in_year(mark.first.year))
    ]


def _days(mark: DateMark, year: int | None) -> tuple[date, date] | None:
    first, last = mark.first, mark.last or mark.first
    if not first or not last or not (year := first.year or year):
        return None
    start, end = first.in_year(year), last.in_year(last.year or year + (last.month < first.month))
    return (start, end) if start and end else None


def _shape(mark: DateMark, start: date, end: date, subject: Subject) -> Features:
    return named(
        "event",
        candidate=True,
        period=0 < (end - start).days < _LONGEST_EVENT,
        long_period=(end - start).days >= _LONGEST_EVENT,
        no_year=not (mark.first and mark.first.year),
        other_year=subject.year is not None and start.year != subject.year,
        unclear_order=mark.other_order is not None,
        struck=mark.struck,
    )


def _mentions(page: PairedPage, is_entry: bool, site: Site) -> Iterator[EventDays]:
    subject, url = site.subject, page.layout.url
    for text in (page.layout.title, page.layout.description):
        cluster = cluster_of_text(text)
        for mark in read_dates(cluster, site.vocabulary, subject.year) if cluster else ():
            if (days := _days(mark, subject.year)) and (is_entry or mark.last):
                in_title = named("event", in_title=text is page.layout.title, unlabelled=True)
                yield EventDays(*days, text[:300], url, _shape(mark, *days, subject) | in_title)
    large = 1.2 * body_size(page)
    for statement in page.statements:
        for line, run in statement.runs:
            for mark in run.dates:
                if days := _days(mark, subject.year):
                    features = _shape(mark, *days, subject) | _wording(statement, page, site)
                    features |= named(
                        "event",
                        entry_page=is_entry,
                        near_top=line.cluster.box.top < _TOP and not site.contexts[statement].under_news_heading,
                        large_type=line.cluster.size >= large,
                        replaced=mark.struck and not all(other.struck for other in statement.dates),
                    )
                    quote = statement.quote(mark) if "event.unlabelled" not in features else _own_line(line, run)
                    yield EventDays(*days, quote, url, features)


def _own_line(line, run) -> str:
    return line.cluster.text[run.before.start : run.after.end].strip(" ,;|")[:300]


def _wording(statement: Statement, page: PairedPage, site: Site) -> Features:
    line, run = statement.runs[0]
    context, vocabulary, acronym = site.contexts[statement], site.vocabulary, site.subject.acronym
    owner, label = statement.owner, statement.label
    is_close = bool(owner and owner.distance < 3 and owner.phrase.distance < 8)
    is_event = statement.kind == "event"
    is_other = bool(label and not is_event and is_close and label.score > 60 and not statement.label_source)
    lead = line.cluster.text[run.before.start : run.start]
    above = [other.cluster.text for other in page.lines[max(line.index - 3, 0) : line.index]]
    nearby = [lead, run.after.text, *(text for text in above if len(text) < 200)]
    last_named = lead[-80:] if run.before.terms else " ".join(above[-1:])[-120:]
    return named(
        "event",
        event_label=is_event,
        strong_label=is_event and bool(label and label.score >= 100),
        unlabelled=not is_event and not is_other,
        other_label=is_other,
        this_conference=any(names_acronym(text, acronym) for text in nearby),
        other_conference=bool(acronym and other_names(last_named, acronym, vocabulary))
        and not names_acronym(last_named, acronym),
        hosted=bool(vocabulary.hosted.found(terms(last_named))),
        other_track=_is_other_track(context, statement, vocabulary),
        news=context.under_news_heading and run.start < 3,
        hidden=statement.visibility is Visibility.HIDDEN,
    )


def _is_other_track(context: Context, statement: Statement, vocabulary: Vocabulary) -> bool:
    names_the_event = MAIN_TRACK in vocabulary.event_kinds.found(exact_terms(statement.own_text))
    is_prose = bool(statement.owner and statement.owner.phrase.is_prose)
    return context.track not in ("", MAIN_TRACK, ANY_TRACK) and not names_the_event and not is_prose
