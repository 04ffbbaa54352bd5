"""Error responses: JSON under /api, plain text for a feed, and otherwise a page."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.exceptions import HTTPException

from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.reports.terminal import say
from confcrawl.text import printable
from confcrawl.web.manage.signing_in import sign_in_page
from confcrawl.web.server.access import NotSignedIn
from confcrawl.web.server.service import Service

_PLAIN_WORDS = {404: "There is nothing at this address.", 405: "This address does not take that method."}
_LONGEST = 1000


def refuse(request: Request, refusal: HTTPException) -> Response:
    status, path = HTTPStatus(refusal.status_code), request.scope["path"]
    detail = _PLAIN_WORDS.get(status, status.phrase) if refusal.detail == status.phrase else refusal.detail
    message = printable(detail[:_LONGEST])
    response: Response
    if path.startswith("/api/"):
        response = JSONResponse({"detail": message}, status)
    elif path.endswith((".ics", ".atom")):
        response = PlainTextResponse(f"{message}\n", status)
    else:
        service: Service = request.app.state.service
        response = service.page(request, "refusal.html", status, heading=status.phrase, message=message)
    response.headers.update(refusal.headers or {})
    return response


def add_handlers(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ConfcrawlError, NotSignedIn):
        app.add_exception_handler(kind, _handle)


async def _handle(request: Request, error: Exception) -> Response:
    match error:
        case NotSignedIn():
            return sign_in_page(request, error)
        case HTTPException():
            return refuse(request, error)
        case RequestValidationError(body=bytes()):
            return refuse(request, HTTPException(415, "Send JSON, with `Content-Type: application/json`."))
        case RequestValidationError():
            faults = [f"{_place(fault['loc'])}: {fault['msg']}." for fault in error.errors()[:5]]
            return refuse(request, HTTPException(400, " ".join(faults)))
        case InputError():
            return refuse(request, HTTPException(400, str(error)))
    say(str(error))  # it may name the database's host or role, which is not for readers
    return refuse(request, HTTPException(503, "The database is not available. The server's log says why."))


def _place(location: tuple[str | int, ...]) -> str:
    """Name the parameter in a location such as ("query", "limit"), or ("body", 17) for malformed JSON."""
    return next(part for part in reversed(location) if isinstance(part, str))
