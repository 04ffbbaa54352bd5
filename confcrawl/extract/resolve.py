"""Step 5: a site's pages become one schedule, the most coherent that their statements allow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from confcrawl.extract.confidence import basic_doubts, confidence, deadline_doubts, further_doubts
from confcrawl.extract.deadlines.blocks import grouped
from confcrawl.extract.deadlines.candidates import find_candidates, year_of_other_table
from confcrawl.extract.deadlines.estimates import Estimate, estimate, rows_of
from confcrawl.extract.deadlines.further import artifact_steps, further_steps
from confcrawl.extract.deadlines.options import EXTENSION, DeadlineOption
from confcrawl.extract.deadlines.recurring import monthly_candidates
from confcrawl.extract.deadlines.retractions import (
    dropped_steps,
    outdated_documents,
    replaced_days,
    to_be_announced,
)
from confcrawl.extract.deadlines.schedule import WORTH_A_LOOK, ChosenRound, ChosenSchedule, choose_schedule
from confcrawl.extract.deadlines.tracks import other_track_of
from confcrawl.extract.deadlines.years import EventPeriod
from confcrawl.extract.event.days import event_decision, find_event_mentions
from confcrawl.extract.event.full_name import name_decision
from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.event.notices import find_notices
from confcrawl.extract.event.place import place_decision
from confcrawl.extract.event.status import note_moves, status_of
from confcrawl.extract.labels.phrases import Line
from confcrawl.extract.linear_model import Decision, Features, Option, Verdict, Weights, rounded
from confcrawl.extract.lines.struck import struck_spans
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject import identity
from confcrawl.extract.subject.identity import Subject
from confcrawl.extract.subject.site import EditionPages
from confcrawl.extract.times.timing import TimedValue, TimeResolver
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Medium
from confcrawl.model.schedule import (
    EVENT_DAYS,
    MAIN_TRACK,
    NAME,
    PLACE,
    POSTPONED,
    REBUTTAL_START,
    STATUS,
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
_A_REAL_RIVAL = 0.7  # the chance of being a paper deadline of the main track
_OF_ITS_OWN_TRACK = 0.99  # stands in for the chance of being the main track's, when another track is read


class Pick(NamedTuple):
    """An option that goes into the schedule."""

    option: Option
    confidence: float
    doubts: Features  # what the confidence rests on, for a date


@dataclass
class Trace:
    """How a schedule was arrived at, for `explain` and `train`."""

    verdicts: dict[str, Verdict[Any]] = field(default_factory=dict)  # on the event's days, place and name
    calendar: EventPeriod = field(default_factory=lambda: EventPeriod(None))
    mentions: Sequence[EventDays] = ()
    estimates: Sequence[Estimate] = ()
    deadlines: ChosenSchedule | None = None
    picks: list[Pick] = field(default_factory=list)
    times: dict[DeadlineOption, TimedValue] = field(default_factory=dict)

    def paper_times(self) -> list[Verdict[Any]]:
        """On the zone and the time of the last round's paper deadline."""
        papers = [round_.paper for round_ in self.deadlines.rounds] if self.deadlines else []
        timed = [self.times[paper] for paper in papers if paper in self.times]
        return [timed[-1].zones, timed[-1].times] if timed else []


@dataclass(frozen=True)
class Resolution:
    subject: Subject  # with the acronym and year filled in, if they were not given
    schedule: Schedule = field(default_factory=Schedule)
    other_year: int | None = None  # the year that the site, or only its table of deadlines, shows instead
    working: Trace = field(default_factory=Trace)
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
    resolver = _Resolver(EditionPages.of(own, subject, vocabulary, banners), weights)
    schedule = resolver.schedule()
    other_year = None if schedule.rounds else year_of_other_table(own, subject.year)
    if other_year and site_year is None:
        # The deadlines are all that date the site, so days printed without a year are that edition's too.
        return Resolution(subject, other_year=other_year, pages=pages)
    if site_year != subject.year and not any(schedule.values()):
        other_year = site_year
    names_itself = subject.year in identity.year_votes(entry, acronym) and identity.names(entry, acronym)
    findings = Findings(
        schedule,
        resolver.replaced,
        resolver.to_be_announced,
        names_itself,
        resolver.dropped,
        resolver.earlier_paper(),
    )
    return Resolution(subject, schedule, other_year, resolver.working, everything, findings)


def _year_of_event(
    pages: Sequence[PairedPage], subject: Subject, vocabulary: Vocabulary, weights: Weights
) -> int | None:
    """For a site that never writes its name with a year."""
    site = EditionPages.of(pages, replace(subject, year=None), vocabulary)
    best = event_decision(find_event_mentions(site), site, weights).weigh(weights).best
    return best[0].start.year if best else None


