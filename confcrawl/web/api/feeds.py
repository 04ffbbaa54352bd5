"""The routes that calendars and feed readers poll."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

import anyio
from fastapi import APIRouter, Query, Request, Response
from pydantic import StringConstraints

from confcrawl import clock
from confcrawl.store.db.queries import Connection
from confcrawl.web.api import subscriptions
from confcrawl.web.api.schemas import READING_ANSWERS, Since, Steps, Upcoming
from confcrawl.web.server.etags import tagged
from confcrawl.web.server.service import Chosen, Served, Service

router = APIRouter(tags=["feeds"], responses=READING_ANSWERS)

# A whole calendar takes seconds, so concurrent requests wait and share it. Smaller feeds do not wait for it.
_WHOLE_CALENDARS, _CHOSEN_CALENDARS, _NEWS = (anyio.CapacityLimiter(at_once) for at_once in (1, 2, 2))


class _Calendar(Response):
    media_type = "text/calendar"


class _Atom(Response):
    media_type = "application/atom+xml"


@router.get("/calendar.ics", response_class=_Calendar, operation_id="calendar")
async def calendar(
    request: Request,
    service: Served,
    choice: Chosen,
    remind: Annotated[
        list[Annotated[str, StringConstraints(max_length=20)]],
        Query(default_factory=list, max_length=5, description="An alarm this long before, such as 7d."),
    ],
    steps: Steps,
    upcoming: Upcoming = False,
    estimates: Annotated[bool, Query(description="Add the forecasts, as tentative entries.")] = False,
) -> Response:
    """iCalendar: an entry for each deadline of each round, and one for each event."""

    def make(connection: Connection, now: datetime) -> bytes:
        return subscriptions.calendar(
            connection, choice, service.title, now, upcoming, remind, estimates, steps
        )

    turns = _CHOSEN_CALENDARS if choice.is_narrowed else _WHOLE_CALENDARS
    return await _feed(request, service, make, _Calendar.media_type, turns)


@router.get("/changes.atom", response_class=_Atom, operation_id="atom")
async def atom(
    request: Request,
    service: Served,
    choice: Chosen,
    steps: Steps,
    since: Since = None,
    upcoming: Upcoming = False,
) -> Response:
    """Atom: the latest 500 changes and the new calls, by default of the last 30 days."""
    links = service.links(request)

    def make(connection: Connection, now: datetime) -> bytes:
        start = now - subscriptions.NEWS_FOR if since is None else clock.parse_when(since, "since")
        return subscriptions.atom(connection, choice, service.title, links, now, start, upcoming, steps)

    return await _feed(request, service, make, _Atom.media_type, _NEWS)


async def _feed(
    request: Request,
    service: Service,
    make: Callable[[Connection, datetime], bytes],
    media_type: str,
    turns: anyio.CapacityLimiter,
) -> Response:
    def answer() -> Response:
        now = clock.now()
        key = str(request.url), now.date(), now.hour
        with service.reading() as connection:
            body = service.memo.get(connection, key, lambda: make(connection, now))
        return tagged(request, body, media_type)

    return await anyio.to_thread.run_sync(answer, limiter=turns)
