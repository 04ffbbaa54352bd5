"""The filters of an entry in the FEEDS or the NOTIFY setting."""

from collections.abc import Mapping
from typing import Any

from confcrawl.model.steps import chosen_steps
from confcrawl.store.reading.filters import Filters

FILTER_OPTIONS = ("conferences", "tags", "topics", "ranks", "rank", "where", "steps", "upcoming")


def filters_of(options: Mapping[str, Any]) -> Filters:
    return Filters(
        listed(options, "conferences"),
        listed(options, "tags"),
        bool(options.get("upcoming")),
        listed(options, "topics", separator=";"),
        ranks=listed(options, "ranks") + listed(options, "rank"),
        where=listed(options, "where"),
        steps=chosen_steps(listed(options, "steps")),
        is_subscription=True,
    )


def listed(options: Mapping[str, Any], key: str, separator: str = ",") -> list[str]:
    """An option may be a list, or one text."""
    given = options.get(key) or []
    return list(map(str, given)) if isinstance(given, list | tuple) else str(given).split(separator)
