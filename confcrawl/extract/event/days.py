"""The event's days (Mattes 2011, section 3.9).

They seldom have a label. The 2011 rule, the commonest period, is here one feature among others.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from statistics import median_low

from confcrawl.extract.event.banner_days import banner_mentions
from confcrawl.extract.event.mentions import EventDays, event_mentions, length_features
from confcrawl.extract.labels.scores import EVENT_END, EVENT_START, STRONG
from confcrawl.extract.linear_model import Decision, Weights, best_first, named, score
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.schedule import DEADLINES, LONGEST_QUOTE

_MOST_OPTIONS = 6
_MOST_WEIGHED = 40
_SOON = 150  # days
_CREDIBLE = -2.5
_DAY = timedelta(days=1)


def find_event_mentions(site: EditionPages) -> list[EventDays]:
    if site.subject.is_a_special_issue:
        return []
    mentions = [days for n, page in enumerate(site.pages) for days in event_mentions(page, n == 0, site)]
    in_banners = [days for banner in site.banners for days in banner_mentions(banner, site)]
    return [*_joined_ends(mentions, site), *_programme_days(mentions, site), *in_banners]


def event_decision(
    mentions: Sequence[EventDays], site: EditionPages, weights: Weights
) -> Decision[EventDays]:
    by_days: dict[tuple[date, date | None], list[EventDays]] = defaultdict(list)
    _note_documents(mentions, site, weights)
    for mention in mentions:
        by_days[mention.start, mention.end].append(mention)
    deadlines = _printed_deadlines(site)
    middle = median_low(deadlines) if deadlines else date.min
    options = []
    for (start, end), same in by_days.items():
        ranked = best_first(same, weights)
        # Among good mentions, prefer a page to a document as evidence.
        ranked.sort(key=lambda mention: mention.has("in_document") or score(mention.features, weights) <= 1)
        credible = [mention for mention in ranked[:4] if score(mention.features, weights) > _CREDIBLE]
        ranked[0].note(
            in_title=any(mention.has("in_title") for mention in same),
            repeated=max(len(credible) - 1, 0) / 3,
            replaced_elsewhere=not ranked[0].has("replaced")
            and any(mention.has("replaced") for mention in same),
            same_day_as_deadline=start == end and start in deadlines,
            soon_after_the_deadlines=bool(deadlines) and 0 < (start - max(deadlines)).days < _SOON,
            before_deadlines=(end or start) < middle,
        )
        options.append(ranked[0])
    options = best_first(options, weights)[:_MOST_WEIGHED]
    _note_nesting(options, site, weights)
    is_satellite = site.subject.is_workshop

    def agree(one: EventDays, other: EventDays) -> bool:
        """The main conference's days do not contradict the whole week's."""
        periods = [
            each for each in (one, other) if each.has("period") and not each.has("period_of_other_event")
        ]
        is_main_part = len(periods) == 2 and _within(one, other) and not one.has("programme_days")
        return one is other or (
            not is_satellite and (is_main_part or (one in periods and _within(other, one)))
        )

    return Decision.at_most_one(best_first(options, weights)[:_MOST_OPTIONS], agree)


def _note_documents(mentions: Sequence[EventDays], site: EditionPages, weights: Weights) -> None:
    on_pages = {
        (mention.start, mention.end)
        for mention in mentions
        if mention.page not in site.linked_documents and mention.end and score(mention.features, weights) > 1
    }
    for mention in mentions:
        if mention.page in site.linked_documents:
            is_overruled = bool(on_pages) and (mention.start, mention.end) not in on_pages
            mention.note(in_document=True, page_says_otherwise=is_overruled)


def _within(inner: EventDays, outer: EventDays) -> bool:
    return inner is not outer and outer.start <= inner.start and inner.last <= outer.last


def _note_nesting(options: Sequence[EventDays], site: EditionPages, weights: Weights) -> None:
    """Days within the event's are part of its programme, unless this is a workshop at a conference."""
    periods = [option for option in options if option.has("period") and score(option.features, weights) > -1]
    periods = [period for period in periods if not period.has("programme_days")] or periods
    is_satellite = site.subject.is_workshop
    named_hosts = [
        option for option in options if option.has("period_of_other_event") and not option.has("other_year")
    ]
    for option in options:
        is_free = not (option.has("other_label") or option.has("period_of_other_event"))
        option.note(
            during_the_host=is_satellite and is_free and any(_within(option, host) for host in named_hosts)
        )
        is_stated = option.has("period") and not option.has("programme_days")
        hosts = [p for p in periods if _within(option, p) and not (p.has("programme_days") and is_stated)]
        is_named = option.has("event_label") or option.has("this_conference") or option.has("place_beside")
        is_guest = is_satellite or (bool(hosts) and all(host.has("period_of_other_event") for host in hosts))
        if is_guest and is_named and score(option.features, weights) > _CREDIBLE:
            for host in hosts:
                host.note(host_of_own_day=(host.last - host.start).days > 1)
                is_own = host.has("this_conference") and not host.has("period_of_other_event")
                host.note(
                    host_called_this_event=host.has("host_of_own_day") and is_own and option.has("period")
                )
                option.note(part_of_a_period=not host.has("host_of_own_day"))
        else:
            option.note(part_of_a_period=bool(hosts))


