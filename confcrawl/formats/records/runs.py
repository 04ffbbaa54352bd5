"""Runs and visits as records."""

from datetime import datetime
from typing import Any

from confcrawl.clock import iso_instant
from confcrawl.model.edition import Outcome


def with_iso_times(row: dict[str, Any]) -> dict[str, Any]:
    return {key: iso_instant(value) if isinstance(value, datetime) else value for key, value in row.items()}


def run_record(row: dict[str, Any]) -> dict[str, Any]:
    visits = {outcome: row["outcomes"].get(outcome, 0) for outcome in Outcome}
    failed = sum(number for outcome, number in visits.items() if outcome.failed)
    totals = {"sites": sum(row["outcomes"].values()), "read": sum(visits.values()) - failed, "failed": failed}
    return row | totals
