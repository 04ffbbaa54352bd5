"""The write policy: what tonight's reading does to the stored schedule. Pure: no SQL, no clock.

The aim is that the directory matches what a first crawl of the site would find now, except for values that a
person set and dates that the site has only stopped showing. See docs/reference/write-policy.md.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from confcrawl.model.schedule import (
    EVENT_DAYS,
    MAIN_TRACK,
    NAME,
    POSTPONED,
    STATUS,
    SUBMISSION_URL,
    URL,
    Fact,
    Field,
    Findings,
    Origin,
    Round,
    Schedule,
    Value,
    impossible_pairs,
)
from confcrawl.store.policy.comparison import (
    AnyValue,
    ChangeKind,
    are_the_same,
    is_same_week,
    kind_of,
    same_moment,
)
from confcrawl.store.policy.confirmation import confirmed
from confcrawl.store.policy.plans import Plan, Rejection, Write, WriteContext
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.policy.rounds import SAME_ROUND_DAYS, follow_rounds
from confcrawl.systems.agreement import agreed

# A misreading also repeats every night, so only a reading this confident replaces an imported value
# unreviewed.
_SURE_AGAINST_AN_IMPORT = 0.98


def decide(stored: Schedule, sure: Schedule, findings: Findings, now: WriteContext) -> list[Plan]:
    read, judge = findings.with_unsure, _Judge(stored, sure, findings, now)
    plans = [Plan([*judge.event(), *judge.facts()])]
    # If no round was read, "to be announced" applies to the current round.
    current = None if read.rounds else stored.current_round(now.today)
    for old, new in follow_rounds(stored.rounds, read.rounds, now.today, findings.replaced):
        is_meant = bool(new.deadlines) or old is current
        writes = judge.dates(old.deadlines if old else {}, new.deadlines, old.id if old else None, is_meant)
        writes = judge.with_the_system(old, new, writes)
        if old and read.rounds and not new.deadlines:
            if old.is_from_a_system or not all(each.is_from_a_system for each in read.rounds):
                writes += judge.round_gone(old, [write.field for write in writes])
        elif old and not read.rounds[1:]:
            writes += judge.earlier_rival(old, writes)
        if (old and is_meant) or (new.deadlines and any(write.is_change for write in writes)):
            writes += judge.minor(MAIN_TRACK, stored.further_steps(old) if old else {}, new.name)
        plans.append(Plan(writes, MAIN_TRACK, new.name or (old.name if old else ""), old.id if old else None))
    for track, name in dict.fromkeys((o.track, o.round_name) for o in (*sure.others, *stored.others)):
        if track != MAIN_TRACK:
            plans.append(Plan(judge.minor(track, _others(stored, track, name), name), track, name))
    return [plan for plan in plans if plan.writes]


def is_a_stranger(stored: Schedule, plans: Sequence[Plan], findings: Findings, now: WriteContext) -> bool:
    """Whether the site no longer seems to be the edition's: a lapsed domain may have a new owner."""
    confirms = any(write.kind is ChangeKind.CONFIRMED for plan in plans for write in plan.writes)
    is_over = any(stored.values()) and stored.is_long_over(now.year, now.today)
    return is_over and not findings.names_itself and not confirms


def _others(schedule: Schedule, track: str, round_name: str) -> dict[str, Value]:
    return {o.step: o.value for o in schedule.others if (o.track, o.round_name) == (track, round_name)}


