"""A disk-backed buffer, for output that must be sorted or measured before it is written."""

import heapq
import pickle
import weakref
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from tempfile import TemporaryFile
from typing import IO, Any, Generic, TypeVar

T = TypeVar("T")

_BATCH = 2000  # items, sorted in memory
_KEY = itemgetter(0)


class Spool(Generic[T]):
    """Yields its items sorted by key. Items with equal keys keep their order."""

    def __init__(self) -> None:
        self._batch: list[tuple[Any, T]] = []
        self._written: list[tuple[int, int]] = []  # where each batch starts and ends
        self.count = 0

    @cached_property
    def _file(self) -> IO[bytes]:
        """Created on demand, since most output fits in one batch."""
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def add(self, item: T, key: Any = 0) -> None:
        self._batch.append((key, item))
        self.count += 1
        if len(self._batch) == _BATCH:
            start = self._file.tell()
            for pair in sorted(self._batch, key=_KEY):
                pickle.dump(pair, self._file)
            self._written.append((start, self._file.tell()))
            self._batch.clear()

    def __iter__(self) -> Iterator[T]:
        batches = [self._read(*span) for span in self._written]
        return (item for _, item in heapq.merge(*batches, sorted(self._batch, key=_KEY), key=_KEY))

    def _read(self, at: int, end: int) -> Iterator[tuple[Any, T]]:
        while at < end:
            self._file.seek(at)  # the batches share one file position
            pair = pickle.load(self._file)
            at = self._file.tell()
            yield pair
