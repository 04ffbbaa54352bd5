"""Step 5: a site's pages become one schedule, the most coherent that their statements allow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from confcrawl.extract import identity
from confcrawl.extract.deadlines import Reading, find_readings
from confcrawl.extract.event import EventDays, event_decision
from confcrawl.extract.identity import Subject
from confcrawl.extract.model import Weights, score
from confcrawl.extract.pairing import PairedPage
from confcrawl.extract.rivals import round_decision
from confcrawl.extract.rounds import sort_into_rounds
from confcrawl.extract.site import Site
from confcrawl.schedule import Evidence, Field, Round, Schedule, Value
from confcrawl.vocabulary import Vocabulary


@dataclass(frozen=True)
class Resolution:
    subject: Subject  # with the acronym and year filled in, if they were not given
    schedule: Schedule = field(default_factory=Schedule)
    other_year: int | None = None  # the year that the site shows instead
    decisions: tuple = ()


def resolve(
    pages: Sequence[PairedPage], acronym: str, year: int | None, vocabulary: Vocabulary, weights: Weights
) -> Resolution:
    entry = identity.entry_of(pages)
    acronym = acronym or identity.guess_acronym(entry, vocabulary)
    subject = Subject(acronym, year, identity.own_tracks(pages, vocabulary))
    shown = [identity.shown_year(identity.year_votes(page, acronym), year) for page in pages]
    site_year = shown[0] or shown[pages.index(entry)] or _year_of_event(pages, subject, vocabulary, weights)
    if year is None:
        subject = replace(subject, year=site_year)
    # A page that does not say which year it is about is taken to be about the site's.
    own = [page for page, its in zip(pages, shown, strict=True) if (its or site_year) in (None, subject.year)]
    if not own:
        return Resolution(subject, other_year=site_year)

    site = Site.of(own, subject, vocabulary)
    decisions = [event_decision(site, weights)]
    event: dict[Field, Value] = {}
    for days, confidence in decisions[0].decide(weights):
        evidence = Evidence(days.quote, days.page, round(confidence, 3))
        event = {Field.START: Value(days.start, evidence), Field.END: Value(days.end, evidence)}
    days_known = (event[Field.START].day, event[Field.END].day) if event else None
    readings = _abstracts_as_papers(find_readings(site, days_known), site, weights)
    rounds = []
    for group in sort_into_rounds(readings, weights):
        decisions.append(round_decision(group.readings, weights))
        if chosen := decisions[-1].decide(weights):
            rounds.append(Round({reading.field: _value(reading, sure) for reading, sure in chosen}, group.name))
    return Resolution(subject, Schedule(tuple(rounds), event), decisions=tuple(decisions))


def _year_of_event(pages: Sequence[PairedPage], subject: Subject, vocabulary: Vocabulary, weights: Weights) -> int | None:
    """For a site that never writes its name with a year."""
    any_year = Site.of(pages, replace(subject, year=None), vocabulary)
    chosen: list[tuple[EventDays, float]] = event_decision(any_year, weights).decide(weights)
    return chosen[0][0].start.year if chosen else None


def _abstracts_as_papers(readings: list[Reading], site: Site, weights: Weights) -> list[Reading]:
    """An event that selects on abstracts alone has that deadline as its paper deadline."""

    def credible(name: Field) -> list[Reading]:
        return [reading for reading in readings if reading.field is name and score(reading.features, weights) > 0]

    abstracts, papers, notifications = map(credible, (Field.ABSTRACT, Field.PAPER, Field.NOTIFICATION))
    paper_to_come = any(
        statement.kind == Field.PAPER and not any(mark.first for mark in statement.dates)
        for page in site.pages
        for statement in page.statements
    )
    if not abstracts or paper_to_come:
        return readings
    last_abstract = max(reading.day for reading in abstracts)
    decided = min((reading.day for reading in notifications if reading.day > last_abstract), default=None)
    if any(decided is None or paper.day < decided for paper in papers):
        return readings
    kept = [reading for reading in readings if reading not in papers]
    for reading in kept:
        if reading.field is Field.ABSTRACT:
            reading.field = Field.PAPER
    return kept


def _value(reading: Reading, confidence: float) -> Value:
    return Value(reading.day, Evidence(reading.statement.quote(reading.mark), reading.page, round(confidence, 3)))
