"""Keeping extraction off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

# Two, so that one huge site holds up no other; and not the loop's own, which look up host names.
_THREADS = ThreadPoolExecutor(2, "extraction")


async def in_background(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)
