"""The checks on every request and the headers on every response."""

import ipaddress
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from confcrawl.web.pages.rendering import CONTENT_POLICY

MOST_BODY_BYTES = 64 * 1024

_MOST_URL_BYTES = 8000
_HOST = re.compile(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class SafetyMiddleware:
    def __init__(
        self, app: ASGIApp, site: str, is_local: bool, refuse: Callable[[Request, HTTPException], Response]
    ) -> None:
        """`site` is the public address, if set. `is_local` means that only this machine can connect."""
        self._app, self._site, self._is_local, self._refuse = app, urlsplit(site), is_local, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, text in _HEADERS.items():
                    headers.setdefault(name, text)
            await send(message)

        # FastAPI does not answer HEAD. The server still knows the true method, and drops the body.
        scope = {**scope, "method": "GET" if scope["method"] == "HEAD" else scope["method"]}
        request, answer = Request(scope), self._app
        try:
            self._check_host(request.headers.get("host", ""))
            _check_size_and_text(request)
            if request.method not in ("GET", "OPTIONS"):
                self._check_origin(request)
        except HTTPException as refusal:
            answer = self._refuse(request, refusal)
        return await answer(scope, receive, send_with_headers)

    def _check_host(self, host: str) -> None:
        """Block DNS rebinding: another site could point its name at 127.0.0.1 to read a private directory."""
        if not (match := _HOST.fullmatch(host)):
            raise HTTPException(400, "The Host header is missing or malformed.")
        name = match[1].strip("[]").lower()
        if self._is_local and name not in ("localhost", self._site.hostname) and not _is_an_address(name):
            raise HTTPException(400, f"This server is not known as {name}. If it should be, set WEB_URL.")

    def _check_origin(self, request: Request) -> None:
        """Refuse cross-site requests. Clients that send no origin are not browsers, and carry no cookie."""
        origin, relation = request.headers.get("origin"), request.headers.get("sec-fetch-site")
        own = (request.headers["host"], self._site.netloc)
        if relation:
            is_own = relation in ("same-origin", "none")
        else:
            is_own = not origin or origin.partition("://")[2] in own
        if not is_own:
            raise HTTPException(403, "A request from another site may not change or fetch anything.")


def _is_an_address(name: str) -> bool:
    try:
        return bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def _check_size_and_text(request: Request) -> None:
    path, query = request.scope["path"], request.scope["query_string"]
    if len(path) + len(query) > _MOST_URL_BYTES:
        raise HTTPException(414, f"An address may have at most {_MOST_URL_BYTES} characters.")
    length = request.headers.get("content-length", "0")
    if length.isdecimal() and int(length) > MOST_BODY_BYTES:
        raise HTTPException(413, f"A request's body may have at most {MOST_BODY_BYTES} bytes.")
    if "\0" in path or b"%00" in query:  # which PostgreSQL cannot take
        raise HTTPException(400, "The address holds a NUL character.")
