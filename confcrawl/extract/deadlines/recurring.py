"""Monthly rounds, as in "the 1st of every month, April 2026 to March 2027"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from confcrawl.extract.dates.parts import PartKind, mark_parts
from confcrawl.extract.dates.reader import DateMark, Day
from confcrawl.extract.deadlines.candidates import Candidate
from confcrawl.extract.deadlines.wording import Wording
from confcrawl.extract.deadlines.years import EventPeriod
from confcrawl.extract.labels.phrases import Line
from confcrawl.extract.labels.scores import STRONG, find_labels
from confcrawl.extract.linear_model import named
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.schedule import Field

_NEARBY_LINES = 3
_NEARBY_TERMS = 5
_MONTHS = range(3, 19)


def monthly_candidates(site: EditionPages, calendar: EventPeriod) -> list[Candidate]:
    for page in site.pages:
        for line in page.lines:
            if (rule := _rule(line, site)) and rule[0] == Field.PAPER:
                found = list(_expand(page, line, rule[1], site))
                fit = found and all(calendar.holds(candidate.day) for candidate in found)
                if fit and not calendar.is_too_early(Field.PAPER, found[-1].day):
                    return found
    return []


def _rule(line: Line, site: EditionPages) -> tuple[str, int] | None:
    """Parse a monthly rule into its step and its day of the month."""
    cluster, vocabulary = line.cluster, site.vocabulary
    for start, end, _ in vocabulary.monthly.scan(cluster.terms):
        near = range(max(start - _NEARBY_TERMS, 0), min(end + _NEARBY_TERMS, len(cluster.terms)))
        numbered = {p.start: p.value for p in mark_parts(cluster, vocabulary) if p.kind is PartKind.ORDINAL}
        for n in sorted(near, key=lambda n: abs(n - start)):
            offset = cluster.spans[n][0]
            in_a_date = any(run.start <= offset < run.end for run in line.runs)
            if not in_a_date and (day := numbered.get(offset) or vocabulary.ordinals.get(cluster.terms[n])):
                labels = find_labels(cluster.terms[max(start - 25, 0) : end + _NEARBY_TERMS], vocabulary)
                return (labels[0].kind if labels else Field.PAPER), day
    return None


def _expand(page: PairedPage, rule: Line, day: int, site: EditionPages) -> Iterator[Candidate]:
    nearby = page.lines[max(rule.index - _NEARBY_LINES, 0) : rule.index + _NEARBY_LINES + 1]
    months = _months([rule], day)
    months = months if len(months) > 1 else _months(nearby, day)
    if len(months) < 2 or max(months) - min(months) + 1 not in _MONTHS:
        return
    source = min(page.statements, key=lambda statement: abs(statement.line.index - rule.index))
    quoted = [line.cluster.text for line in nearby if line is rule or (line.runs and not rule.runs)]
    statement = replace(source, summary=" ".join(quoted))
    wording, setting = Wording(Field.PAPER, STRONG), named("step", monthly=True)
    age = named(
        "current", candidate=True, other_year=site.contexts[source].other_year, hidden=page.hides(rule)
    )
    for month in range(min(months), max(months) + 1):
        if due := Day(month % 12 + 1, day).in_year(month // 12):
            context = replace(site.contexts[source], rounds=[f"{due:%Y-%m}"])
            mark = DateMark(0, 0, Day(due.month, due.day, due.year))
            yield Candidate(due, page.layout.url, -1, wording, context, setting, age, statement, mark)


def _months(lines: Sequence[Line], day: int) -> set[int]:
    """Return the months printed with a year, counted from year 0. A full date must be on the rule's day."""
    named_days = (
        end
        for line in lines
        for run in line.runs
        for mark in run.dates
        for end in (mark.first, mark.last, mark.month)
        if end and end.year and not mark.struck and (end is mark.month or end.day == day)
    )
    return {(end.year or 0) * 12 + end.month - 1 for end in named_days}
