"""Plain fetches, within the site's allowance and at the pace that its host asks for.

This is no middleware, because a request has passed those before it queues for its host, and the host may
ask for a pause meanwhile.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached

from confcrawl.download.allowance import Allowance
from confcrawl.download.failures import PageError, status_error
from confcrawl.download.http.pace import ProviderTurns

_LONGEST_PAUSE = 7 * 24 * 3600.0  # more is taken for a mistake
_PAUSE_AFTER_429 = 10.0  # where it does not say how long


class PlainFetcher:
    def __init__(self, download: Callable[[Request], Awaitable[Response]], settings: BaseSettings) -> None:
        self._download, self._longest_wait = download, settings.getfloat("RETRY_AFTER_MAX")
        self._providers = ProviderTurns(settings.getfloat("DOWNLOAD_DELAY"))
        self._pauses: dict[str, tuple[float, int]] = {}  # by host: until when, and the status that asked

    async def fetch(self, request: Request) -> Response:
        """After Retry-After it tries once more, if the wait is short. If not, the host is left alone."""
        host, allowance = urlparse_cached(request).netloc, Allowance.of(request)
        for is_last_try in (False, True):
            allowance.check()
            await self._sit_out(host, allowance)
            request.meta["download_timeout"] = min(
                request.meta["download_timeout"], max(allowance.seconds, 0.1)
            )
            async with self._providers.turn(request.url):
                with allowance.counting():
                    response = await self._download(request)
            asked = retry_after(response) if response.status in (429, 503) else None
            if asked is not None or response.status == 429:
                self._pauses[host] = time.monotonic() + (asked or _PAUSE_AFTER_429), response.status
            if asked is None:
                break
            if is_last_try:
                raise _asked_to_wait(response.status, asked)
        return response

    async def _sit_out(self, host: str, allowance: Allowance) -> None:
        until, status = self._pauses.get(host, (0.0, 0))
        if (wait := until - time.monotonic()) > min(self._longest_wait, allowance.seconds):
            raise _asked_to_wait(status, wait)
        if wait > 0:
            with allowance.counting():
                await asyncio.sleep(wait)


def _asked_to_wait(status: int, seconds: float) -> PageError:
    error = status_error(status)
    span = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} minutes"
    return PageError(
        error.outcome, f"{error.reason}; it asks to be left alone for {span}", retry_after=seconds
    )


def retry_after(response: Response) -> float | None:
    """In seconds, from either of the header's forms (RFC 9110, section 10.2.3). At least 1."""
    text = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    if text.isascii() and text.isdecimal():
        seconds = float(text)
    elif until := http_date(text):
        # By the server's own clock, which may be wrong.
        sent = http_date((response.headers.get("Date") or b"").decode("latin-1"))
        seconds = (until - (sent or datetime.now(UTC))).total_seconds()
    else:
        return None
    return min(max(seconds, 1.0), _LONGEST_PAUSE)


def http_date(text: str) -> datetime | None:
    try:
        instant = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return instant if instant.tzinfo else instant.replace(tzinfo=UTC)
