"""The readings of each list, with what the list as a whole says about them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from confcrawl.base.text import terms
from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.deadlines.cycles import name_cycles
from confcrawl.extract.deadlines.meanings import meanings, steps_named
from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.deadlines.wording import wording_features
from confcrawl.extract.deadlines.years import Calendar, settle_years
from confcrawl.extract.labels.scores import EVENT
from confcrawl.extract.linear_model import named
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.site import Site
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

_LONGEST_EXTENSION = 62  # days; dates further apart under one label are rounds
_CERTAINLY_CAMERA_READY = 300  # a label's score


def find_readings(site: Site, calendar: Calendar) -> list[Reading]:
    readings = []
    for page in site.pages:
        lists: dict[int, list[Statement]] = defaultdict(list)
        for statement in page.statements:
            lists[statement.list_number].append(statement)
        by_list = [(_read(entries, page.layout.url, site, calendar), entries) for entries in lists.values()]
        has_timely_round = any(
            reading.step == Field.PAPER and reading.context.rounds and _is_timely(reading, calendar)
            for found, _ in by_list
            for reading in found
        )
        for found, statements in by_list:
            _note_staleness(found, statements, calendar, has_timely_round)
            readings += [reading for reading in found if calendar.holds(reading.day)]
    return readings


def year_of_other_table(pages: Sequence[PairedPage], year: int | None) -> int | None:
    """The last year that the site's deadlines run to, if none of them is in this edition's."""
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


def _read(statements: Sequence[Statement], url: str, site: Site, calendar: Calendar) -> list[Reading]:
    entries = [
        (statement, step, mark, end)
        for statement in statements
        for step, mark in meanings(statement, site.vocabulary)
        if step in (*DEADLINES, *OTHER_STEPS)
        if not _is_the_event(mark, calendar)
        if (end := mark.last or mark.first)  # a period for submissions is over on its last day
    ]
    readings = []
    for (statement, step, mark, printed), settled in zip(
        entries, settle_years([end for *_, end in entries], calendar), strict=True
    ):
        if day := settled.day:
            where = {(url, statement.list_number)}
            features = named("deadline", **{step if step in DEADLINES else "other_step": True})
            features |= wording_features(statement, site)
            reading = Reading(step, day, url, statement, mark, site.contexts[statement], features, where)
            is_late = bool(calendar.start and day > calendar.start)
            reading.note(
                guessed_year=settled.guessed,
                corrected_year=settled.corrected,
                wrong_weekday=printed.weekday not in (None, day.isoweekday()),
                unclear_order=mark.other_order is not None,
                period=mark.last is not None and step in DEADLINES,
                after_the_event=is_late and step != Field.CAMERA_READY,
                final_version_after_the_event=is_late and step == Field.CAMERA_READY,
            )
            readings.append(reading)
    for _, group in groupby(readings, key=lambda reading: (reading.statement, reading.step)):
        _note_replacements(list(group))
    by_track: dict[str, list[Reading]] = defaultdict(list)
    for reading in readings:
        by_track[reading.context.track if reading.has("other_track") else ""].append(reading)
    for same_track in by_track.values():
        name_cycles(same_track)
        _note_sequence([reading for reading in same_track if not reading.has("replaced")], site)
        steps = {
            reading.step for reading in same_track if reading.step in DEADLINES and not reading.has("news")
        }
        for reading in same_track:
            reading.note(
                list_has_other_deadlines=min(len(steps - {reading.step}), 2) / 2,
                clearer_label_in_list=any(_is_clearer(other, reading) for other in same_track),
            )
        for reading in (reading for reading in same_track if reading.has("clearer_label_in_list")):
            reading.features.pop("deadline.strong_label", None)
    return readings


def _is_the_event(mark: DateMark, calendar: Calendar) -> bool:
    """Its days are no period for submissions, whatever heading follows them."""
    days = [(day.month, day.day) for day in (mark.first, mark.last, calendar.start, calendar.end) if day]
    return len(days) == 4 and days[:2] == days[2:]


def _is_clearer(one: Reading, other: Reading) -> bool:
    """Beside "Submission", the row "Paper enrolment" is something else, though it comes first."""
    is_rival = (one.step, one.context.rounds) == (other.step, other.context.rounds) and one.day != other.day
    unlisted = other.features.get("deadline.unlisted_words", 0)
    if is_rival and other.has("lesser_form") and not one.has("lesser_form"):
        return not one.has("unlisted_words")
    if not is_rival or not unlisted or other.has("extension") or other.has("main_track"):
        return False
    is_vague = unlisted >= 0.5 or not other.has("strong_label")
    return one.has("main_track") or (is_vague and not one.has("unlisted_words"))


def _note_replacements(dates: Sequence[Reading]) -> None:
    """Under one label, an unstruck date replaces struck ones, and of equals the latest stands.

    A struck date with no successor has merely passed.
    """
    standing = [reading for reading in dates if not reading.mark.struck]
    days = sorted({reading.day for reading in standing})
    is_rounds = len(days) > 1 and all((b - a).days > _LONGEST_EXTENSION for a, b in pairwise(days))
    if is_rounds and not dates[0].has("extension"):
        for reading in standing:
            reading.context = replace(reading.context, rounds=[str(days.index(reading.day) + 1)])
    else:
        days = [max(reading.day for reading in standing or dates)]
    back_to_tba = not standing and any(
        not mark.first and not mark.struck for mark in dates[0].statement.dates
    )
    for reading in dates:
        reading.note(
            replaced=back_to_tba or reading.day not in days,
            struck=reading.mark.struck,
            extension=reading.day in days and any(other.day not in days for other in dates),
        )


def _note_sequence(readings: Sequence[Reading], site: Site) -> None:
    """A step's place among the others says what its label may not."""
    by_round: dict[tuple[str, ...], list[Reading]] = defaultdict(list)
    has_rounds = any(reading.step == Field.PAPER and reading.context.rounds for reading in readings)
    for reading in sorted(readings, key=lambda reading: reading.day):
        by_round[tuple(reading.context.rounds[-1:]) if has_rounds else ()].append(reading)
    for ordered in by_round.values():
        steps = [reading.step for reading in ordered]
        for n, reading in enumerate(ordered):
            _relabel(reading, steps[:n], steps[n + 1 :])
            if reading.step == Field.NOTIFICATION:
                _note_notification(reading, steps[:n], steps[n + 1 :], site)


