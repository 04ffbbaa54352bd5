"""Runs a command, and measures what it and every process that it starts cost. For Linux."""

import ctypes
import os
import subprocess
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_SET_CHILD_SUBREAPER = 36
_SAMPLE_SECONDS = 1.0
_STRAGGLER_SECONDS = 10


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    memory: list[int]  # bytes, once a second

    @property
    def peak_megabytes(self) -> float:
        return max(self.memory, default=0) / 1e6


def measure(command: Sequence[str | Path], folder: Path) -> Cost:
    """The private database and the browser's helpers leave their parents, so this process adopts them."""
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1)
    bystanders = {child.pid for child in psutil.Process().children(recursive=True)}
    began, cpu_before, memory = time.monotonic(), _cpu_of_ended_children(), []
    with subprocess.Popen(command, cwd=folder) as process:
        while process.poll() is None:
            memory.append(sum(map(_memory, _started_since(bystanders))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SAMPLE_SECONDS)
    seconds = time.monotonic() - began
    psutil.wait_procs(_started_since(bystanders), _STRAGGLER_SECONDS)
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} ended with status {process.returncode}")
    return Cost(seconds, _cpu_of_ended_children() - cpu_before, memory)


def _started_since(bystanders: Collection[int]) -> list[psutil.Process]:
    return [child for child in psutil.Process().children(recursive=True) if child.pid not in bystanders]


def _memory(process: psutil.Process) -> int:
    """PSS, which counts shared pages once."""
    try:
        return process.memory_full_info().pss
    except psutil.Error:
        return 0


def _cpu_of_ended_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
