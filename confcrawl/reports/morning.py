"""The morning report, as plain text for cron to mail."""

from collections.abc import Sequence
from datetime import datetime

from confcrawl.formats.records.changes import change_for_people, change_record, hold_record
from confcrawl.model.edition import Outcome
from confcrawl.model.schedule import Origin
from confcrawl.reports.changes import hold_for_people
from confcrawl.reports.imports import in_words
from confcrawl.reports.wording import telling_id, time_left
from confcrawl.store.reading.report import UPCOMING, NearDeadline, Report
from confcrawl.text import count, printable

_MOST_LISTED = 25


def report_for_people(report: Report) -> str:
    since = f"{report.since:%Y-%m-%d %H:%M} UTC"
    lines = [
        f"confcrawl: {count(len(report.changes), 'change')}, {len(report.to_review)} to review, "
        f"{count(len(report.newly_failing), 'site')} newly failing, "
        f"{count(len(report.unconfirmed), 'deadline')} unconfirmed",
        f"No crawl has run since {since}, though editions were due."
        if report.is_stalled
        else f"{count(len(report.runs), 'run')} since {since}.",
    ]
    lines += _section(
        "Runs that went wrong",
        [[printable(f"Run {run['run']} {run['status']}. {run['note']}".strip())] for run in report.bad_runs],
        "confcrawl runs",
    )
    lines += _section(
        "Alerts that could not be sent, and are kept",
        [[printable(f"{target['label']}: {target['failure']}")] for target in report.failing_targets],
        "confcrawl notify",
    )
    lines += _section(
        "Changes",
        [change_for_people(change_record(entry)) for entry in report.changes],
        f"confcrawl changes --since {report.since:%Y-%m-%dT%H:%MZ}",
    )
    lines += _section(
        "Disputed deadlines; readers count down to the earlier date",
        [[printable(_disputed(entry, report.now))] for entry in report.disputed],
        "confcrawl review",
    )
    lines += _section(
        "To review, with `confcrawl review accept ID` or `reject ID`",
        [hold_for_people(hold_record(entry)) for entry in report.to_review],
        "confcrawl review",
    )
    lines += _section(
        "Newly failing",
        [
            [printable(f"{telling_id(visit)}: {visit['outcome']} ({visit['detail']})")]
            for visit in report.newly_failing
        ],
        "confcrawl runs N",
    )
    if report.still_failing:
        more = ", ..." if len(report.still_failing) > _MOST_LISTED else ""
        named = ", ".join(report.still_failing[:_MOST_LISTED]) + more
        lines += ["", printable(f"Still failing ({len(report.still_failing)}): {named}")]
    lines += _section(
        f"Due within {UPCOMING.days} days, and not confirmed",
        [[printable(_unconfirmed(entry))] for entry in report.unconfirmed],
        "confcrawl export --format jsonl",
    )
    return "".join(f"{line}\n" for line in lines)


def _section(title: str, entries: Sequence[Sequence[str]], command: str) -> list[str]:
    lines = [f"  {line}" for entry in entries[:_MOST_LISTED] for line in entry]
    if (more := len(entries) - _MOST_LISTED) > 0:
        lines.append(f"  and {more} more: see `{command}`")
    return ["", title, *lines] if entries else []


def _disputed(entry: NearDeadline, now: datetime) -> str:
    safest = entry.value.safest
    other = (entry.value.rival or safest) if safest is entry.value else entry.value
    closes = safest.instant or safest.earliest
    span = closes - now if closes else safest.day - now.date()
    left = "passed" if span.days < 0 else f"{time_left(span) if closes else count(span.days, 'day')} left"
    return (
        f"{telling_id(vars(entry.edition))}: {entry.field} {in_words(safest)} ({left}) or {in_words(other)}"
    )


def _unconfirmed(entry: NearDeadline) -> str:
    standing, visit = entry.value.standing, entry.last_visit
    was_read = standing and standing.origin is Origin.CRAWL
    when = f", last confirmed {standing.confirmed_at:%Y-%m-%d}" if standing and was_read else ""
    if not visit:
        why = "not visited yet"
    elif standing and standing.confirmed and was_read:
        why = "not visited since"
    else:
        why = "the site did not bear it out" if visit["outcome"] == Outcome.READ else visit["outcome"]
    return f"{telling_id(vars(entry.edition))}: {entry.field} {entry.value.day}{when} ({why})"
