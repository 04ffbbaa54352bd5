"""What a stored value becomes when the site says the same thing in its own words."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from confcrawl.model.schedule import TIME, ZONE, Origin, Value
from confcrawl.model.zones import END_OF_DAY, instant, offset_name
from confcrawl.store.policy.comparison import AnyValue


def confirmed(old: AnyValue, new: AnyValue) -> AnyValue:
    """Return the value to store. The new reading replaces the old only where no detail is lost."""
    if old.standing and old.standing.locked:
        return old
    kept = _most_exact(old, new)
    if isinstance(kept, Value) and isinstance(new, Value) and kept.witness != new.witness:
        return replace(
            kept, evidence=new.evidence if kept.is_from_a_system else kept.evidence, witness=new.witness
        )
    return kept


def _most_exact(old: AnyValue, new: AnyValue) -> AnyValue:
    is_imported = old.standing and old.standing.origin is Origin.IMPORT
    if not (isinstance(old, Value) and isinstance(new, Value)):
        return new if old.text == new.text else replace(old, evidence=new.evidence) if is_imported else old
    if old.day == new.day and old.zone in (None, new.zone) and old.time_of_day in (None, new.time_of_day):
        return new
    if not is_imported:
        # With `earliest`, the site no longer makes its time or zone clear.
        return new if new.earliest and old.day == new.day else old
    if old.day != new.day:
        return _in_the_sites_terms(old, new)
    stated = {TIME: new.time_of_day, ZONE: instant(new.day, END_OF_DAY, new.zone)}
    # A directory's explicit time and zone resolve the site's ambiguity.
    is_settled = old.instant and not old.assumptions
    return replace(
        new,
        time_of_day=old.time_of_day or new.time_of_day,
        zone=new.zone if stated[ZONE] else old.zone or new.zone,
        assumed=tuple(part for part in old.assumed if stated[part] is None),
        earliest=None if is_settled else new.earliest,
    )


def _in_the_sites_terms(listed: Value, read: Value) -> Value:
    """Restate a deadline that a directory converted to another zone as the end of the site's day."""
    moment = instant(listed.day, listed.time_of_day, listed.zone)
    if not moment or instant(read.day, read.time_of_day, read.zone):
        return read
    hours = round((datetime.combine(read.day, END_OF_DAY, UTC) - moment) / timedelta(hours=1))
    zone = read.zone or offset_name(hours * 60)
    return replace(read, time_of_day=END_OF_DAY, zone=zone, assumed=() if read.zone else (ZONE,))
