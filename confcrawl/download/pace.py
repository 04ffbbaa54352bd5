"""Scrapy paces requests by their download slot, of which each host has one."""

from scrapy import Request
from scrapy.crawler import Crawler


class HostSlotMiddleware:
    """A redirect inherits its request's slot, so its own host would get it unpaced, beside any others."""

    def process_request(self, request: Request) -> None:
        if request.meta.get("redirect_times"):
            request.meta.pop("download_slot", None)


def slow_down(crawler: Crawler, request: Request, seconds: float) -> None:
    """The host of this request gets at least so much rest from now on."""
    downloader = crawler.engine.downloader
    key = downloader.get_slot_key(request)
    given = downloader.per_slot_settings.get(key, {})
    if seconds > given.get("delay", crawler.settings.getfloat("DOWNLOAD_DELAY")):
        # An idle slot is dropped, and made anew from these.
        downloader.per_slot_settings[key] = given | {"delay": seconds}
        if slot := downloader.slots.get(key):
            slot.delay = seconds