def _relabel(reading: Reading, before: Sequence[str], after: Sequence[str]) -> None:
    label = reading.statement.label
    is_vague = reading.step == Field.CAMERA_READY and label and label.score < _CERTAINLY_CAMERA_READY
    if is_vague and Field.NOTIFICATION in after and not {Field.PAPER, Field.NOTIFICATION} & {*before}:
        reading.step = Field.PAPER  # "final submission", before any decision
    elif reading.step == "revision" and Field.NOTIFICATION in before and not reading.context.rounds:
        final_versions = {Field.CAMERA_READY, "revision"}
        if Field.NOTIFICATION in after or not final_versions.isdisjoint([*before, *after]):
            return
        reading.step = Field.CAMERA_READY  # "revised version", with no decision to follow
    else:
        return
    reading.note(relabelled=True)


def _note_notification(reading: Reading, before: Sequence[str], after: Sequence[str], site: Site) -> None:
    """The notification is the accept or reject decision: not an early one, nor the one after a revision."""
    since_paper = before[::-1][: before[::-1].index(Field.PAPER)] if Field.PAPER in before else before[::-1]
    until_paper = after[: after.index(Field.PAPER)] if Field.PAPER in after else after
    is_first, is_last = Field.NOTIFICATION not in since_paper, Field.NOTIFICATION not in until_paper
    revised_before = not is_first and "revision" in since_paper
    revised_after = not is_last and "revision" in until_paper[: until_paper.index(Field.NOTIFICATION)]
    rebutted_after = not is_last and "rebuttal" in until_paper[: until_paper.index(Field.NOTIFICATION)]
    says_final = bool(site.vocabulary.final.found(terms(reading.statement.own_text)))
    reading.note(
        decision_on_abstracts=Field.PAPER in (*before, *after) and _is_about_abstracts(reading, site),
        after_revision=revised_before,
        before_rebuttal=rebutted_after and not revised_after,
        final_decision=says_final and not is_first and not revised_before,
    )


def _is_about_abstracts(reading: Reading, site: Site) -> bool:
    kinds = steps_named(reading.statement.own_text, site.vocabulary)
    return Field.ABSTRACT in kinds and Field.PAPER not in kinds


def _is_timely(reading: Reading, calendar: Calendar) -> bool:
    return calendar.holds(reading.day) and not calendar.is_too_early(reading.step, reading.day)


def _note_staleness(
    readings: Sequence[Reading], statements: Sequence[Statement], calendar: Calendar, has_timely_round: bool
) -> None:
    """A new site may still show last year's table. Its dates are too early, or it ends with that event."""
    deadlines = [reading for reading in readings if reading.step in DEADLINES and not reading.has("replaced")]
    early = [
        reading
        for reading in deadlines
        if not _is_timely(reading, calendar)
        and not (has_timely_round and reading.context.rounds and calendar.holds(reading.day))
    ]
    last = statements[-1]
    event_months = {
        (mark.first.year, mark.first.month) for mark in last.dates if mark.first and mark.first.year
    }
    event_years = {year for year, _ in event_months}
    ends_in_other_year = (
        last.kind == EVENT
        and not last.is_prose
        and bool(event_years)
        and all(
            (r.day.year, r.day.month) <= max(event_months) for r in deadlines if r.step != Field.CAMERA_READY
        )
        and calendar.year not in (None, *event_years)
    )
    for reading in readings:
        reading.note(
            stale_list=ends_in_other_year or len(early) >= len(deadlines) / 2 > 0 or reading in early
        )
