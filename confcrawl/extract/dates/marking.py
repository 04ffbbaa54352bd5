"""Every date on a site's pages (Mattes 2011, section 3.4)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from confcrawl.extract.dates.reader import DateMark, read_dates
from confcrawl.extract.dates.tiles import join_tiles
from confcrawl.extract.lines.clusters import Cluster, cluster_words
from confcrawl.extract.lines.wrapping import join_wrapped
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout


@dataclass(frozen=True)
class MarkedPage:
    layout: Layout
    clusters: Sequence[Cluster]
    dates: Sequence[Sequence[DateMark]]  # for each cluster


def mark_dates(
    pages: Iterable[Layout], vocabulary: Vocabulary, preferred_year: int | None
) -> list[MarkedPage]:
    marked = []
    for page in pages:
        clusters = join_tiles(join_wrapped(cluster_words(page), vocabulary), vocabulary)
        dates = [read_dates(cluster, vocabulary, preferred_year) for cluster in clusters]
        marked.append(MarkedPage(page, clusters, dates))
    site_order = _evident_order(marked)
    return [_settle_order(page, _evident_order([page]) or site_order, vocabulary.order) for page in marked]


def _evident_order(pages: Iterable[MarkedPage]) -> str:
    """Whether 03/04 is day or month first, as dates such as 25/04 on these pages show."""
    votes = Counter(
        m.order for page in pages for marks in page.dates for m in marks if m.order and not m.other_order
    )
    return next(iter(votes)) if len(votes) == 1 else ""


def _settle_order(page: MarkedPage, order: str, usual_order: str) -> MarkedPage:
    unclear = [mark for marks in page.dates for mark in marks if mark.other_order]
    if not unclear:
        return page
    listed_order = _chronological_order(unclear)

    def settle(mark: DateMark, text: str) -> DateMark:
        if not mark.other_order:
            return mark
        readings = [replace(mark, other_order=None), mark.other_order]
        # No country writes month.day.year with dots. Those that put the year first write 3/4 for March 4.
        by_spelling = "DMY" if "." in text[mark.start : mark.end] else ""
        is_month_first = usual_order == "YMD" and mark.first and not mark.first.year
        usual = "MDY" if is_month_first else usual_order
        for fitting in (
            [reading for reading in readings if _has_right_weekday(reading)],
            *([reading for reading in readings if reading.order == o] for o in (order, usual, by_spelling)),
            [reading for reading in readings if _is_short_period(reading)],
            [reading for reading in readings if reading.order == listed_order],
        ):
            if len(fitting) == 1:
                return fitting[0]
        return mark

    dates = [[settle(m, c.text) for m in marks] for c, marks in zip(page.clusters, page.dates, strict=True)]
    return replace(page, dates=dates)


def _has_right_weekday(mark: DateMark) -> bool:
    first = mark.first
    return bool(
        first and first.year and (day := first.in_year(first.year)) and day.isoweekday() == first.weekday
    )


def _is_short_period(mark: DateMark) -> bool:
    first, last = mark.first, mark.last
    return bool(first and last and (last.month - first.month) * 30 + last.day - first.day < 25)


def _chronological_order(marks: Sequence[DateMark]) -> str:
    """Return the order, DMY or MDY, in which the dates ascend, if they do so in only one."""
    forwards = []
    for order in ("DMY", "MDY"):
        days = [(mark if mark.order == order else mark.other_order or mark).first for mark in marks]
        keys = [(day.year or 0, day.month, day.day) for day in days if day]
        if len(set(keys)) > 2 and all(earlier <= later for earlier, later in pairwise(keys)):
            forwards.append(order)
    return forwards[0] if len(forwards) == 1 else ""