class _Resolver:
    def __init__(self, site: EditionPages, weights: Weights) -> None:
        self._site, self._weights, self._timer = site, weights, TimeResolver(site, weights)
        self.working = Trace(calendar=EventPeriod(site.subject.year))
        self.to_be_announced = to_be_announced(site)
        self.dropped = dropped_steps(site)
        self.replaced: frozenset[tuple[str, date]] = frozenset()

    def schedule(self) -> Schedule:
        site, weights, working = self._site, self._weights, self.working
        mentions = working.mentions = find_event_mentions(site)
        note_moves(mentions, notices := find_notices(site), site)
        event, beside_the_place = self._event(mentions)
        status = status_of(notices, next(iter(working.verdicts["event"].best), None), mentions, site)
        facts = self._fact(PLACE, place_decision(site, beside_the_place, weights))
        self._timer.local_zone = "".join(place.zone for place in working.verdicts[PLACE].best)

        candidates = monthly_candidates(site, working.calendar)
        candidates += find_candidates(site, working.calendar, outdated_documents(site, mentions))
        estimates = working.estimates = estimate(rows_of(candidates, working.calendar.start), weights)
        chosen = working.deadlines = choose_schedule(estimates, Field.PAPER in self.to_be_announced, weights)
        rounds = []
        for round_ in chosen.rounds:
            picks = self._picks(round_, chosen)
            if Field.ABSTRACT in self.dropped and not chosen.rounds[1:]:
                picks = {each: pick for each, pick in picks.items() if each.step != Field.ABSTRACT}
            working.picks += picks.values()
            if values := {Field(d.step): self._value(d, pick.confidence) for d, pick in picks.items()}:
                rounds.append(Round(values, round_.name))
        self.replaced = replaced_days(
            (each for options in chosen.options.values() for each in options),
            working.verdicts["event"].decision.options,
        )

        tracks = list(self._other_tracks(estimates))
        others = (*tracks, *self._further_steps(estimates, chosen), *artifact_steps(tracks, rounds))
        facts |= self._fact(NAME, name_decision(site, weights)) | ({STATUS: status} if status else {})
        if status and status.text == POSTPONED:  # any days that it still shows are the old ones
            self.to_be_announced |= dict.fromkeys(EVENT_DAYS, status.evidence)
            self.replaced |= {(name.value, value.day) for name, value in event.items()}
            event = {}
        return Schedule(tuple(rounds), event, others, facts)

    def earlier_paper(self) -> Value | None:
        chosen = self.working.deadlines
        if (
            not chosen
            or not (paper := chosen.rounds[0].paper)
            or any(e.candidate.is_extension for e in paper.proofs)
        ):
            return None
        for each in chosen.papers.decision.options:
            is_listed = each.chance > _A_REAL_RIVAL and not (each.is_superseded or each.mark.struck)
            if is_listed and (paper.day - each.day).days in EXTENSION:
                return self._value(each, rounded(chosen.papers.share(each)))
        return None

    def _event(self, mentions: Sequence[EventDays]) -> tuple[dict[Field, Value], list[EventDays]]:
        """Its days, and the mentions that give them."""
        verdict = event_decision(mentions, self._site, self._weights).weigh(self._weights)
        self.working.verdicts["event"] = verdict
        for days in verdict.with_near_misses(WORTH_A_LOOK):
            self.working.picks.append(pick := self._pick(days, basic_doubts(verdict.share(days), self._site)))
            evidence = _evidence(days, pick.confidence, days.statement.lines if days.statement else ())
            if verdict.share(days) >= _SURE_OF_THE_DAYS:
                self.working.calendar = EventPeriod(self._site.subject.year, days.start, days.last)
            event = {Field.START: Value(days.start, evidence)}
            event |= {Field.END: Value(days.end, evidence)} if days.end else {}
            return event, [mention for mention in mentions if mention.names_the_event(days)]
        return {}, []

    def _fact(self, name: str, decision: Decision[Any]) -> dict[str, Fact]:
        verdict = self.working.verdicts[name] = decision.weigh(self._weights)
        for option in verdict.best:
            self.working.picks.append(pick := Pick(option, rounded(verdict.share(option)), {}))
            return {name: Fact(option.text, Evidence(option.quote, option.page, pick.confidence))}
        return {}

    def _pick(self, option: Option, doubts: Features) -> Pick:
        return Pick(option, rounded(confidence(doubts, self._weights)), doubts)

    def _picks(self, round_: ChosenRound, chosen: ChosenSchedule) -> dict[DeadlineOption, Pick]:
        picks = {
            each: self._pick(each, deadline_doubts(each, chosen, self._site)) for each in round_.deadlines
        }
        return {each: pick for each, pick in picks.items() if pick.confidence >= WORTH_A_LOOK}

    def _value(self, deadline: DeadlineOption, chance: float) -> Value:
        evidence = _evidence(deadline, chance, deadline.candidate.statement.lines)
        timed = self.working.times[deadline] = self._timer.timed(deadline, evidence)
        return timed.value

    def _other_tracks(self, estimates: Sequence[Estimate]) -> Iterator[OtherDate]:
        """Each is read as if it were the main track."""
        tracks = {block: other_track_of(block) for block in {each.row.block for each in estimates}}
        for own in grouped((e for e in estimates if tracks[e.row.block]), lambda e: tracks[e.row.block]):
            track, as_main = tracks[own[0].row.block], [e._replace(main=_OF_ITS_OWN_TRACK) for e in own]
            chosen = choose_schedule(as_main, False, self._weights)
            for round_ in chosen.rounds:
                for each, pick in self._picks(round_, chosen).items():
                    yield OtherDate(track, round_.name, each.step, self._value(each, pick.confidence))

    def _further_steps(self, estimates: Sequence[Estimate], chosen: ChosenSchedule) -> Iterator[OtherDate]:
        for name, deadline, share, first_day in further_steps(
            estimates, chosen, self._site.vocabulary, self._weights
        ):
            value = self._value(
                deadline, self._pick(deadline, further_doubts(deadline, share, self._site)).confidence
            )
            if first_day:
                yield OtherDate(MAIN_TRACK, name, REBUTTAL_START, Value(first_day, value.evidence))
            yield OtherDate(MAIN_TRACK, name, deadline.step, value)


def _evidence(option: Option, chance: float, lines: Iterable[Line]) -> Evidence:
    return Evidence(
        option.quote, option.page, chance, struck_spans(option.quote, (ln.cluster for ln in lines))
    )
