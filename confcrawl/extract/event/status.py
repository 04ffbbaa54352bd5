"""Applies a site's notices to its event: new days, or a status."""

from collections.abc import Sequence

from confcrawl.extract.event.mentions import EventDays
from confcrawl.extract.event.notices import Notice
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.schedule import CANCELLED, POSTPONED, Evidence, Fact
from confcrawl.text import stem

_LEAD = 80  # characters before a date that may say that it has moved
_CONFIDENCE = 0.9  # by judgement, since too few labelled sites have a notice to learn it from


def note_moves(mentions: Sequence[EventDays], notices: Sequence[Notice], site: EditionPages) -> None:
    """Marks the days to which the event is said to have moved, and those that it had before."""
    words, lines = site.vocabulary.notices, [each.line for each in notices if each.status == POSTPONED]

    def lead(mention: EventDays) -> list[str]:
        line, mark = mention.line, mention.mark
        before = line.cluster.terms_in(max(mark.start - _LEAD, 0), mark.start) if line and mark else []
        return before[: -1 if before[-1:] == ["the"] else None]

    planned = [mention for mention in mentions if words.planned_for.ending(lead(mention))]
    told = [
        mention
        for mention in mentions
        if mention not in planned and not (mention.mark and mention.mark.struck)
        if mention.line in lines or (mention.has("period") and not mention.has("other_track"))
        if words.moved_to.ending(lead(mention))
        or (mention.line in lines and (lead(mention)[-1:] == ["to"] or words.now_on.ending(lead(mention))))
        if mention.line in lines or not any(map(mention.has, ("other_label", "period_of_other_event")))
    ]
    # Of several moves the last counts.
    latest = max(told, key=lambda mention: mention.start, default=None)
    for mention in mentions:
        if latest and mention in told and mention.start == latest.start:
            for name in ("other_year", "news", "other_label", "weak_other_label", "says_due"):
                mention.features.pop(f"event.{name}", None)
            mention.note(new_days=True)
        elif latest and mention.start != latest.start:
            mention.note(replaced=mention in planned, before_the_move=mention.last < latest.start)
        else:
            mention.note(replaced=mention in planned and bool(lines) and not latest)


def status_of(
    notices: Sequence[Notice], days: EventDays | None, mentions: Sequence[EventDays], site: EditionPages
) -> Fact | None:
    """`days` are those chosen. An event that has its new days is no longer postponed."""

    def are_new(notice: Notice) -> bool:
        if days is None:
            return False
        months = {number for name, number in site.vocabulary.months.items() if stem(name) in notice.rest}
        old = {each.start for each in mentions if each.has("replaced") and each.end != each.start}
        is_foretold = months == {days.start.month} or list(notice.rest[:2]) == ["to", str(days.start.year)]
        is_told = any(each.has("new_days") and each.start == days.start for each in mentions)
        return is_told or is_foretold or bool(old and days.start > max(old))

    standing = [each for each in notices if each.status == CANCELLED or not are_new(each)]
    notice = min(standing, key=lambda each: (each.status != CANCELLED, each.line is None), default=None)
    return notice and Fact(notice.status, Evidence(notice.quote, notice.page, _CONFIDENCE))
