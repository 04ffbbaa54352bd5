"""The keyword class of each of a statement's dates, and whether the wording marks it as old."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from confcrawl.extract.dates.clock_time import TimeMark, mark_times
from confcrawl.extract.dates.reader import LEAP_YEAR, DateMark
from confcrawl.extract.labels.phrases import DateGroup, Line
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.pairing.statements import Statement
from confcrawl.lexicon.vocabulary import Joint, Vocabulary
from confcrawl.model.schedule import DEADLINES, SUBMISSIONS, Field
from confcrawl.text import terms

_REMARK_TERMS = 6
_YEAR = 12 * 31
_DASHES = ("-", "–", "—", "~")


class Meaning(NamedTuple):
    keyword: str
    mark: DateMark


def meanings(statement: Statement, vocabulary: Vocabulary) -> Iterator[Meaning]:
    printed = [mark for line, run in statement.runs for mark in _in_one_zone(line, run, vocabulary)]
    marks = [meant for mark in printed for meant in _as_meant(mark, statement, vocabulary)]
    if abstract := _abstract_among(marks, statement, vocabulary):
        yield from (Meaning(Field.ABSTRACT if mark is abstract else Field.PAPER, mark) for mark in marks)
    else:
        yield from (Meaning(_step(statement, mark, vocabulary), mark) for mark in marks)


def steps_named(text: str, vocabulary: Vocabulary) -> frozenset[str]:
    """Every class that has a word of its own in the text, and not only the one that wins."""
    hits = vocabulary.labels.found(terms(text))
    return frozenset(kind for weights in hits for kind, word in weights.items() if word.is_own)


def is_dropped(statement: Statement, vocabulary: Vocabulary) -> bool:
    """As in "Abstracts: 5 May (no longer required)", where no new date follows."""
    run = statement.runs[-1][1]
    label = statement.owner.phrase.terms if statement.owner and not statement.is_prose else ()
    is_single = len(statement.dates) == 1 and statement.kind in DEADLINES
    remarks = [label, run.after.terms[:_REMARK_TERMS], *map(terms, statement.qualifiers)]
    return is_single and any(vocabulary.dropped.found(words) for words in remarks)


def _in_one_zone(line: Line, run: DateGroup, vocabulary: Vocabulary) -> list[DateMark]:
    """Drop a date that repeats another in a second zone, as in "5 March AoE (6 March, noon UTC)"."""
    if len(run.dates) < 2:
        return run.dates
    ends = [*(mark.start for mark in run.dates[1:]), run.after.end]
    texts = [line.cluster.text[mark.end : end] for mark, end in zip(run.dates, ends, strict=True)]
    # A time and zone follow their date, or precede it in its bracket.
    times = [mark_times(text, vocabulary) for text in texts]
    kept = run.dates[:1]
    for n, (one, other) in enumerate(pairwise(run.dates)):
        days = [day for mark in (one, other) if mark.first and (day := mark.first.in_year(LEAP_YEAR))]
        is_next_day = (
            len(days) == 2 and abs((days[0] - days[1]).days) in (1, 365) and one.struck == other.struck
        )
        own, its = times[n][:1], times[n + 1][:1] or times[n][1:2]
        says_visitors = vocabulary.times.visitors.found(terms(f"{texts[n]} {texts[n + 1]}"))
        if is_next_day and own and own[0].is_visitors and own[0].start < 4 and its:
            kept[-1] = other
        elif not (is_next_day and (says_visitors or _differ_in_zone(own, its))):
            kept.append(other)
    return kept


def _differ_in_zone(own: list[TimeMark], its: list[TimeMark]) -> bool:
    return bool(own and its and own[0].stated.zone and own[0].stated.zone != its[0].stated.zone)


def _as_meant(mark: DateMark, statement: Statement, vocabulary: Vocabulary) -> list[DateMark]:
    """Words can strike a date out: "(was 24 May)", and "moved from 24 to 31 May", which is no period."""
    line, run = statement.run_of(mark)
    lead = line.cluster.terms_in(run.start, mark.start)[-2:]
    if mark is not run.dates[0] and vocabulary.formerly.found(lead):
        return [replace(mark, struck=True)]
    words = run.before.terms[-4:]
    is_moved = vocabulary.extension.found(words[:-1]) or vocabulary.extension.found(run.after.terms[:1])
    if mark is run.dates[0] and is_moved and vocabulary.moved_from.found(words[-1:]):
        old = replace(mark, last=None, struck=True)
        return [old, replace(mark, first=mark.last, last=None)] if mark.last else [old]
    return [mark]


def _step(statement: Statement, mark: DateMark, vocabulary: Vocabulary) -> str:
    is_opening = statement.kind == "opening"
    if is_opening and statement.owner and (mark.last or _is_an_end(statement, mark, vocabulary)):
        # A call that "is open from 1 to 30 May", or "through 30 May", closes on that last day.
        kinds = steps_named(statement.owner.phrase.text, vocabulary) - {"opening", EVENT}
        kinds -= {"other"} if statement.is_prose else set()  # "from the publication of this call"
        return min(kinds, default=statement.kind) if kinds.issubset(SUBMISSIONS) else statement.kind
    if statement.kind in SUBMISSIONS and not mark.last and _is_a_start(statement, mark, vocabulary):
        return "opening"
    if not statement.kind and vocabulary.closing.found(statement.run_of(mark)[1].before.terms[-3:]):
        # "The call opens on 1 May and closes on 30 May."
        kinds = steps_named(statement.lead_in, vocabulary) - {EVENT}
        if "opening" in kinds and (kinds - {"opening"}).issubset(SUBMISSIONS):
            return min(kinds - {"opening"}, default="")
    if not statement.kind:
        # When a site says only "extended to 8 May", it means the papers.
        before = statement.run_of(mark)[1].before
        return Field.PAPER if vocabulary.extended_to.found(before.terms[-4:]) and not before.label else ""
    return statement.kind


def _is_an_end(statement: Statement, mark: DateMark, vocabulary: Vocabulary) -> bool:
    run = statement.run_of(mark)[1]
    words = run.before.terms
    while words and vocabulary.joints.found(words[-1:]) == [Joint.INSIDE]:
        words = words[:-1]
    # "Submissions do not open until 1 May" is no end.
    return bool(vocabulary.until.ending(words)) and not vocabulary.denial.found(words)


def _is_a_start(statement: Statement, mark: DateMark, vocabulary: Vocabulary) -> bool:
    """As in "Submissions: from 11 January", but not in "extended from 11 January"."""
    line, run = statement.run_of(mark)
    if (header := terms("".join(statement.qualifiers[-1:]))) and vocabulary.first_column.covers(header):
        return True
    if _begins_a_struck_period(mark, line, run):
        return True
    if mark.start != run.start or vocabulary.extension.found([*run.before.terms, *run.after.terms[:1]]):
        return False
    following = line.cluster.terms_in(mark.end, run.after.end)[:3]
    is_after = any(start == 0 for start, _, _ in vocabulary.starting_after.scan(following))
    return is_after or bool(vocabulary.starting.ending(run.before.terms))


def _begins_a_struck_period(mark: DateMark, line: Line, run: DateGroup) -> bool:
    """In "1 March – ~~30 April~~ 14 May" only the period's end has moved."""
    for end in run.dates[1:2] if mark is run.dates[0] and not mark.struck else ():
        if end.struck and line.cluster.text[mark.end : end.start].strip() in _DASHES:
            return 0 < (_place_in_year(end) - _place_in_year(mark)) % _YEAR < _YEAR / 2
    return False


def _abstract_among(marks: list[DateMark], statement: Statement, vocabulary: Vocabulary) -> DateMark | None:
    """In "Abstracts / papers: 11 / 25 April" the earlier date is the abstracts', and was not extended."""
    standing = [mark for mark in marks if mark.first and not mark.last and not mark.struck]
    if len(standing) < 2 or len(statement.runs) > 1:
        return None
    words = terms(" ".join([statement.own_text, statement.label_source]))
    if not (vocabulary.first_step.found(words) and vocabulary.second_step.found(words)):
        return None
    between = statement.line.cluster.text[standing[0].end : standing[1].start]
    if vocabulary.extension.found(terms(between)) or not (set(between) & set("/(&") or terms(between)):
        return None

    gap = (_place_in_year(standing[1]) - _place_in_year(standing[0])) % _YEAR
    return standing[0] if 0 < gap <= 31 else standing[1] if gap >= _YEAR - 31 else None


def _place_in_year(mark: DateMark) -> int:
    return mark.first.month * 31 + mark.first.day if mark.first else 0
