"""Reading sites for the maintainer. Each job is the `confcrawl` program in a process of its own.

That gives it the crawler's network guard and limits, and no site can block the server or fill its memory.
"""

import json
import secrets
import subprocess
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import Any

from fastapi import HTTPException

from confcrawl.net.urls import usable_url
from confcrawl.program import child_environment, command_line, extract_arguments

_AT_ONCE, _MOST_UNFINISHED, _MOST_KEPT = 2, 8, 100
_MOST_LINES = 200
_TIME_TO_STOP = 5  # seconds


@dataclass(eq=False)
class Job:
    subject: str  # the URL, or the editions in words
    arguments: Sequence[str]
    edition_ids: Sequence[str] = ()
    after_run: int = 0  # the latest run when the crawl was requested
    id: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    lines: list[str] = field(default_factory=list)  # its standard error so far
    record: dict[str, Any] | None = None  # what `extract` has read
    exit_status: Future[int] = field(default_factory=Future)
    process: subprocess.Popen[str] | None = None

    @property
    def is_reading(self) -> bool:
        return self.arguments[0] == "extract"

    @property
    def is_over(self) -> bool:
        return self.exit_status.done()

    @property
    def last_words(self) -> str:
        return self.lines[-1] if self.lines else "It was stopped."

    @property
    def has_failed(self) -> bool:
        return self.is_over and bool(self.exit_status.exception() or self.exit_status.result())


class Jobs:
    def __init__(self, overrides: Sequence[str]) -> None:
        """`overrides` are the server's own NAME=VALUE settings."""
        self._overrides = overrides
        self._threads = ThreadPoolExecutor(_AT_ONCE, "job")
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}
        self._is_closed = False

    def read(self, url: str, acronym: str = "", year: int | None = None) -> Job:
        url = usable_url(url)  # since `extract` would open a file too
        return self._start(Job(url, [*extract_arguments(url, acronym, year), "--verbose"]))

    def crawl(self, subject: str, edition_ids: Sequence[str], after_run: int = 0) -> Job:
        # The space keeps an id from being taken for an option, and `crawl` strips it.
        arguments = ["crawl", "--force", *(f" {key}" for key in edition_ids)]
        return self._start(Job(subject, arguments, edition_ids, after_run))

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise HTTPException(404, "There is no such job. Jobs are forgotten when the server restarts.")

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            running = [job.process for job in self._jobs.values() if job.process]
        for process in running:
            process.terminate()
        for process in running:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_TIME_TO_STOP)
            process.kill()
        self._threads.shutdown()

    def _start(self, job: Job) -> Job:
        with self._lock:
            if self._is_closed:
                raise HTTPException(503, "The server is stopping.")
            unfinished = [each for each in self._jobs.values() if not each.is_over]
            # Do not reuse a crawl that has started, since it may have visited the site already.
            joinable = (each for each in unfinished if each.is_reading or not each.process)
            if same := next((each for each in joinable if each.arguments == job.arguments), None):
                return same
            if len(unfinished) >= _MOST_UNFINISHED:
                message = f"{_MOST_UNFINISHED} jobs are under way already. Try again when one has ended."
                raise HTTPException(429, message, {"Retry-After": "10"})
            for old in [each for each in self._jobs.values() if each.is_over][:-_MOST_KEPT]:
                del self._jobs[old.id]
            job.exit_status = self._threads.submit(self._run, job)
            self._jobs[job.id] = job
        return job

    def _run(self, job: Job) -> int:
        with TemporaryFile() as output:
            with self._lock:
                if self._is_closed:
                    return 1
                job.process = process = subprocess.Popen(
                    command_line(job.arguments, self._overrides),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    encoding="utf-8",
                    errors="replace",
                    env=child_environment(),
                    start_new_session=True,  # Ctrl-C is for the server, which then ends its jobs
                )
            with process:
                for line in process.stderr or ():
                    job.lines = [*job.lines[1 - _MOST_LINES :], line.rstrip()]
            output.seek(0)
            with suppress(ValueError):
                job.record = json.loads(output.readline())
        return process.returncode
