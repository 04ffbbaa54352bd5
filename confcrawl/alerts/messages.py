"""Wording a target's news as plain text, in as few messages as its service allows."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from confcrawl.alerts.news import News
from confcrawl.alerts.sending import Message
from confcrawl.formats.quotations import marked
from confcrawl.formats.records.changes import status_news
from confcrawl.model.schedule import FACTS, PLACE, Evidence, Origin, open_day
from confcrawl.net.urls import as_uri, is_web_address
from confcrawl.reports import wording
from confcrawl.reports.upcoming import time_left
from confcrawl.store.reading.upcoming import Upcoming
from confcrawl.text import count, printable

_NAMED_IN_THE_TITLE = 3
_LONGEST_TITLE = 120


class Batch(NamedTuple):
    message: Message
    keys: set[str]


def batches(news: Sequence[News], title: str, longest: int, now: datetime) -> Iterator[Batch]:
    """There is one, unless the text is over `longest` characters. An edition is never split."""
    group: list[tuple[News, str]] = []
    size = 0
    for each in news:
        text = shortened(_section(each, now), longest)
        if group and size + len(text) > longest:
            yield _batch(group, title)
            group, size = [], 0
        group.append((each, text))
        size += len(text) + 2
    if group:
        yield _batch(group, title)


def shortened(text: str, longest: int) -> str:
    """Cut at the end of a line, so that no date is left incomplete."""
    return text if len(text) <= longest else f"{text[: longest - 2].rpartition(chr(10))[0]}\n…"


def _batch(group: Sequence[tuple[News, str]], title: str) -> Batch:
    news = [each for each, _ in group]
    counts = [
        (sum(bool(each.changes) for each in news), "change"),
        (sum(bool(each.reminders) for each in news), "reminder"),
        (sum(bool(each.call) for each in news), "new call"),
    ]
    names = ", ".join(each.title for each in news[:_NAMED_IN_THE_TITLE])
    names += f" and {len(news) - _NAMED_IN_THE_TITLE} more" * (len(news) > _NAMED_IN_THE_TITLE)
    headline = (
        f"{title}: " * bool(title) + f"{', '.join(count(*each) for each in counts if each[0])}: {names}"
    )
    message = Message(printable(headline)[:_LONGEST_TITLE], "\n\n".join(text for _, text in group))
    return Batch(message, {key for each in news for key in each.keys})


def _section(news: News, now: datetime) -> str:
    lines = [news.title]
    if news.call:
        facts = news.call[0].schedule.facts
        lines[0] += ": new call" + (f" ({facts[PLACE].text})" if PLACE in facts else "")
    proofs: list[str] = []
    for record in news.changes:
        lines.append(f"• {_change(record, news.ahead, now)}")
        proofs += _proof(Evidence.from_keys(record)) if record["quote"] else []
    for each in news.reminders:
        lines.append(f"• {'Take care' if each.other else 'Reminder'}: {_deadline(each, now)}")
    lines += (f"• {_deadline(each, now)}" for each in news.call)
    for each in (*news.reminders, *news.call):
        for value in filter(None, (each.value, each.other)):
            proofs += _proof(value.evidence) if value.evidence.page else []
    # The dates stand first, since a short service may cut the rest.
    quotes = [line for line in proofs if line.startswith("“")]
    links = [line for line in proofs if line not in quotes] or [_link(news.url)]
    return "\n".join(map(printable, dict.fromkeys([*lines, *quotes, *links])))


def _change(record: Mapping[str, Any], ahead: Sequence[Upcoming], now: datetime) -> str:
    if status := status_news(record):
        return status.capitalize()
    subject = wording.subject(record)
    if record["field"] in FACTS:
        old, new = record["old"], record["new"]
    else:
        old, new = (_side(record, side) for side in ("old", "new"))
    if not new:
        return f"{subject} withdrawn; it was {old}"
    remarks = [f"was {old}"] * bool(old)
    remarks += [
        time_left(e, now)
        for e in ahead
        if (e.deadline.step, e.value.text) == (record["field"], record["new"])
    ][:1]
    if record["field"] not in FACTS and record["new"] < open_day(now).isoformat():
        remarks.append("it has passed")
    kind = "corrected" if record["kind"] == "baseline" else record["kind"]
    return f"{subject} {kind}: {new}" + f" ({'; '.join(remarks)})" * bool(remarks)


def _side(record: Mapping[str, Any], side: str) -> str:
    return " ".join(filter(None, (record[side], record[f"{side}_time"], record[f"{side}_timezone"])))


def _deadline(each: Upcoming, now: datetime) -> str:
    deadline, value = each.deadline, each.value
    step = wording.subject({"field": deadline.step, "round": deadline.round})
    when = f"{value.text} {wording.stated_time(value)}" if value.zone or value.time_of_day else value.text
    remarks = [time_left(each, now)]
    if each.other:
        remarks.append(f"disputed, or {each.other.beside(value)}")
    elif deadline.value.standing and deadline.value.standing.origin is Origin.IMPORT:
        remarks.append("not yet confirmed by its site")
    return f"{step}: {when} ({'; '.join(remarks)})"


def _proof(evidence: Evidence) -> list[str]:
    quote = marked(evidence.quote, evidence.struck, mark="(struck out: {})")
    return [f"“{quote}”", _link(evidence.page)] if is_web_address(evidence.page or "") else [f"“{quote}”"]


def _link(url: str) -> str:
    """Escape what `sending` would otherwise alter, and so break."""
    return as_uri(url).replace("@", "%40")
