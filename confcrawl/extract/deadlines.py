"""Step 5e: every date that may be a deadline, with the evidence for and against it as named features."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby

from confcrawl.extract.context import Context
from confcrawl.extract.date_reader import DateMark
from confcrawl.extract.label_scores import STRONG
from confcrawl.extract.model import Features, named
from confcrawl.extract.pairing import PairedPage, Statement
from confcrawl.extract.site import Site
from confcrawl.extract.years import settle_years
from confcrawl.layout import Visibility
from confcrawl.schedule import DEADLINES, Field
from confcrawl.vocabulary import ANY_TRACK, MAIN_TRACK

_EARLIEST = timedelta(days=460)  # before the event; the first of several rounds can be over a year ahead


@dataclass(eq=False)
class Reading:
    """One date of one statement, taken as one field."""

    field: Field
    day: date
    page: str
    statement: Statement
    mark: DateMark
    context: Context
    features: Features
    lists: set[tuple[str, int]] = field(default_factory=set)  # those that give this field this day

    def note(self, **features: float) -> None:
        self.features |= named("deadline", **features)

    def has(self, feature: str) -> bool:
        return f"deadline.{feature}" in self.features


def find_readings(site: Site, event: tuple[date, date] | None) -> list[Reading]:
    readings = []
    for page in site.pages:
        lists: dict[int, list[Statement]] = defaultdict(list)
        for statement in page.statements:
            lists[statement.list_number].append(statement)
        for statements in lists.values():
            readings += _read_list(statements, page, site, event)
    return readings


def _read_list(
    statements: Sequence[Statement], page: PairedPage, site: Site, event: tuple[date, date] | None
) -> list[Reading]:
    entries = [
        (statement, mark, day)
        for statement in statements
        if statement.kind in DEADLINES
        for mark in statement.dates
        if (day := mark.last or mark.first)  # a submission period is due on its last day
    ]
    settled = settle_years([day for _, _, day in entries], site.subject.year, event and event[1])
    readings = []
    for (statement, mark, printed), (day, guessed) in zip(entries, settled, strict=True):
        if day:
            features = named("deadline", **{statement.kind: True}) | _wording(statement, site)
            where = {(page.layout.url, statement.list_number)}
            context = site.contexts[statement]
            reading = Reading(Field(statement.kind), day, page.layout.url, statement, mark, context, features, where)
            reading.note(
                guessed_year=guessed,
                wrong_weekday=printed.weekday not in (None, day.isoweekday()),
                unclear_order=mark.other_order is not None,
                period=mark.last is not None,
                after_the_event=bool(event and day > event[1 if statement.kind == Field.CAMERA_READY else 0])
                * (0.4 if statement.kind == Field.CAMERA_READY else 1),
            )
            readings.append(reading)
    timely = [reading for reading in readings if _is_timely(reading, site.subject.year, event)]
    stale = len(timely) <= len(readings) / 2 or _ends_in_another_year(statements, site.subject.year)
    for reading in timely:
        others = {other.field for other in timely if other.context.track == reading.context.track}
        reading.note(stale_list=stale, list_has_other_deadlines=min(len(others) - 1, 2) / 2)
    _note_replacements(timely)
    _note_revisions(timely, statements)
    return timely


def _is_timely(reading: Reading, year: int | None, event: tuple[date, date] | None) -> bool:
    if event:
        return event[0] - _EARLIEST <= reading.day <= event[1] + timedelta(days=120)
    return year is None or year - 1 <= reading.day.year <= year


def _ends_in_another_year(statements: Sequence[Statement], year: int | None) -> bool:
    """Last year's table, left on this year's site, gives itself away by the event's days."""
    years = {
        mark.first.year
        for statement in statements
        if statement.kind == "event" and statement.owner and not statement.owner.phrase.is_prose and statement is statements[-1]
        for mark in statement.dates
        if mark.first and mark.first.year
    }
    return year is not None and bool(years) and year not in years


