"""What is costly to make and the same for every reader, kept until the database changes."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing

T = TypeVar("T")

_MOST_BYTES, _LEAST_BYTES = 100_000_000, 250_000
_LAG = 100  # times as long as it took to make, so that making it takes a hundredth of the time at most


class _Kept(NamedTuple):
    thing: Any
    state: str  # the database's
    good_enough_until: float

    def size(self) -> int:
        return max(len(self.thing), _LEAST_BYTES) if isinstance(self.thing, bytes) else _LEAST_BYTES


class Memo:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: LRUCache[Hashable, _Kept] = LRUCache(_MOST_BYTES, _Kept.size)

    def get(self, connection: Connection, key: Hashable, make: Callable[[], T], may_lag: bool = False) -> T:
        """A crawl writes all the time. What holds no date `may_lag` behind it a little."""
        state, began = browsing.state(connection), time.monotonic()
        with self._lock:
            kept = self._kept.get(key)
        if not kept or not (kept.state == state or (may_lag and began < kept.good_enough_until)):
            kept = _Kept(make(), state, began + _LAG * (time.monotonic() - began))
            with self._lock:
                if kept.size() <= _MOST_BYTES:
                    self._kept[key] = kept
        thing: T = kept.thing
        return thing
