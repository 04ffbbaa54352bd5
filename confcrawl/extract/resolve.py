"""Step 5: a site's pages become one schedule, the most coherent that their statements allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from confcrawl.extract.deadlines.linked import note_documents, note_event_in_documents
from confcrawl.extract.deadlines.lists import OTHER_STEPS, find_readings, year_of_other_table
from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.deadlines.recurring import monthly_readings
from confcrawl.extract.deadlines.retractions import replaced_days, to_be_announced
from confcrawl.extract.deadlines.rivals import round_decision, step_options
from confcrawl.extract.deadlines.rounds import sort_into_rounds
from confcrawl.extract.deadlines.times import TimeFinder
from confcrawl.extract.deadlines.tracks import abstracts_as_papers, by_other_track
from confcrawl.extract.deadlines.years import Calendar
from confcrawl.extract.event.days import event_decision, find_event_mentions
from confcrawl.extract.event.full_name import name_decision
from confcrawl.extract.event.place import place_decision
from confcrawl.extract.linear_model import C, Decision, Verdict, Weights
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject import identity
from confcrawl.extract.subject.identity import Subject
from confcrawl.extract.subject.site import Site
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Medium
from confcrawl.model.schedule import (
    MAIN_TRACK,
    Evidence,
    Fact,
    Field,
    Findings,
    OtherDate,
    Round,
    Schedule,
    Value,
)

_SURE_OF_THE_DAYS = 0.4  # enough to count deadlines back from
_WORTH_A_LOOK = 0.25


@dataclass(frozen=True)
class Resolution:
    subject: Subject  # with the acronym and year filled in, if they were not given
    schedule: Schedule = field(default_factory=Schedule)
    other_year: int | None = None  # the year that the site, or only its table of deadlines, shows instead
    # How the main track's rounds, the event's days, the place and the name were decided, by a title.
    verdicts: dict[str, Verdict[Any]] = field(default_factory=dict)
    pages: Sequence[PairedPage] = ()
    findings: Findings = field(default_factory=Findings)


def resolve(
    everything: Sequence[PairedPage], acronym: str, year: int | None, vocabulary: Vocabulary, weights: Weights
) -> Resolution:
    banners = [page for page in everything if page.layout.medium is Medium.BANNER]
    pages = [page for page in everything if page not in banners]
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
        return Resolution(subject, other_year=site_year, pages=pages)
    resolver = _Resolver(Site.of(own, subject, vocabulary, banners), weights)
    schedule = resolver.schedule()
    other_year = None if schedule.rounds else year_of_other_table(own, subject.year)
    if other_year and site_year is None:
        # The deadlines are all that date the site, so days printed without a year are that edition's too.
        return Resolution(subject, other_year=other_year, pages=pages)
    if site_year != subject.year and not any(schedule.values()):
        other_year = site_year
    names_itself = subject.year in identity.year_votes(entry, acronym) and identity.names(entry, acronym)
    findings = Findings(schedule, resolver.replaced, to_be_announced(resolver.site), names_itself)
    return Resolution(subject, schedule, other_year, resolver.verdicts, everything, findings)


def _year_of_event(
    pages: Sequence[PairedPage], subject: Subject, vocabulary: Vocabulary, weights: Weights
) -> int | None:
    """For a site that never writes its name with a year."""
    site = Site.of(pages, replace(subject, year=None), vocabulary)
    best = event_decision(find_event_mentions(site), site, weights).weigh(weights).best
    return best[0].start.year if best else None


class _Resolver:
    def __init__(self, site: Site, weights: Weights) -> None:
        self.replaced: frozenset[tuple[str, date]] = frozenset()
        self.verdicts: dict[str, Verdict[Any]] = {}
        self.site, self._weights = site, weights
        self._times = TimeFinder(site)

    def schedule(self) -> Schedule:
        site, weights = self.site, self._weights
        mentions = find_event_mentions(site)
        note_event_in_documents(mentions, site, weights)
        event: dict[Field, Value] = {}
        calendar, named_days = Calendar(site.subject.year), []
        for days, evidence in self._decide("event", event_decision(mentions, site, weights)):
            event = {Field.START: Value(days.start, evidence)}
            event |= {Field.END: Value(days.end, evidence)} if days.end else {}
            named_days = [mention for mention in mentions if mention.names_the_event(days)]
            if evidence.confidence >= _SURE_OF_THE_DAYS:
                calendar = Calendar(site.subject.year, days.start, days.last)

        readings = monthly_readings(site, calendar) + find_readings(site, calendar)
        note_documents(readings, mentions, site, weights)
        others = list(self._other_tracks(readings))
        rounds = []
        groups = sort_into_rounds(abstracts_as_papers(readings, site, weights), weights)
        for n, group in enumerate(groups, 1):
            chosen = self._decide(
                f"round {n}" if groups[1:] else "deadlines", round_decision(group.readings, weights)
            )
            if deadlines := {
                Field(r.step): self._value(r, evidence, group.readings) for r, evidence in chosen
            }:
                rounds.append(Round(deadlines, group.name))
            others += self._other_steps(group.readings, group.name)

        self.replaced = replaced_days(self.verdicts.values(), readings)

        facts = {}
        for place, evidence in self._decide("place", place_decision(site, named_days, weights)):
            facts["place"] = Fact(place.text, evidence)
        for name, evidence in self._decide("name", name_decision(site, weights)):
            facts["name"] = Fact(name.text, evidence)
        return Schedule(tuple(rounds), event, tuple(others), facts)

    def _decide(self, title: str, decision: Decision[C]) -> list[tuple[C, Evidence]]:
        verdict = decision.weigh(self._weights)
        if title:
            self.verdicts[title] = verdict
        # A near miss goes along, for a person to look at; the last step keeps it out of the directory.
        chosen = [*verdict.best, *(verdict.near_misses(_WORTH_A_LOOK) if title else ())]
        return [(each, Evidence(each.quote, each.page, verdict.confidence(each))) for each in chosen]

    def _value(self, reading: Reading, evidence: Evidence, others: Sequence[Reading]) -> Value:
        return Value(reading.day, evidence, *self._times.find(reading, others))

    def _other_tracks(self, readings: Sequence[Reading]) -> Iterator[OtherDate]:
        for track, own in by_other_track(readings).items():
            for group in sort_into_rounds(own, self._weights):
                for reading, evidence in self._decide("", round_decision(group.readings, self._weights)):
                    yield OtherDate(track, group.name, reading.step, self._value(reading, evidence, own))

    def _other_steps(self, readings: Sequence[Reading], round_name: str) -> Iterator[OtherDate]:
        for step in OTHER_STEPS:
            options = step_options([reading for reading in readings if reading.step == step], self._weights)
            for reading, evidence in self._decide("", Decision([options])):
                yield OtherDate(MAIN_TRACK, round_name, step, self._value(reading, evidence, readings))
