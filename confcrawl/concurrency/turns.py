"""Taking turns at something scarce, where a slow user must not hold up the rest."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from confcrawl.concurrency import timeouts

_OVERTIME_FACTOR = 3


class Turns:
    """One that outlasts `patience` goes on, but lets the next begin: up to three times `places` at once.

    On a busy machine patience lasts longer, since more at once would only slow them all.
    """

    def __init__(self, places: int, patience: float) -> None:
        self._places, self._patience = places, patience
        self._waiting: dict[asyncio.Future[None], Callable[[], Any]] = {}
        self._on_time: set[asyncio.Future[None]] = set()
        self._overdue: set[asyncio.Future[None]] = set()

    @asynccontextmanager
    async def take(self, rank: Callable[[], Any] = int) -> AsyncIterator[None]:
        """Whenever a place is free, the lowest `rank` at that moment gets it; of equals, the earliest."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        self._waiting[turn] = rank
        timer = None
        try:
            self._admit()
            await turn
            timer = asyncio.create_task(self._note_overdue(turn))
            yield
        finally:
            if timer:
                timer.cancel()
            self._waiting.pop(turn, None)
            self._on_time.discard(turn)
            self._overdue.discard(turn)
            self._admit()

    async def _note_overdue(self, turn: asyncio.Future[None]) -> None:
        await timeouts.sleep(self._patience)
        self._on_time.remove(turn)
        self._overdue.add(turn)
        self._admit()

    def _admit(self) -> None:
        most = min(self._places, _OVERTIME_FACTOR * self._places - len(self._overdue))
        while self._waiting and len(self._on_time) < most:
            turn = min(self._waiting, key=lambda turn: self._waiting[turn]())
            del self._waiting[turn]
            if not turn.cancelled():
                self._on_time.add(turn)
                turn.set_result(None)