def _joined_ends(mentions: Sequence[EventDays], site: EditionPages) -> Iterator[EventDays]:
    """Where one row says when it begins and another when it ends, they are one period."""
    ends = {m.page: m for m in mentions if m.statement and m.statement.kind == EVENT_END}
    for mention in mentions:
        kind = mention.statement.kind if mention.statement else ""
        if kind == EVENT_START and mention.end == mention.start:
            end, mention.end = ends.get(mention.page), None
            if end and end.start >= mention.start:
                mention.end, mention.quote = end.start, f"{mention.quote} {end.quote}"[:LONGEST_QUOTE]
                mention.features.pop("event.workshop_of_one_day", None)
                mention.features |= length_features(mention.start, end.start, site.subject)
        if kind != EVENT_END:
            yield mention


def _programme_days(mentions: Sequence[EventDays], site: EditionPages) -> Iterator[EventDays]:
    """Join consecutive days that each head a section of one page, as in a programme."""
    by_page: dict[str, dict[date, EventDays]] = defaultdict(dict)
    for mention in mentions:
        line = mention.line
        is_short = line and line.cluster.length <= 10
        if (
            is_short
            and mention.start == mention.end
            and not (mention.has("hidden") or mention.has("replaced"))
        ):
            by_page[mention.page].setdefault(mention.start, mention)
    for page, days in by_page.items():
        for start, first in days.items():
            if start - _DAY in days:
                continue
            end = start
            while end + _DAY in days:
                end += _DAY
            run = [days[start + n * _DAY] for n in range((end - start).days + 1)]
            if end > start and not any(day.has("news") for day in run):
                features = length_features(start, end, site.subject) | named(
                    "event",
                    candidate=True,
                    programme_days=True,
                    no_year=first.has("no_year"),
                    wrong_weekday=first.has("wrong_weekday"),
                    other_label=all(day.has("other_label") or day.has("weak_other_label") for day in run),
                    event_label=sum(day.has("event_label") for day in run) > 1,
                )
                quote = f"{first.quote} … {days[end].quote}"[:LONGEST_QUOTE]
                yield EventDays(start, end, quote, page, features, first.line)


def _printed_deadlines(site: EditionPages) -> list[date]:
    year = site.subject.year
    return [
        day
        for page in site.pages
        for statement in page.statements
        if statement.kind in DEADLINES and statement.label and statement.label.score >= STRONG / 2
        for mark in statement.dates
        if mark.first and mark.first.year and not mark.last and (year is None or mark.first.year <= year)
        if (day := mark.first.in_year(mark.first.year))
    ]
