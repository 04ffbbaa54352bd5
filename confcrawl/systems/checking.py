"""A site's reading as it stands once its submission systems have been heard."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from confcrawl.extract.plausibility import check_plausibility
from confcrawl.lexicon import vocabulary
from confcrawl.model.schedule import SUBMISSION_URL, Evidence, Fact, Findings, Schedule
from confcrawl.model.systems import SystemReading
from confcrawl.systems.merging import merge


def cross_check(
    sure: Schedule, findings: Findings, own: Sequence[SystemReading], year: int, threshold: float, today: date
) -> tuple[Schedule, Findings]:
    merged = merge(findings, own, year, threshold, vocabulary.load())
    # Where each round has a system of its own, the link is to the next that is open.
    link = min(own, key=lambda each: _next_day(each, today)).link
    where = Fact(link.url, Evidence(link.quote or link.url, link.page, 1.0))
    unanswered = (closing for each in own if not each.is_fresh for closing in each.closings)
    stale = frozenset(closing.value.evidence.page for closing in unanswered)
    return (
        replace(check_plausibility(merged.schedule, threshold), facts={**sure.facts, SUBMISSION_URL: where}),
        replace(findings, with_unsure=merged.schedule, rivals=tuple(merged.rivals), stale_pages=stale),
    )


def _next_day(reading: SystemReading, today: date) -> date:
    return min((each.value.day for each in reading.closings if each.value.day >= today), default=date.max)
