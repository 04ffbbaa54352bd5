"""Work that lasts only as long as its companion does."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def until_one_ends(*coroutines: Coroutine[Any, Any, None]) -> None:
    """Ends as the first of them does, but never before the others, cancelled once, have tidied up."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        tidied = asyncio.gather(*tasks, return_exceptions=True)
        try:
            await asyncio.shield(tidied)
        except asyncio.CancelledError:
            await tidied
            raise
    for task in done:
        task.result()
