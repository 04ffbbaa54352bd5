"""A form that is submitted twice, as by a double click, runs once and gets the same answer twice."""

import threading
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from cachetools import TTLCache
from fastapi import Request, Response
from fastapi.responses import RedirectResponse

_answers: TTLCache[object, tuple[str, object]] = TTLCache(200, ttl=60)
_lock = threading.Lock()  # the second click must wait for the first to be done


def once(route: Callable[..., Response]) -> Callable[..., Response]:
    """Each rendered form has its own `form_id`, so an edit can still be repeated on purpose."""

    @wraps(route)
    def guarded(request: Request, form: dict[str, str], **others: Any) -> Response:
        key = request.url.path, *sorted(form.items())
        with _lock:
            if "form_id" in form and key in _answers:
                link, notes = _answers[key]
                request.session.update({"notes": notes} if notes else {})
                return RedirectResponse(link, HTTPStatus.SEE_OTHER)
            response = route(request=request, form=form, **others)
            if response.status_code == HTTPStatus.SEE_OTHER:
                _answers[key] = response.headers["location"], request.session.get("notes", ())
            return response

    return guarded
