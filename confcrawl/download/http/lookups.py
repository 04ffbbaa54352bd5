"""Host names to addresses, for Scrapy and the browser alike."""

import asyncio
import socket
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from cachetools import TTLCache

from confcrawl.download.failures import LOOKUP_FAILED, NO_SUCH_HOST, PageError
from confcrawl.model.edition import Outcome

LOOKUP_SECONDS = 10.0

# Threads of their own, since a look-up cannot be interrupted: slow ones must not hold up other work.
_THREADS = ThreadPoolExecutor(256, "lookup")
_ANSWERS: TTLCache[str, Future[list[Any]]] = TTLCache(5000, ttl=60)
_DENIALS = (socket.EAI_NONAME, socket.EAI_NODATA)


async def addresses_of(host: str, seconds: float = LOOKUP_SECONDS) -> list[str]:
    """Raises PageError, which tells a name that does not exist from one that got no answer."""
    if (answer := _ANSWERS.get(host)) is None:
        answer = _ANSWERS[host] = _THREADS.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    try:
        found = await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(answer)), seconds)
    except (OSError, ValueError) as error:
        if isinstance(error, ValueError) or error.errno in _DENIALS:
            raise PageError(Outcome.UNREACHABLE, NO_SUCH_HOST) from None
        raise PageError(Outcome.UNREACHABLE, LOOKUP_FAILED) from None
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))