class _Judge:
    def __init__(self, stored: Schedule, sure: Schedule, findings: Findings, now: WriteContext) -> None:
        self._stored, self._sure, self._findings, self._now = stored, sure, findings, now
        self._is_partial = any(map(now.missed, stored.values()))
        # A missing value only means something if every page was read and gave some values.
        self._is_whole = not now.unread_pages and not all(map(_is_a_systems, findings.with_unsure.values()))

    def event(self) -> list[Write]:
        """The first and last day are written together or held together."""
        stored, read = self._stored.event, self._findings.with_unsure.event
        writes = [] if _is_imported_week(stored, read) else self.dates(stored, read, None, is_meant=True)
        reason = next((write.held for write in writes if write.held), None)
        return [replace(write, held=reason) if write.is_change and write.new else write for write in writes]

    def dates(
        self, stored: Mapping[Field, Value], read: Mapping[Field, Value], round_id: int | None, is_meant: bool
    ) -> list[Write]:
        """Judge a round's deadlines or the event's days. `is_meant`: "to be announced" applies to them."""
        writes = {}
        for name in Field:
            old, new = stored.get(name), read.get(name)
            if new:
                write = self._compare(MAIN_TRACK, round_id, name, old, new)
                if write and write.is_change:
                    write = replace(write, held=self._objection(write, new))
            else:
                withdrawal = self._withdrawal(round_id, name, old) if is_meant else None
                write = withdrawal or self._misread(MAIN_TRACK, name, old)
            if write:
                writes[name] = write
        for name in self._left_behind(stored, read, writes):
            writes[name] = Write(name, stored[name], None, ChangeKind.WITHDRAWN)
        return self._in_order(stored, read, writes)

    def with_the_system(self, stored: Round | None, read: Round, writes: list[Write]) -> list[Write]:
        """Hold the other side of each difference between the site and its submission system."""
        for rival in self._findings.rivals:
            name, value, shown = rival.step, rival.value, read.deadlines.get(rival.step)
            if not shown or shown.day != rival.against:
                continue
            old, round_id = (stored.deadlines.get(name), stored.id) if stored else (None, None)
            is_stored = bool(old and same_moment(old, value))
            is_accepted = old and value.is_from_a_system and old.evidence.page == value.evidence.page
            if is_accepted and self._now.seen_before(shown.evidence):
                # A person has taken the system's word, and the site has said nothing new since.
                followed = self._compare(MAIN_TRACK, round_id, name, old, value)
                writes = [*(write for write in writes if write.field != name), *filter(None, [followed])]
                continue
            stays = is_stored and not any(write.field == name and write.is_change for write in writes)
            is_news = rival.is_fresh or (name, value.text) in self._now.waiting
            if is_news and not stays and not self._is_refused(Rejection(MAIN_TRACK, round_id, name, value)):
                writes = [*writes, Write(name, old, value, kind_of(name, shown, value), Reason.SYSTEM)]
        return writes

    def round_gone(self, stored: Round, settled: Collection[str]) -> Iterator[Write]:
        """Withdraw an open round that has left the site. Past rounds stay, since sites often drop them."""
        reason = None if self._now.is_overdue(Field.PAPER, "") else Reason.ROUND_GONE
        for name, old in stored.deadlines.items() if self._is_whole and stored.due >= self._now.today else ():
            is_kept = self._is_refused(Rejection(MAIN_TRACK, stored.id, name, old, is_withdrawal=True))
            if name not in settled and self._may_go(old) and not is_kept:
                yield Write(name, old, None, ChangeKind.WITHDRAWN, reason)

    def earlier_rival(self, stored: Round, writes: Sequence[Write]) -> Iterator[Write]:
        """When two pages disagree, the later date wins. Hold the earlier one for review if it is new."""
        old, rival, now = stored.deadlines.get(Field.PAPER), self._findings.earlier_paper, self._now
        stands = any(write.field == Field.PAPER and write.kind is ChangeKind.CONFIRMED for write in writes)
        if old and rival and stands and _origin(old) is Origin.CRAWL and not now.first_reading:
            is_new = (Field.PAPER, rival.text) in now.waiting or not now.seen_before(rival.evidence)
            if is_new and not self._is_refused(Rejection(MAIN_TRACK, stored.id, Field.PAPER, rival)):
                yield Write(Field.PAPER, old, rival, ChangeKind.MOVED, Reason.UNSURE)

    def facts(self) -> list[Write]:
        stored, read = self._stored.facts, self._sure.facts
        writes = (self._compare(MAIN_TRACK, None, name, stored.get(name), new) for name, new in read.items())
        judged = [replace(write, held=self._objection_to_fact(write)) for write in writes if write]
        old = stored.get(STATUS)
        if old and STATUS not in read and self._is_whole and not _is_protected(old):
            # A site may remove its postponement notice before it announces the new days.
            is_settled = old.text != POSTPONED or bool(self._sure.event)
            withdrawal = Rejection(MAIN_TRACK, None, STATUS, old, is_withdrawal=True)
            if is_settled and not self._is_refused(withdrawal):
                judged.append(Write(STATUS, old, None, ChangeKind.WITHDRAWN))
        return [write for write in judged if not (write.held and write.field in (NAME, SUBMISSION_URL))]

    def minor(self, track: str, stored: Mapping[str, Value], new_round: str) -> list[Write]:
        """Judge other tracks and further steps. They are held for review only if they are locked."""
        read = _others(self._sure, track, new_round)
        writes = [self._compare(track, None, name, stored.get(name), value) for name, value in read.items()]
        unread = stored.keys() - _others(self._findings.with_unsure, track, new_round).keys()
        writes += [self._misread(track, name, stored[name]) for name in sorted(unread - read.keys())]
        return [
            replace(write, held=Reason.LOCKED) if write.is_change and _is_locked(write.old) else write
            for write in writes
            if write and not write.held
        ]

    def _compare(
        self, track: str, round_id: int | None, name: str, old: AnyValue | None, new: AnyValue
    ) -> Write | None:
        now = self._now
        if old and old.text == new.text and now.missed_a_note(old):
            return None
        if old and are_the_same(name, old, new, now.same_place):
            return None if now.missed(old) else Write(name, old, confirmed(old, new), ChangeKind.CONFIRMED)
        if self._is_refused(Rejection(track, round_id, name, new)) or _is_only_grace(old, new):
            return None
        # If a page failed, ignore what the other pages said before: the failed page had outranked it.
        may_be_old = (self._is_partial or now.missed(old)) and (name, new.text) not in now.waiting
        if may_be_old and now.seen_before(new.evidence):
            return None
        return Write(
            name, old, new, self._kind(name, old, new), Reason.PAGE_FAILED if now.missed(old) else None
        )

    def _withdrawal(self, round_id: int | None, name: Field, old: Value | None) -> Write | None:
        """The site says that the date is dropped or to be announced, or that the event is postponed."""
        dropped, now = self._findings.dropped.get(name), self._now
        evidence = dropped or self._findings.to_be_announced.get(name)
        is_postponed = name in EVENT_DAYS and self._sure.status == POSTPONED
        if not old or not evidence or now.missed(old):
            return None
        if self._is_refused(Rejection(MAIN_TRACK, round_id, name, old, is_withdrawal=True)):
            return None
        reason: Reason | None
        if dropped or is_postponed:
            gives_way = (name, old.day) in self._findings.replaced or now.is_overdue(name, "")
            must_wait = _is_locked(old) or (_is_imported(old) and not gives_way)
            reason = (Reason.POSTPONED if is_postponed else Reason.DROPPED) if must_wait else None
        elif _is_protected(old):
            return None  # the site has just not yet announced what a person already knows
        else:
            reason = None if now.is_overdue(name, "") else Reason.WITHDRAWN
        return Write(name, old, evidence, ChangeKind.WITHDRAWN, reason)

    def _misread(self, track: str, name: str, old: Value | None) -> Write | None:
        """Remove a value whose words are still on the page, but are no longer read as this date."""
        now = self._now
        if not old or not self._is_whole or _origin(old) is not Origin.CRAWL or _is_locked(old):
            return None
        # After the event, sites archive their dates in ways that are harder to read.
        if self._stored.is_long_over(now.year, now.today) or not now.still_shown(old.evidence):
            return None
        if self._is_refused(Rejection(track, None, name, old, is_withdrawal=True)):
            return None
        waiting = now.waiting.get((name, ""))
        is_held_back = waiting and waiting.reason == Reason.TOO_MANY
        return Write(name, old, None, ChangeKind.CORRECTED, Reason.TOO_MANY if is_held_back else None)

    def _left_behind(
        self, stored: Mapping[Field, Value], read: Mapping[Field, Value], writes: Mapping[Field, Write]
    ) -> Iterator[Field]:
        """Yield the stored dates that the site dropped when it moved the round's paper deadline far."""
        paper = writes.get(Field.PAPER)
        if paper and paper.is_change and isinstance(paper.old, Value) and isinstance(paper.new, Value):
            is_far = abs((paper.new.day - paper.old.day).days) > SAME_ROUND_DAYS
            yield from (name for name in stored if is_far and name not in read and self._may_go(stored[name]))

    def _may_go(self, stored: Value) -> bool:
        return not (_is_protected(stored) or self._now.missed(stored))

    def _is_refused(self, reading: Rejection) -> bool:
        """Whether this reading was rejected before. A round with no id yet matches any round."""
        return any(
            (other.track, other.field, other.is_withdrawal)
            == (reading.track, reading.field, reading.is_withdrawal)
            and (None in (other.round_id, reading.round_id) or other.round_id == reading.round_id)
            and are_the_same(reading.field, other.value, reading.value, self._now.same_place)
            # Rejecting a misread notice must not block a real one with other words.
            and (reading.field != STATUS or other.value.evidence.quote == reading.value.evidence.quote)
            for other in self._now.refused
        )

    def _objection(self, write: Write, new: Value) -> Reason | None:
        old, now = write.old, self._now
        if new not in self._sure.values():
            return Reason.UNSURE
        waiting = now.waiting.get((write.field, new.text))
        # A reading held by the rewrite limit stays held until it is overdue. Our own corrections stay held
        # for good, since repeating them proves nothing.
        is_held_back = waiting and waiting.reason == Reason.TOO_MANY
        if waiting and is_held_back and (waiting.kind is ChangeKind.CORRECTED or not waiting.is_overdue):
            return Reason.TOO_MANY
        if _is_locked(old):
            return Reason.LOCKED
        if old and _origin(old) is Origin.CRAWL and new.is_from_a_system and not _is_a_systems(old):
            return Reason.SYSTEM  # what the site announced stands, also once it has stopped showing it
        if not (isinstance(old, Value) and _is_imported(old)):
            return None
        if (write.field, old.day) in self._findings.replaced:
            return None
        is_seconded = any(  # when two sources disagree, the site decides
            name == write.field and are_the_same(name, listed, new, now.same_place)
            for name, listed in now.also_listed
        )
        return None if is_seconded or self._outlasts_an_import(write.field, new) else Reason.IMPORTED

    def _objection_to_fact(self, write: Write) -> Reason | None:
        if not (write.is_change and isinstance(write.new, Fact)):
            return write.held
        if write.field == URL:
            return Reason.NEW_LINK
        if _is_imported(write.old) and not self._outlasts_an_import(write.field, write.new):
            return Reason.IMPORTED
        return Reason.LOCKED if _is_locked(write.old) else None

    def _outlasts_an_import(self, name: str, new: AnyValue) -> bool:
        return self._now.is_overdue(name, new.text) and new.evidence.confidence >= _SURE_AGAINST_AN_IMPORT

    def _in_order(
        self, stored: Mapping[Field, Value], read: Mapping[Field, Value], writes: Mapping[Field, Write]
    ) -> list[Write]:
        """Keep the dates in a possible order: drop one that the site no longer gives, or hold the new one."""
        changed = {name: write.new for name, write in writes.items() if write.is_change}
        dropped: dict[Field, Write] = {}
        while True:
            result = {**stored, **changed, **dropped}
            dates = {name: value for name, value in result.items() if isinstance(value, Value)}
            clash = next((pair for pair in impossible_pairs(dates) if changed.keys() & pair), None)
            if clash is None:
                # An unsure reading for a dropped date stays in review.
                kept = (w for name, w in writes.items() if name not in dropped or isinstance(w.new, Value))
                return [*kept, *dropped.values()]
            new, other = clash if clash[0] in changed else clash[::-1]
            is_given = other in read and not (other in writes and writes[other].held is Reason.UNSURE)
            is_outlasted = _is_imported(dates[other]) and self._outlasts_an_import(new, dates[new])
            if is_given or not (self._may_go(dates[other]) or is_outlasted):
                return self._in_order(stored, read, {**writes, new: replace(writes[new], held=Reason.ORDER)})
            dropped[other] = Write(other, stored[other], None, ChangeKind.WITHDRAWN)

    def _kind(self, name: str, old: AnyValue | None, new: AnyValue) -> ChangeKind:
        now, sites_own = self._now, kind_of(name, old, new)
        if name == STATUS and (any(self._stored.values()) or not now.first_reading):
            return sites_own
        if old is None:
            if now.first_reading:
                return ChangeKind.BASELINE
            return ChangeKind.CORRECTED if now.seen_before(new.evidence) else sites_own
        if _origin(old) is not Origin.CRAWL:
            was_the_sites = isinstance(old, Value) and (name, old.day) in self._findings.replaced
            return sites_own if was_the_sites else ChangeKind.CORRECTED
        waiting = now.waiting.get((name, new.text))
        if not now.seen_before(new.evidence) or (waiting and waiting.kind is sites_own):
            return sites_own
        # Old wording cannot be an extension. If the stored value's words are gone, the site has reverted.
        is_taken_back = sites_own is ChangeKind.MOVED and not now.still_shown(old.evidence)
        return ChangeKind.MOVED if is_taken_back else ChangeKind.CORRECTED


