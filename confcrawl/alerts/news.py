"""What a target has not yet been told: changes, reminders and new calls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from confcrawl.alerts.targets import Target
from confcrawl.model.names import titled
from confcrawl.model.schedule import FIRM, SUBMISSIONS
from confcrawl.model.steps import DUE_STEPS, USUAL_STEPS
from confcrawl.reports.net_changes import net_changes
from confcrawl.store import alerts
from confcrawl.store.db.queries import Connection
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.store.reading import history
from confcrawl.store.reading.filters import narrowed
from confcrawl.store.reading.upcoming import Upcoming, upcoming


@dataclass
class News:
    """Of one edition."""

    title: str = ""
    url: str = ""
    ahead: Sequence[Upcoming] = ()
    changes: list[dict[str, Any]] = field(default_factory=list)
    reminders: list[Upcoming] = field(default_factory=list)
    call: list[Upcoming] = field(default_factory=list)  # the deadlines of a new call's next round
    keys: set[str] = field(default_factory=set)  # what counts as sent once this is

    @property
    def is_empty(self) -> bool:
        """There may still be keys, as of a deadline that moved and came back."""
        return not (self.changes or self.reminders or self.call)


def pending(connection: Connection, target: Target, since: datetime, now: datetime) -> list[News]:
    """Changes come first, then reminders, then new calls, each with the nearest date first."""
    ahead: dict[str, list[Upcoming]] = defaultdict(list)
    for each in upcoming(connection, target.filters, target.filters.steps or USUAL_STEPS, now):
        ahead[each.edition.id].append(each)
    selection = history.ChangeSelection(since=since, with_baselines=True)
    filters = replace(target.filters, upcoming=True)
    changes: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for entry in history.changes(connection, narrowed(connection, filters, selection, now)):
        if entry["kind"] != ChangeKind.BASELINE or (entry["old"] and entry["new"]):
            changes[entry["edition_id"]].append(entry)

    keys = [_change_key(entry) for own in changes.values() for entry in own]
    keys += [_call_key(key) for key in ahead]
    keys += [key for own in ahead.values() for each in own for key in _reminder_keys(target, each, now)]
    sent = alerts.sent(connection, target.id, keys)
    found = [_news(target, key, ahead[key], changes[key], sent, now) for key in {**ahead, **changes}]
    return sorted(
        (each for each in found if each.keys), key=lambda each: (not each.changes, not each.reminders)
    )


def _news(
    target: Target,
    edition_id: str,
    ahead: Sequence[Upcoming],
    entries: Sequence[dict[str, Any]],
    sent: set[str],
    now: datetime,
) -> News:
    news, entries = News(ahead=ahead), [entry for entry in entries if _change_key(entry) not in sent]
    if ahead:
        edition = ahead[0].edition
        news.title, news.url = titled(edition.acronym, edition.year), edition.url
    elif entries:
        news.title, news.url = titled(entries[0]["acronym"], entries[0]["year"]), entries[0]["url"]
    news.keys = set(map(_change_key, entries))
    news.changes = list(net_changes(entries))

    open_ = [each for each in ahead if each.deadline.step in SUBMISSIONS]
    if open_ and _call_key(edition_id) not in sent:
        news.keys.add(_call_key(edition_id))
        # Of a call that the target has never heard of, the deadlines say more than their history.
        news.changes = [
            each for each in news.changes if each["old"] or not each["new"] or each["field"] == "status"
        ]
        news.call = [each for each in open_ if each.deadline.round_id == open_[0].deadline.round_id]

    changed = {(each["field"], each["new"]) for each in news.changes}
    news.call = [each for each in news.call if (each.deadline.step, each.value.text) not in changed]
    for each in ahead:
        if due := set(_reminder_keys(target, each, now)) - sent:
            news.keys |= due
            if each not in news.call and (each.other or (each.deadline.step, each.value.text) not in changed):
                news.reminders.append(each)
    return news


def _change_key(entry: dict[str, Any]) -> str:
    return f"change {entry['id']}"


def _call_key(edition_id: str) -> str:
    return f"call {edition_id}"


def _reminder_keys(target: Target, each: Upcoming, now: datetime) -> Iterator[str]:
    """Yield a key for each reminder whose time has come. A deadline that moves is reminded of again."""
    deadline, rival = each.deadline, each.deadline.value.rival
    if rival and deadline.step in SUBMISSIONS and rival.evidence.confidence >= FIRM:  # this cannot wait
        yield f"dispute {each.edition.id} {deadline.round_id} {deadline.step} {rival.text}"
    if target.filters.steps or deadline.step in DUE_STEPS:
        for span in target.remind:
            if each.left(now) <= span:
                which = f"{each.edition.id} {deadline.round_id} {deadline.step} {each.value.text}"
                yield f"remind {which} {span // timedelta(hours=1)}h"
