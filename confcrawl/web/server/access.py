"""Access control: the maintainer's token, sessions and rate limits."""

import math
import os
import secrets
import time
from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from scrapy.settings import BaseSettings

from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.files import home
from confcrawl.store import sessions
from confcrawl.store.db.database import Database
from confcrawl.text import printable

_SHORTEST_TOKEN = 16
_WRONG_TOKENS, _WRITES, _FETCHES = map(RateLimitItemPerMinute, (10, 200, 12))
_OWN_SUGGESTIONS, _ALL_SUGGESTIONS = map(RateLimitItemPerMinute, (10, 60))
_CHALLENGE = {"WWW-Authenticate": "Bearer"}
_BEARER = HTTPBearer(auto_error=False, description="The maintainer's token.")


class NotSignedIn(Exception):  # noqa: N818
    """Answered with the sign-in form, which keeps any submitted `fields` to send them again."""

    def __init__(self, fields: Mapping[str, str] | None = None, refusal: HTTPException | None = None) -> None:
        self.fields = {
            name: text for name, text in (fields or {}).items() if name not in ("token", "form_token")
        }
        self.refusal = refusal or HTTPException(401, "", _CHALLENGE)


def maintainers_token(settings: BaseSettings) -> tuple[str, str]:
    """Return the token and where it is kept. Unless WEB_TOKEN is set, one is generated and saved."""
    token, place = settings["WEB_TOKEN"].strip(), "the setting WEB_TOKEN"
    if not token:
        path = home() / "web-token"
        try:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(f"{secrets.token_urlsafe(24)}\n")
            token, place = path.read_text("utf-8-sig", "replace").strip(), str(path)
        except OSError as error:
            raise ConfcrawlError(f"Cannot keep a token in {path}: {error.strerror}. Set WEB_TOKEN.") from None
    if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise InputError(
            f"The token in {place} must be one line of at least {_SHORTEST_TOKEN} ASCII characters."
        )
    return token, place


class Gate:
    def __init__(self, token: str) -> None:
        self._token = token
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def check_token(self, request: Request, given: str) -> None:
        """After too many wrong tokens even the right one is refused, or the limit would not stop guessing."""
        client = request.client.host if request.client else ""
        if not self._limiter.test(_WRONG_TOKENS, client):
            raise self._too_many(_WRONG_TOKENS, client, "wrong tokens")
        if not _are_equal(given.strip(), self._token):
            self._limiter.hit(_WRONG_TOKENS, client)
            raise HTTPException(401, "That is not the maintainer's token.", _CHALLENGE)

    def count_write(self) -> None:
        if not self._limiter.hit(_WRITES, "write"):
            raise self._too_many(_WRITES, "write", "edits")

    def count_fetch(self) -> None:
        if not self._limiter.hit(_FETCHES, "fetch"):
            raise self._too_many(_FETCHES, "fetch", "requests to read sites")

    def count_suggestion(self, request: Request) -> None:
        client = f"suggest {request.client.host if request.client else ''}"
        for limit, key, whose in (
            (_OWN_SUGGESTIONS, client, "one reader"),
            (_ALL_SUGGESTIONS, "suggest", "all readers"),
        ):
            if not self._limiter.hit(limit, key):
                raise self._too_many(limit, key, f"requests for suggestions from {whose}")

    def _too_many(self, limit: RateLimitItem, key: str, what: str) -> HTTPException:
        wait = max(math.ceil(self._limiter.get_window_stats(limit, key).reset_time - time.time()), 1)
        message = f"At most {limit.amount} {what} are allowed in a minute. Try again in {wait} s."
        return HTTPException(429, message, {"Retry-After": str(wait)})


def _are_equal(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode())


def gate_of(request: Request) -> Gate:
    gate: Gate = request.app.state.gate
    return gate


async def has_token(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> None:
    """Require a bearer token. The session cookie is not accepted, which rules out cross-site requests."""
    if bearer is None:
        message = "This needs the maintainer's token, in the header `Authorization: Bearer TOKEN`."
        raise HTTPException(401, message, _CHALLENGE)
    gate_of(request).check_token(request, bearer.credentials)


async def _maintainers_form(request: Request) -> dict[str, str]:
    """Parse an authorised form. One with the token signs in, so an expired form can be resubmitted."""
    async with request.form(max_files=0) as form:
        fields = {name: printable(str(text)).strip() for name, text in form.items()}
    if "token" in fields:
        try:
            gate_of(request).check_token(request, fields["token"])
        except HTTPException as refusal:
            raise NotSignedIn(fields, refusal) from None
        if "form_token" not in request.session:
            secret = secrets.token_urlsafe(18)
            await run_in_threadpool(_database(request).run, sessions.begin, secret)
            request.session["form_token"] = secret
    elif "form_token" not in request.session:
        raise NotSignedIn(fields)
    elif not _are_equal(fields.get("form_token", ""), request.session["form_token"]):
        raise NotSignedIn(fields, HTTPException(403, "That form is not of this sign-in."))
    gate_of(request).count_write()
    return fields


def _database(request: Request) -> Database:
    database: Database = request.app.state.service.database
    return database


async def drop_ended_session(request: Request) -> None:
    """Clear a session that was signed out, since copies of its cookie are still validly signed."""
    secret = request.session.get("form_token")
    if secret and not await run_in_threadpool(_database(request).run, sessions.is_open, secret):
        request.session.clear()


async def is_signed_in(request: Request) -> None:
    """POST requests are checked by `Form`, which every maintainer's POST route takes."""
    if request.method != "POST" and "form_token" not in request.session:
        raise NotSignedIn


Form = Annotated[dict[str, str], Depends(_maintainers_form)]
