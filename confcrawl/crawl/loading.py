"""Whether a page has finished loading. One that has not may show a date that its script would replace.

Most real pages lack something every night, such as a dead tracker. So a lack counts only if it is new, and
if it is the site's own file or could have brought the page's dates.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from confcrawl.download.browser.layout import Rendering
from confcrawl.download.browser.resources import Resource
from confcrawl.model.memory import LoadMemory
from confcrawl.net.urls import site_of

# After so long a page is read as it is, since that is how its visitors see it.
_PATIENCE, _PATIENCE_FOR_DATES = timedelta(hours=20), timedelta(days=7)
_PATIENCE_FOR_DATA = timedelta(hours=68)  # its own data may well be its dates
_REST, _DATES = "rest", "dates"  # these stand for a part, where none is to blame


class Missing(NamedTuple):
    key: str  # the same from night to night
    reason: str
    is_slow: bool = False  # it has not failed, and may just be an endless stream
    is_own_data: bool = False


def lacks(rendering: Rendering, before: LoadMemory, tonight: LoadMemory) -> list[Missing]:
    """Those that count."""
    site, found = site_of(rendering.layout.url), []
    parts = [*rendering.stalled, *rendering.parts, *(rendering.refused if before.writes_dates else ())]
    for part in parts:
        is_own = part.site == site
        has_failed = part.is_pending or part.is_broken
        if before.writes_dates:
            may_bring_dates = is_own or not tonight.writes_dates or (part.is_data and not part.is_posted)
            counts = may_bring_dates and (has_failed or part.version.status >= 400)
        else:
            counts = is_own and has_failed and not part.is_posted
        if counts:
            found.append(_lack_of(part, is_own))
    if not rendering.has_settled and not any(part.is_pending for part in parts):
        found.append(Missing(_REST, "its scripts were still at work", is_slow=True))
    # A server may answer 200 with an error page in place of the data. Then only the result shows it.
    if before.writes_dates and not tonight.writes_dates and before.text == tonight.text:
        found.append(Missing(_DATES, "its scripts did not write the dates that they wrote last time"))
    return found


def _lack_of(part: Resource, is_own: bool) -> Missing:
    name = urlsplit(part.version.asked).path[-80:] if is_own else part.site
    how = f"answered HTTP {part.version.status}" if part.version.status else "did not arrive"
    return Missing(name, f"{name} {how}", part.is_pending, is_own and part.is_data and part.is_broken)


def is_out_of_patience(before: LoadMemory, new: Sequence[Missing], now: datetime) -> bool:
    patience = _PATIENCE_FOR_DATA if any(lack.is_own_data for lack in new) else _PATIENCE
    patience = _PATIENCE_FOR_DATES if before.writes_dates else patience
    return before.unfinished_since is not None and now - before.unfinished_since >= patience
