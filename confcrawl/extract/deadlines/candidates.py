"""Finds every printed date that may be a deadline. The model decides its step, track and round."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.deadlines.meanings import is_dropped, meanings
from confcrawl.extract.deadlines.wording import Wording, dates_are_called, setting_features, wording_of
from confcrawl.extract.deadlines.years import DayWithYear, EventPeriod, settle_years
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.context import Context
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.layout import Visibility
from confcrawl.model.schedule import DEADLINES, Field

OTHER_STEPS = (
    "opening",
    "early_rejection",
    "rebuttal",
    "revision",
    "commitment",
    "supplementary",
    "registration",
)

_LONGEST_ROUND = 250  # days
_LONGEST_EXTENSION = 62  # days; of dates further apart under one label, neither replaces the other


@dataclass(frozen=True, eq=False)
class Candidate:
    day: date
    page: str
    list_number: int
    wording: Wording
    context: Context
    setting: Features  # features that apply to every step
    age: Features  # features for whether it belongs to this edition
    statement: Statement
    mark: DateMark
    is_replaced: bool = False  # by another date under the same label
    is_extension: bool = False
    in_document: bool = False

    @property
    def keyword(self) -> str:
        return self.wording.keyword


class _Dated(NamedTuple):
    statement: Statement
    keyword: str
    mark: DateMark
    day: date
    features: Features


def find_candidates(site: EditionPages, calendar: EventPeriod, outdated: Collection[str]) -> list[Candidate]:
    """`outdated` are the URLs of the documents that the site's pages show to be out of date."""
    candidates: list[Candidate] = []
    for page in site.pages:
        url, lists = page.layout.url, defaultdict(list)
        for statement in page.statements:
            lists[statement.list_number].append(statement)
        by_list = [
            (list(_dated(statements, site, calendar)), statements[-1]) for statements in lists.values()
        ]
        has_timely_round = _has_timely_round([d for dated, _ in by_list for d in dated], site, calendar)
        for dated, last in by_list:
            early = [
                d
                for d in dated
                if d.keyword in DEADLINES and not d.mark.struck and not _is_timely(d, calendar)
                if not (has_timely_round and calendar.holds(d.day))
            ]
            age = _age_of_list(dated, early, last, calendar) | named("current", old_document=url in outdated)
            for same in _by_label(dated):
                candidates += _under_one_label(same, url, age, early, site)
    return [candidate for candidate in candidates if calendar.holds(candidate.day)]


def _dated(statements: Sequence[Statement], site: EditionPages, calendar: EventPeriod) -> Iterator[_Dated]:
    entries = [
        (statement, keyword, mark, end)
        for statement in statements
        for keyword, mark in meanings(statement, site.vocabulary)
        if (keyword or statement.owner) and not _is_the_event(mark, calendar)
        if (end := mark.last or mark.first)  # a period for submissions is over on its last day
    ]
    # A deadline's year follows from the other deadlines, and not from the news between them.
    settled: dict[int, DayWithYear] = {}
    for are_steps in (True, False):
        its = [n for n, entry in enumerate(entries) if (entry[1] in (*DEADLINES, *OTHER_STEPS)) == are_steps]
        settled |= dict(zip(its, settle_years([entries[n][3] for n in its], calendar), strict=True))
    for n, (statement, keyword, mark, printed) in enumerate(entries):
        if day := settled[n].day:
            features = named(
                "step",
                guessed_year=settled[n].guessed,
                corrected_year=settled[n].corrected,
                wrong_weekday=printed.weekday not in (None, day.isoweekday()),
                unclear_order=mark.other_order is not None,
                period=mark.last is not None and keyword not in OTHER_STEPS,
            )
            yield _Dated(statement, keyword, mark, day, features)


def _is_the_event(mark: DateMark, calendar: EventPeriod) -> bool:
    """Whether the period is the event's own days, which are never a submission period."""
    days = [(day.month, day.day) for day in (mark.first, mark.last, calendar.start, calendar.end) if day]
    return len(days) == 4 and days[:2] == days[2:]


def _by_label(dated: Sequence[_Dated]) -> list[list[_Dated]]:
    """Group dates by label. A struck-out row and its repeat with a new date are one group."""
    groups: list[list[_Dated]] = []
    for previous, each in zip((None, *dated), dated, strict=False):
        is_repeated = (
            previous
            and previous.mark.struck
            and 0 < (each.day - previous.day).days <= _LONGEST_EXTENSION
            and previous.statement.own_texts == each.statement.own_texts
        )
        is_same_label = previous and previous.keyword == each.keyword
        if not (previous and is_same_label and (previous.statement is each.statement or is_repeated)):
            groups.append([])
        groups[-1].append(each)
    return groups


