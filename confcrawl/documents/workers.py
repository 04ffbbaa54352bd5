"""A few worker processes, started when first needed and kept for the next document."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

import msgspec

from confcrawl.concurrency import timeouts
from confcrawl.concurrency.turns import Turns
from confcrawl.documents.jobs import LENGTH, Answer, Limits, ReadFailure, ReadJob

_WORKERS = 2
_PATIENCE_SECONDS = 5.0
_ANSWERS: msgspec.msgpack.Decoder[Answer] = msgspec.msgpack.Decoder(Answer)


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._turns = Turns(_WORKERS, _PATIENCE_SECONDS)
        self._idle: list[Process] = []

    async def ask(
        self, job: ReadJob, counting: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> Answer:
        """`counting` surrounds the work, but not the wait for a free worker."""
        async with self._turns.take():
            self._idle = [worker for worker in self._idle if worker.returncode is None]
            worker = self._idle.pop() if self._idle else await self._start()
            answer = None
            try:
                with counting():
                    async with timeouts.timeout(self._limits.seconds):
                        answer = await _exchange(worker, job)
                return answer
            except TimeoutError:
                return ReadFailure(
                    f"reading it took over {self._limits.seconds:g} s (PAGE_TIMEOUT)", is_final=False
                )
            except (asyncio.IncompleteReadError, ConnectionError):
                most = self._limits.memory // 2**20
                return ReadFailure(
                    f"it is damaged, or needs over {most} MB (DOCUMENT_MAX_MEMORY)", is_final=False
                )
            finally:
                if answer is None or len(self._idle) >= _WORKERS:
                    await _end(worker)
                else:
                    self._idle.append(worker)

    async def close(self) -> None:
        while self._idle:
            await _end(self._idle.pop())

    async def _start(self) -> Process:
        command = ("-P", "-m", "confcrawl.documents.worker", msgspec.json.encode(self._limits))
        # In a session of its own, so that Tesseract ends with it, and Ctrl-C reaches only the crawl.
        return await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
        )


async def _exchange(worker: Process, job: ReadJob) -> Answer:
    assert worker.stdin
    assert worker.stdout
    message = msgspec.msgpack.encode(job)
    worker.stdin.write(LENGTH.pack(len(message)) + message)
    await worker.stdin.drain()
    (size,) = LENGTH.unpack(await worker.stdout.readexactly(LENGTH.size))
    return _ANSWERS.decode(await worker.stdout.readexactly(size))


async def _end(worker: Process) -> None:
    if worker.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
    await worker.communicate()
