"""A deadline's zone and then its time are decided. What stays in doubt gives no instant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from typing import NamedTuple

from confcrawl.extract.deadlines.blocks import grouped
from confcrawl.extract.deadlines.options import DeadlineOption
from confcrawl.extract.linear_model import Decision, Verdict, Weights, best_first, named, rounded, score
from confcrawl.extract.subject.site import EditionPages
from confcrawl.extract.times.options import Timing, TimingFinder
from confcrawl.model.schedule import REBUTTAL_START, TIME, ZONE, Evidence, Field, Value
from confcrawl.model.zones import ANYWHERE_ON_EARTH, END_OF_DAY, LAST_MINUTE, clock_in, instant, meanings_of

ZONE_KEY, TIME_KEY = "timezone", "paper_time"  # as in the record

SURE, _POSSIBLE = 0.7, 0.15  # shares
_NOT_DUE = ("opening", REBUTTAL_START, "early_rejection", Field.NOTIFICATION)


class TimedValue(NamedTuple):
    value: Value
    zones: Verdict[Timing]
    times: Verdict[Timing]


class TimeResolver:
    def __init__(self, site: EditionPages, weights: Weights) -> None:
        self._finder, self._weights = TimingFinder(site), weights
        self.local_zone = ""  # the event's, which a time with no zone may be in

    def timed(self, deadline: DeadlineOption, evidence: Evidence) -> TimedValue:
        day, timings = deadline.day, self._finder.timings(deadline)
        zones = self._zones(timings, day)
        zone = _sure(zones)
        times = self._times(timings, zone, day)
        value = Value(
            day, evidence, zone=zone.stated.zone if zone else None, zone_evidence=_evidence(zone, zones)
        )
        own = self._finder.own_words(deadline.candidate)
        if own.visitors_clock and (own.is_visitors_day or own.visitors_clock.hour >= 12):
            return TimedValue(_from_visitors(value, own.visitors_clock), zones, times)
        if own.is_visitors_day:
            value = replace(value, day=day - timedelta(days=1))
        if clock := _sure(times):
            value = replace(
                value, time_of_day=clock.stated.time_of_day, time_evidence=_evidence(clock, times)
            )
        value = replace(value, earliest=self._earliest(value, zones, times))
        if value.time_of_day == time(0) and deadline.step not in _NOT_DUE:
            # Whoever is told that day would be a whole day late.
            value = replace(value, day=value.day - timedelta(days=1), time_of_day=LAST_MINUTE)
        return TimedValue(value, zones, times)

    def _zones(self, timings: Sequence[Timing], day: date) -> Verdict[Timing]:
        denied = self._finder.denied_zones()
        # A note about 23:59 AoE says little of a deadline that has another time of its own.
        own = {_minute(t) for t in timings if "time.beside_the_date" in t.features and t.stated.time_of_day}
        options = [
            replace(
                each,
                answers={ZONE_KEY: each.stated.zone},
                features=each.features
                | named("time", denied_elsewhere=each.stated.zone in denied)
                | named(
                    "time",
                    with_another_time=bool(own and each.stated.time_of_day and _minute(each) not in own),
                ),
            )
            for each in timings
            if each.stated.zone
        ]
        return self._decide(grouped(options, lambda each: _zone_on(day, each)), "zone")

    def _times(self, timings: Sequence[Timing], zone: Timing | None, day: date) -> Verdict[Timing]:
        """A time belongs with its own zone: "5 pm EST" is not mended by "AoE" in a note."""
        options = [
            replace(each, answers={TIME_KEY: f"{each.stated.time_of_day:%H:%M}"})
            for each in timings
            if each.stated.time_of_day is not None
            if not (zone and each.stated.zone) or _zone_on(day, each) == _zone_on(day, zone)
        ]
        return self._decide(grouped(options, _minute), "clock")

    def _decide(self, alike: Sequence[Sequence[Timing]], kind: str) -> Verdict[Timing]:
        """Those that say the same are one option, with the features of the best of them."""
        options = []
        for best, *others in (best_first(same, self._weights) for same in alike):
            is_repeated = any(o.quote != best.quote and score(o.features, self._weights) > 2 for o in others)
            extra = named("time", candidate=True, repeated=is_repeated, clock=kind == "clock")
            options.append(replace(best, features=best.features | extra))
        return Decision.at_most_one(options).weigh(self._weights)

    def _earliest(self, value: Value, zones: Verdict[Timing], times: Verdict[Timing]) -> datetime | None:
        """The earliest instant that the site may mean, if it has not made clear which."""
        clocks = (
            [value.time_of_day]
            if value.time_of_day
            else [each.stated.time_of_day for each in _possible(times)]
        )
        if value.zone:
            names, clocks = (
                [value.zone],
                [c for c in clocks if c and c < LAST_MINUTE and not value.time_of_day],
            )
            if not clocks:
                return None
        else:
            names = [each.stated.zone or "" for each in _possible(zones)]
            is_zoneless = clocks and not any(each.stated.time_of_day in clocks for each in _possible(zones))
            if is_zoneless or self._finder.denied_zones():
                names += ["UTC", self.local_zone]
        meanings = [meaning for name in filter(None, names) for meaning in meanings_of(name)]
        instants = (
            instant(value.day, clock, zone) for clock, zone in product(clocks or [END_OF_DAY], meanings)
        )
        return min(filter(None, instants), default=None)


def _from_visitors(value: Value, printed: time) -> Value:
    """The browser's zone is UTC. Without the site's own, the day is given as it is anywhere on Earth."""
    moment = datetime.combine(value.day, printed, UTC)
    if value.zone and (local := clock_in(moment, value.zone)):
        return replace(value, day=local.date(), time_of_day=local.time(), time_evidence=value.evidence)
    local = (moment - timedelta(hours=12)).replace(tzinfo=None)
    return Value(local.date(), value.evidence, local.time(), ANYWHERE_ON_EARTH, assumed=(TIME, ZONE))


def _sure(verdict: Verdict[Timing]) -> Timing | None:
    return next((best for best in verdict.best if verdict.share(best) >= SURE), None)


def _possible(verdict: Verdict[Timing]) -> Iterator[Timing]:
    return (each for each in verdict.decision.options if verdict.share(each) >= _POSSIBLE)


def _evidence(timing: Timing | None, verdict: Verdict[Timing]) -> Evidence | None:
    return Evidence(timing.quote, timing.page, rounded(verdict.share(timing))) if timing else None


def _minute(timing: Timing) -> time | None:
    return timing.stated.time_of_day and timing.stated.time_of_day.replace(second=0)


def _zone_on(day: date, timing: Timing) -> object:
    """PT, PDT and UTC-7 are one zone in July."""
    return instant(day, END_OF_DAY, timing.stated.zone) or timing.stated.zone
