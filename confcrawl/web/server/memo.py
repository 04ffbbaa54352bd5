"""A cache of costly results that are the same for every reader, valid until the database changes."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import anyio
from cachetools import LRUCache

from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing

T = TypeVar("T")

_MOST_BYTES, _LEAST_BYTES = 100_000_000, 250_000
_LAG = 100  # a result may be stale for this many times its cost, so remaking it takes at most 1% of the time


class _Entry(NamedTuple):
    value: Any
    state: str  # from `browsing.state`
    good_enough_until: float

    def size(self) -> int:
        return max(len(self.value), _LEAST_BYTES) if isinstance(self.value, bytes) else _LEAST_BYTES


class Memo:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: LRUCache[Hashable, _Entry] = LRUCache(_MOST_BYTES, _Entry.size)
        self._making: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._checking, self._checked_at, self._state = anyio.Lock(), 0.0, ""

    async def peek(self, database: Database, key: Hashable) -> Any:
        """Return the result if it is kept and current, else None. Readers who ask at once share one query."""
        asked_at = time.monotonic()
        async with self._checking:
            if self._checked_at < asked_at:
                began = time.monotonic()
                self._state = await anyio.to_thread.run_sync(database.run, browsing.state)
                self._checked_at = began
            state = self._state
        with self._lock:
            kept = self._kept.get(key)
        return kept.value if kept and kept.state == state else None

    def get(self, connection: Connection, key: Hashable, make: Callable[[], T], may_lag: bool = False) -> T:
        """A crawl writes constantly, so a result that shows no dates `may_lag` a little behind it."""
        state = browsing.state(connection)
        with self._lock:
            making = self._making.setdefault(key, threading.Lock())
        with making:  # readers who ask for the same thing at once wait, and share it
            began = time.monotonic()
            with self._lock:
                kept = self._kept.get(key)
            if not kept or not (kept.state == state or (may_lag and began < kept.good_enough_until)):
                kept = _Entry(make(), state, began + _LAG * (time.monotonic() - began))
                with self._lock:
                    if kept.size() <= _MOST_BYTES:
                        self._kept[key] = kept
        value: T = kept.value
        return value
