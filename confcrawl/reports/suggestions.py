"""Where a draft could go: its best series, each with its next deadline."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from confcrawl.model.draft import Draft
from confcrawl.model.edition import Edition
from confcrawl.model.forecast import Forecast
from confcrawl.model.ranks import rank_names
from confcrawl.model.schedule import Field, open_day
from confcrawl.reports import wording
from confcrawl.reports.terminal import table
from confcrawl.reports.upcoming import time_left, upcoming_record
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import forecasts, profiles, schedules
from confcrawl.store.reading.filters import Filters
from confcrawl.store.reading.upcoming import Upcoming, upcoming
from confcrawl.suggestions.leads import Lead
from confcrawl.suggestions.ranking import Fit, Ranking
from confcrawl.text import count, printable

_MOST_PASSED_OVER, _MOST_LEADS_SHOWN = 5, 10


class Suggestion(NamedTuple):
    fit: Fit
    reason: str
    edition: Edition  # the one with the open call, or else the latest
    next: Upcoming | None
    forecast: Forecast | None


class Advice(NamedTuple):
    draft: Draft
    suggestions: list[Suggestion]
    passed_over: list[str]  # the acronyms of better fits that have no open call
    leads: list[Lead]


def advise(
    connection: Connection,
    ranking: Ranking,
    draft: Draft,
    filters: Filters,
    with_closed: bool,
    most: int,
    now: datetime,
) -> Advice:
    latest = profiles.latest_matching(connection, filters)
    fits, leads = ranking.rank(draft)
    fits = [fit for fit in fits if fit.profile.series in latest]
    due = upcoming(connection, filters, (Field.ABSTRACT, Field.PAPER), now)
    next_due = {each.edition.series: each for each in reversed(due)}
    chosen = [fit for fit in fits if with_closed or fit.profile.series in next_due][:most]
    closed = [latest[fit.profile.series] for fit in chosen if fit.profile.series not in next_due]
    editions = {edition.series: edition for edition, _ in schedules.in_order(connection, closed)}
    expected = {
        each.edition.series: each.forecast for each in forecasts.outlooks(connection, open_day(now), closed)
    }
    suggestions = []
    for fit in chosen:
        first, forecast = next_due.get(series := fit.profile.series), expected.get(series)
        edition = first.edition if first else editions[series]
        suggestions.append(
            Suggestion(
                fit, fit.reason(draft), edition, first, forecast if isinstance(forecast, Forecast) else None
            )
        )
    passed_over = [fit.profile.acronym for fit in fits[: min(most, _MOST_PASSED_OVER)] if fit not in chosen]
    return Advice(draft, suggestions, passed_over, leads)


def advice_record(advice: Advice, now: datetime) -> dict[str, Any]:
    return {
        **msgspec.to_builtins(advice.draft),
        "suggestions": [_record(each, now) for each in advice.suggestions],
        "leads": [lead._asdict() for lead in advice.leads],
    }


def _record(suggestion: Suggestion, now: datetime) -> dict[str, Any]:
    fit, reason, edition, first, forecast = suggestion
    return {
        "acronym": edition.acronym,
        "name": next(iter(fit.profile.names), None),
        "series": edition.series,
        "id": edition.id,
        "url": edition.url,
        "ranks": dict(edition.ranks),
        "score": fit.score,
        "citations": fit.citations,
        "reason": reason,
        "deadline": upcoming_record(first, now) if first else None,
        "forecast": forecast
        and {
            "year": forecast.year,
            "estimated_earliest": forecast.earliest.isoformat(),
            "estimated_latest": forecast.latest.isoformat(),
            "overdue": forecast.is_overdue(open_day(now)),
        },
    }


def advice_for_people(advice: Advice, now: datetime) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(advice, now))


def _lines(advice: Advice, now: datetime) -> Iterator[str]:
    draft = advice.draft
    yield from filter(None, (draft.title, ", ".join(draft.authors)))
    yield f"{'An abstract and ' * bool(draft.abstract)}{count(len(draft.references), 'reference')}"
    yield ""
    rows = [
        (each.edition.acronym, ", ".join(rank_names(each.edition.ranks)[:2]), _when(each, now), each.reason)
        for each in advice.suggestions
    ]
    if rows:
        yield from table(("conference", "rank", "next deadline", "why"), rows).splitlines()
    else:
        yield f"No conference {'with an open call ' * bool(advice.passed_over)}fits."
    if advice.passed_over:
        yield ""
        yield f"Good fits with no open call: {', '.join(advice.passed_over)}. Add --all for their forecasts."
    if advice.leads:
        yield ""
        yield "Cited, but not in the directory:"
        yield from (f"  {lead.name} ({lead.citations})" for lead in advice.leads[:_MOST_LEADS_SHOWN])
        if more := len(advice.leads[_MOST_LEADS_SHOWN:]):
            yield f"  and {more} more, which --format json lists"


def _when(suggestion: Suggestion, now: datetime) -> str:
    if first := suggestion.next:
        disputed = ", disputed" * bool(first.other)
        return f"{first.deadline.step} {first.value.text} ({time_left(first, now)}{disputed})"
    if forecast := suggestion.forecast:
        was = "was expected" if forecast.is_overdue(open_day(now)) else "expected"
        return f"{was} {wording.period(forecast.earliest, forecast.latest)}"
    return "not known"
