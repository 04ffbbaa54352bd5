"""Whether a system's closing bears out a site's deadline, exactly or with a grace period."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from confcrawl.model.schedule import Value
from confcrawl.model.zones import ANYWHERE_ON_EARTH, END_OF_DAY, LAST_MINUTE, clock_in, instant, offset_name

_MINUTE = timedelta(minutes=1)  # 23:59, 23:59:59 and midnight are one time
_GRACE = timedelta(hours=36)


def agreed(site: Value, system: Value) -> Value | None:
    """Return the site's value, with any time and zone that it lacked, unless the system contradicts it."""
    if not (closes := system.instant):
        return site if 0 <= (system.day - site.day).days <= 1 else None
    if timed := _with_timing(site, system, closes):
        return timed
    earliest = site.instant or site.earliest or datetime.combine(site.day, time(0), UTC)
    latest = site.instant or instant(site.day, site.time_of_day or END_OF_DAY, ANYWHERE_ON_EARTH)
    is_on_time = earliest - _MINUTE <= closes and (site.instant or system.day >= site.day)
    return site if latest and is_on_time and closes <= latest + _GRACE else None


def _with_timing(site: Value, system: Value, closes: datetime) -> Value | None:
    """Find a zone in which the system closes on the site's day, and at any time that the site states."""
    if site.time_of_day and site.instant:
        return None
    zones = [site.zone] if site.zone and instant(site.day, END_OF_DAY, site.zone) else [system.zone or "UTC"]
    if not site.zone:  # the system's own zone may be only its server's
        zones += map(offset_name, range(-12 * 60, 15 * 60, 60))
    for n, zone in enumerate(zones):
        local = clock_in(closes, zone)
        if local and local.time() == time(0):
            local -= _MINUTE
        if not local or local.date() != site.day:
            continue
        clock = local.time().replace(second=0)
        stated = site.time_of_day.replace(second=0) if site.time_of_day else None
        if clock == stated if stated else n == 0 or clock == LAST_MINUTE:
            return replace(
                site,
                time_of_day=site.time_of_day or clock,
                zone=zone,
                earliest=None,
                time_evidence=site.time_evidence if stated else system.evidence,
                zone_evidence=site.zone_evidence if zone == site.zone else system.evidence,
            )
    return None
