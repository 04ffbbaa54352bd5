"""The edition record: what `export`, `extract` and Scrapy's feeds write. See docs/records.md."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta, timezone
from typing import Any

from confcrawl.edition import Edition
from confcrawl.schedule import DEADLINES, Field, Schedule, Value

# A round stays open until its day has ended everywhere.
_LAST_ZONE = timezone(timedelta(hours=-12))


def edition_record(edition: Edition, schedule: Schedule, now: datetime) -> dict[str, Any]:
    headline = schedule.headline(now.astimezone(_LAST_ZONE).date())
    return {
        "id": edition.id,
        "acronym": edition.acronym or None,
        "year": edition.year,
        "url": edition.url,
        **_days(headline, Field),
        "timezone": None,
        "place": None,
        "rounds": [_days(round_.deadlines, DEADLINES) for round_ in schedule.rounds],
        "evidence": {name.value: dict(vars(headline[name].evidence)) for name in Field if name in headline},
    }


def _days(values: Mapping[Field, Value], names: Iterable[Field]) -> dict[str, str | None]:
    return {name.value: values[name].day.isoformat() if name in values else None for name in names}
