"""What one site may cost a run. Its requests carry this in `meta["allowance"]`."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from scrapy import Request
from scrapy.settings import BaseSettings

from confcrawl.download.failures import PageError
from confcrawl.model.edition import Outcome


@dataclass
class Allowance:
    """What is left. Seconds pass only while the site is being fetched or rendered, not while it queues."""

    seconds: float = math.inf
    size: float = math.inf  # bytes, after decompression
    words: float = math.inf
    since: float = field(default_factory=time.monotonic)

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        return cls(
            settings.getfloat("SITE_TIMEOUT"),
            settings.getint("SITE_MAX_BYTES"),
            settings.getint("SITE_MAX_WORDS"),
        )

    @classmethod
    def of(cls, request: Request) -> Self:
        allowance: Self = request.meta.get("allowance") or cls()
        return allowance

    def check(self) -> None:
        left = {
            "time (SITE_TIMEOUT)": self.seconds,
            "bytes (SITE_MAX_BYTES)": self.size,
            "words (SITE_MAX_WORDS)": self.words,
        }
        for what, amount in left.items():
            if amount <= 0:
                raise PageError(Outcome.UNREADABLE, f"the site has used up its {what}")

    @contextmanager
    def counting(self, most: float = math.inf) -> Iterator[None]:
        """If the work fails because time ran out, that is the reason given. It costs at `most` so much."""
        began = time.monotonic()
        try:
            yield
        except Exception:
            if min(time.monotonic() - began, most) >= self.seconds:
                Allowance(seconds=0).check()
            raise
        finally:
            self.seconds -= min(time.monotonic() - began, most)