def _under_one_label(
    dates: Sequence[_Dated], url: str, age: Features, early: Sequence[_Dated], site: EditionPages
) -> Iterator[Candidate]:
    """Make one label's candidates. Unstruck dates replace struck ones, and of close dates the latest wins.

    A struck date with no successor has merely passed.
    """
    statement, context = dates[-1].statement, site.contexts[dates[-1].statement]
    wording, setting = wording_of(statement, dates[0].keyword, site), setting_features(statement, site)
    says_extended = "step.says_extended" in setting
    standing = sorted({dated.day for dated in dates if not dated.mark.struck})
    is_withdrawn = not standing and _is_to_come(statement, site)
    is_withdrawn |= is_dropped(statement, site.vocabulary)
    are_apart = all((later - earlier).days > _LONGEST_EXTENSION for earlier, later in pairwise(standing))
    if says_extended or not are_apart or not standing:
        standing = [max(standing or [dated.day for dated in dates])]
    age = age | named(
        "current",
        candidate=True,
        other_year=context.other_year,
        hidden=statement.visibility is Visibility.HIDDEN,
        original_schedule=dates_are_called(statement, site.vocabulary.formerly, site),
    )
    for dated in dates:
        stands = dated.day in standing
        yield Candidate(
            dated.day,
            url,
            statement.list_number,
            wording,
            context,
            setting | dated.features,
            age | named("current", too_early=dated in early),
            dated.statement,
            dated.mark,
            is_replaced=is_withdrawn or not stands,
            is_extension=stands and (says_extended or any(other.day not in standing for other in dates)),
            in_document=url in site.linked_documents,
        )


def _is_to_come(statement: Statement, site: EditionPages) -> bool:
    """Whether a struck date awaits a successor: "TBA" or "postponed" follows, or words cancel it."""
    line, run = statement.runs[-1]
    is_moved = len(statement.dates) == 1 and site.vocabulary.extension.found(run.after.terms[:1])
    is_unknown = any(not mark.first and not mark.struck for mark in statement.dates)
    is_old = len(statement.dates) == 1 and not line.cluster.word_at(run.start).struck  # "extended from 1 May"
    return is_unknown or is_old or bool(is_moved and not line.cluster.word_at(run.after.end - 1).struck)


def _has_timely_round(dated: Sequence[_Dated], site: EditionPages, calendar: EventPeriod) -> bool:
    """Whether the page has a timely round of several. If so, an earlier one may be over a year ahead."""
    papers = [each for each in dated if each.keyword == Field.PAPER and not each.mark.struck]
    papers.sort(key=lambda paper: (paper.statement.own_texts[:1], paper.day))
    repeats = [
        later
        for earlier, later in pairwise(papers)
        if earlier.statement.own_texts[:1] == later.statement.own_texts[:1]
        if _LONGEST_EXTENSION < (later.day - earlier.day).days < _LONGEST_ROUND
    ]
    named_rounds = (d for d in dated if d.keyword == Field.PAPER and site.contexts[d.statement].rounds)
    return any(_is_timely(paper, calendar) for paper in (*repeats, *named_rounds))


def _is_timely(dated: _Dated, calendar: EventPeriod) -> bool:
    return calendar.holds(dated.day) and not calendar.is_too_early(dated.keyword, dated.day)


def _age_of_list(
    dated: Sequence[_Dated], early: Sequence[_Dated], last: Statement, calendar: EventPeriod
) -> Features:
    """Detect last year's table on a new site: its dates are too early, or it ends with last year's event."""
    deadlines = [d for d in dated if d.keyword in DEADLINES and not d.mark.struck]
    deadlines += [] if deadlines else [d for d in dated if d.keyword in DEADLINES]
    early = early or [d for d in deadlines if d.mark.struck and not _is_timely(d, calendar)]
    months = {(mark.first.year, mark.first.month) for mark in last.dates if mark.first and mark.first.year}
    ends_in_other_year = (
        last.kind == EVENT
        and not last.is_told
        and bool(months)
        and all(
            (d.day.year, d.day.month) <= max(months) for d in deadlines if d.keyword != Field.CAMERA_READY
        )
        and calendar.year not in (None, *(year for year, _ in months))
    )
    return named("current", stale_list=ends_in_other_year or len(early) >= len(deadlines) / 2 > 0)


def year_of_other_table(pages: Sequence[PairedPage], year: int | None) -> int | None:
    """Return the last year in the site's lists of deadlines, unless it is this edition's year."""
    lists: dict[tuple[int, int], list[Statement]] = defaultdict(list)
    for n, page in enumerate(pages):
        for statement in page.statements:
            if not statement.is_prose:
                lists[n, statement.list_number].append(statement)
    listed = (
        s for entries in lists.values() if len({s.kind for s in entries} & {*DEADLINES}) > 1 for s in entries
    )
    last = max((mark.first.year or 0 for s in listed for mark in s.dates if mark.first), default=0)
    return last if last and last != year else None
