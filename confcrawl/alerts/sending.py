"""Handing one message to Apprise, as plain text that can mention nobody."""

import logging
import re
from typing import NamedTuple

from confcrawl.errors import ConfcrawlError, InputError

_TIME_LIMIT = 30  # seconds
_LONGEST = 20_000  # characters; nobody reads more
_SHORTEST = 140
# These log URLs with their tokens.
_LOGGERS = ("apprise", "urllib3", "requests_oauthlib", "oauthlib")
# Chat services act on @names, on <...> and on [text](link). A word joiner is invisible, and stops that.
_DISARMED = str.maketrans({"@": "@\u2060", "<": "‹", ">": "›", "]": "]\u2060"})


class SendingError(ConfcrawlError):
    pass


class Message(NamedTuple):
    title: str
    body: str


class Service:
    def __init__(self, url: str) -> None:
        import apprise  # late: it takes a third of a second

        for name in _LOGGERS:
            logging.getLogger(name).propagate = False
            logging.getLogger(name).handlers = [logging.NullHandler()]
        asset = apprise.AppriseAsset(app_id="confcrawl", app_desc="confcrawl")
        self._apprise = apprise.Apprise(asset=asset)
        if not (plugin := self._apprise.instantiate(url, asset)):
            is_web = url.lower().startswith(("http://", "https://"))
            hint = "For a plain webhook, write json:// for http:// and jsons:// for https://. " * is_web
            raise InputError(f"Apprise cannot use its URL. {hint}See docs/reference/alerts.md.")
        self._apprise.add(plugin)
        self.name = str(plugin.service_name)
        # Room is left for the title, and for the escapes of a service that takes only Markdown or HTML.
        self.longest = max(min(int(plugin.body_maxlen * 0.85) - 60, _LONGEST), _SHORTEST)

    def send(self, message: Message) -> None:
        """Raises SendingError unless the service has taken the message."""
        title, body = (text.translate(_DISARMED) for text in message)
        result = self._apprise.notify(
            body, title, body_format="text", timeout=_TIME_LIMIT, log_level=logging.WARNING
        )
        if not result:
            # Only a status is taken from Apprise's own words, which may quote the URL.
            status = re.search(r"\berror=([1-5]\d\d)\b", " ".join(entry.message for entry in result.logs()))
            raise SendingError(
                f"it answered with HTTP {status[1]}"
                if status
                else "it could not be reached, refused the message, or did not answer in time"
            )