def _origin(value: AnyValue) -> Origin:
    return value.standing.origin if value.standing else Origin.CRAWL


def _is_a_systems(value: AnyValue) -> bool:
    return isinstance(value, Value) and value.is_from_a_system


def _is_only_grace(old: AnyValue | None, new: AnyValue) -> bool:
    """Whether a system merely closes a little after the date that was announced."""
    if not (isinstance(old, Value) and isinstance(new, Value)):
        return False
    return new.is_from_a_system and not old.is_from_a_system and agreed(old, new) is not None


def _is_imported(value: AnyValue | None) -> bool:
    """Whether it is imported, unlocked and not yet confirmed by the site."""
    return value is not None and _origin(value) is Origin.IMPORT and not _is_locked(value)


def _is_locked(value: AnyValue | None) -> bool:
    return bool(value and value.standing and value.standing.locked)


def _is_protected(value: AnyValue | None) -> bool:
    return _is_locked(value) or _is_imported(value)


def _is_imported_week(stored: Mapping[Field, Value], read: Mapping[Field, Value]) -> bool:
    """A directory may list the main conference's days and the site the whole week's, or the reverse."""
    is_imported = all(_origin(value) is Origin.IMPORT for value in stored.values())
    if not is_imported or not is_same_week(stored, read):
        return False
    periods = {(days[Field.START].day, days[Field.END].day) for days in (stored, read)}
    return len(periods) == 2 and all(first < last for first, last in periods)  # a single day is no week
