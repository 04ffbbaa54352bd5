"""The NOTIFY setting. A target's URL is a secret, so no message here repeats it."""

import difflib
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from scrapy.settings import BaseSettings

from confcrawl import clock
from confcrawl.alerts.sending import Service
from confcrawl.errors import InputError
from confcrawl.reports.filter_options import FILTER_OPTIONS, filters_of, listed
from confcrawl.store.reading.filters import Filters
from confcrawl.text import printable

_OPTIONS = (*FILTER_OPTIONS, "name", "remind", "report", "title")
_EXAMPLE = 'a table for each Apprise URL, such as [NOTIFY."json://host/path"]'


@dataclass(frozen=True)
class Target:
    id: str
    label: str
    service: Service = field(repr=False)
    filters: Filters
    remind: tuple[timedelta, ...]  # shortest first
    is_for_the_report: bool
    title: str


def read_targets(settings: BaseSettings) -> list[Target]:
    targets = []
    for number, (url, options) in enumerate(_entries(settings["NOTIFY"]).items(), 1):
        try:
            targets.append(_target(number, url.strip(), options))
        except InputError as error:
            raise InputError(f"NOTIFY, target {number}: {error}") from None
    if len({target.id for target in targets}) < len(targets):
        raise InputError("NOTIFY: two targets have the same name or URL. Give each a name of its own.")
    return targets


def _entries(setting: Any) -> Mapping[str, Any]:
    """Besides a table, take its JSON, or URLs alone."""
    if isinstance(setting, str):
        try:
            setting = json.loads(setting) if setting.lstrip().startswith(("{", "[")) else setting.split()
        except ValueError:
            raise InputError(f"The setting NOTIFY is not valid JSON. It must be {_EXAMPLE}.") from None
    if isinstance(setting, list) and all(isinstance(url, str) for url in setting):
        return {url: {} for url in setting}
    if isinstance(setting, Mapping) and all(isinstance(each, Mapping) for each in setting.values()):
        return setting
    raise InputError(f"The setting NOTIFY must be {_EXAMPLE}.")


def _target(number: int, url: str, options: Mapping[str, Any]) -> Target:
    service = Service(url)
    for key in options.keys() - _OPTIONS:
        close = difflib.get_close_matches(key, _OPTIONS, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"It takes {', '.join(_OPTIONS)}."
        # In a URL that lacks its quotation marks, TOML takes what follows a dot for a key.
        raise InputError(f"there is no option {key!r}. {hint}" if re.fullmatch("[a-z_]{1,15}", key) else hint)
    if not isinstance(is_report := options.get("report", False), bool):
        raise InputError("report must be true or false.")
    name = printable(str(options.get("name", ""))).strip()[:100]
    return Target(
        f"name:{name}" if name else _digest(url),
        f"{name or f'target {number}'} ({service.name})",
        service,
        filters_of(options),
        tuple(sorted({clock.parse_span(text, "remind") for text in listed(options, "remind")})),
        is_report,
        printable(str(options.get("title", "")))[:60],
    )


def _digest(url: str) -> str:
    """The hash is slow and short, so that a dump does not help to guess a password in the URL."""
    return hashlib.pbkdf2_hmac("sha256", url.encode(errors="replace"), b"confcrawl target", 100_000)[:6].hex()
