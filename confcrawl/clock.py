"""The one place that reads the time, so that CONFCRAWL_NOW can replace it."""

import os
from datetime import UTC, datetime

from confcrawl.errors import InputError


def now() -> datetime:
    fixed = os.environ.get("CONFCRAWL_NOW", "").strip()
    if not fixed:
        return datetime.now(UTC)
    try:
        instant = datetime.fromisoformat(fixed)
    except ValueError:
        raise InputError(
            f"CONFCRAWL_NOW is {fixed!r}; it must be an ISO instant such as 2027-01-31T02:00:00Z."
        ) from None
    return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)