def _wording(statement: Statement, site: Site) -> Features:
    context, owner, (line, run) = site.contexts[statement], statement.owner, statement.runs[0]
    phrase = owner.phrase if owner else None
    is_prose = bool(phrase and phrase.is_prose)
    label_follows = bool(owner and (phrase is run.after or owner.line.index > line.index))
    around = [*run.before.terms, *run.after.terms, *(phrase.terms if phrase else ())]
    reports = site.vocabulary.news.found(around) or site.vocabulary.extension.found(around)
    return named(
        "deadline",
        strong_label=bool(statement.label and statement.label.score >= STRONG),
        label_from_heading=statement.label_source in statement.headings,
        no_label_but_deadline=not (phrase and phrase.strength) and not statement.label_source,
        unlisted_words=0 if is_prose or not phrase else min(phrase.unlisted, 4) / 4,
        in_prose=is_prose,
        far_from_label=(is_prose and bool(phrase and phrase.distance > 6)) or bool(owner and owner.distance > 5),
        label_after_date_in_prose=is_prose and label_follows,
        under_dates_heading=context.under_dates_heading,
        main_track=context.track == MAIN_TRACK or (not context.track and context.page_track == MAIN_TRACK),
        other_track=_is_other(context.track),
        other_track_page=_is_other(context.page_track) and context.track != MAIN_TRACK,
        unlisted_track=ANY_TRACK in (context.track, context.page_track) and context.track != MAIN_TRACK,
        this_conference=context.conference > 0,
        other_conference=context.conference < 0,
        other_year=context.other_year,
        news=label_follows and (context.under_news_heading or (bool(reports) and not context.under_dates_heading)),
        hidden=statement.visibility is Visibility.HIDDEN,
    ) | named("deadline", extension=not label_follows and _says_extended(statement, site))


def _is_other(track: str) -> bool:
    return track not in ("", MAIN_TRACK, ANY_TRACK)


def _says_extended(statement: Statement, site: Site) -> bool:
    spans = (line.cluster.terms_in(run.before.start, run.after.end) for line, run in statement.runs)
    label = statement.owner.phrase.terms if statement.owner else ()
    return any(site.vocabulary.extension.found(words) for words in (label, *spans))


def _note_replacements(readings: Sequence[Reading]) -> None:
    """Under one label, an unstruck date replaces struck ones; of equals, the latest stands.

    A struck date with no successor has merely passed.
    """
    for statement, group in groupby(readings, key=lambda reading: reading.statement):
        dates = list(group)
        standing = [reading for reading in dates if not reading.mark.struck]
        withdrawn = not standing and any(not mark.first and not mark.struck for mark in statement.dates)
        current = max(reading.day for reading in standing or dates)
        for reading in dates:
            reading.note(
                replaced=withdrawn or (reading.day != current and (reading.mark.struck or (current - reading.day).days < 60)),
                struck=reading.mark.struck,
                extension=reading.day == current and any(other.day != current for other in dates),
            )


def _note_revisions(readings: Sequence[Reading], statements: Sequence[Statement]) -> None:
    """With a revision stage, the notification is the first decision. Without one, it is the last."""
    revisions = [statement.line.index for statement in statements if statement.kind == "revision"]
    by_scope: dict[tuple[str, ...], list[Reading]] = defaultdict(list)
    for reading in readings:
        if reading.field is Field.NOTIFICATION and not reading.has("replaced"):
            by_scope[(reading.context.track,)].append(reading)
    for notifications in by_scope.values():
        for earlier, later in _pairs(notifications):
            first, second = earlier.statement.line.index, later.statement.line.index
            if any(s.kind == Field.PAPER and first < s.line.index < second for s in statements):
                continue
            if any(first < index < second for index in revisions):
                later.note(after_revision=True)


def _pairs(readings: Sequence[Reading]) -> Iterator[tuple[Reading, Reading]]:
    return zip(readings, readings[1:], strict=False)
