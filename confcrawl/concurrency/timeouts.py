"""Time limits that stretch on a busy machine, so that its slowness is not taken for a site's fault."""

import asyncio
import hashlib
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools.func import ttl_cache

MOST_STRETCH = 10

_PROBE_SECONDS = 0.03  # of CPU: many time slices, or the scheduler would favour a thread that has slept
_STEP_SECONDS = 2.0
_BUSY = 2.0  # a crawl by itself keeps every core at work


class TooBusyError(TimeoutError):
    """The time ran out even when stretched, and the machine is still busy."""


async def slowdown() -> float:
    """How many times as long as usual work takes just now."""
    return await asyncio.to_thread(_probe)


@ttl_cache(ttl=_STEP_SECONDS / 2)
def _probe() -> float:
    """Load averages lag by a minute, and in a container they are the host's."""
    began, used, block = time.monotonic(), time.thread_time(), bytes(2**22)
    while time.thread_time() - used < _PROBE_SECONDS:
        hashlib.sha256(block)  # it runs without Python's lock, so our own threads do not count
    ratio = (time.monotonic() - began) / (time.thread_time() - used)
    return ratio if ratio > _BUSY else 1.0


async def sleep(seconds: float) -> bool:
    """For so many seconds' worth of the machine's time. Returns false if it gave up waiting for those."""
    last = time.monotonic() + MOST_STRETCH * seconds
    while seconds > 0.05:
        if time.monotonic() > last:
            return False
        await asyncio.sleep(step := min(max(seconds, 0.5), _STEP_SECONDS))
        seconds -= step / await slowdown()
    return True


@asynccontextmanager
async def timeout(seconds: float) -> AsyncIterator[None]:
    """As `asyncio.timeout`, in the machine's time."""

    async def expire() -> bool:
        had_its_time = await sleep(seconds)
        limit.reschedule(0)
        return had_its_time

    try:
        async with asyncio.timeout(None) as limit:
            clock = asyncio.create_task(expire())
            try:
                yield
            finally:
                clock.cancel()
    except TimeoutError:
        if limit.expired() and not clock.result():
            raise TooBusyError from None
        raise
