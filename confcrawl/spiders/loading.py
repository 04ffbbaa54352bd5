"""Whether a page has finished loading. One that has not may show a date that its script would replace.

Most real pages lack something every night, such as a dead tracker. So a lack counts only if it is new, and
if it is the site's own file or could have brought the page's dates.
"""

from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from confcrawl.base.urls import site_of
from confcrawl.download.layout import Rendering
from confcrawl.download.loads import Part
from confcrawl.model.memory import Loading

# After so long a page is read as it is, since that is how its visitors see it.
_PATIENCE, _PATIENCE_FOR_DATES = timedelta(hours=20), timedelta(days=7)
_REST = "rest"  # stands for a part, where its scripts were still at work


class Lack(NamedTuple):
    key: str  # the same from night to night
    reason: str
    is_slow: bool  # it has not failed, and may just be an endless stream


def lacks(rendering: Rendering, before: Loading, writes_dates: bool) -> list[Lack]:
    """Those that count. `writes_dates` if its scripts have done so tonight."""
    site, found = site_of(rendering.layout.url), []
    parts = [*rendering.stalled, *rendering.parts, *(rendering.refused if before.writes_dates else ())]
    for part in parts:
        is_own = part.site == site
        has_failed = part.is_pending or part.is_broken
        if before.writes_dates:
            may_bring_dates = is_own or not writes_dates or (part.is_data and not part.is_posted)
            counts = may_bring_dates and (has_failed or part.version.status >= 400)
        else:
            counts = is_own and has_failed and not part.is_posted
        if counts:
            found.append(_lack_of(part, is_own))
    if not rendering.has_settled and not any(part.is_pending for part in parts):
        found.append(Lack(_REST, "its scripts were still at work", is_slow=True))
    return found


def _lack_of(part: Part, is_own: bool) -> Lack:
    name = urlsplit(part.version.asked).path[-80:] if is_own else part.site
    how = f"answered HTTP {part.version.status}" if part.version.status else "did not arrive"
    return Lack(name, f"{name} {how}", part.is_pending)


def is_out_of_patience(before: Loading, now: datetime) -> bool:
    patience = _PATIENCE_FOR_DATES if before.writes_dates else _PATIENCE
    return before.unfinished_since is not None and now - before.unfinished_since >= patience
