"""The pages that anyone may read."""

import math
import re
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse

from confcrawl import clock
from confcrawl.store.db.queries import Connection
from confcrawl.web.pages import listing
from confcrawl.web.pages.edition_page import edition_page
from confcrawl.web.server.service import Chosen, Served, edition_by_id

router = APIRouter()

_IN_A_LIST, _IN_A_SEARCH = 25, 20
_SERVED_AT = re.compile(rb'<body data-now="[^"]*"')


@router.get("/")
async def front_page(
    request: Request,
    service: Served,
    choice: Chosen,
    show: Literal["open", "all"] = "open",
    page: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
) -> Response:
    choice, now = choice.of_all(show == "all"), clock.now()

    def answer(connection: Connection) -> Response:
        size = _IN_A_SEARCH if choice.text else _IN_A_LIST
        listed = listing.listed(connection, choice, now, slice((page - 1) * size, page * size))
        is_of_all = not choice.is_upcoming
        which = "menus", is_of_all, now.date(), now.hour
        menus = service.memo.get(
            connection, which, lambda: listing.menus(connection, is_of_all, now), may_lag=True
        )
        if page > (pages := max(math.ceil(listed.total / size), 1)):
            raise HTTPException(404, f"There is no page {page}; this list has {pages}.")
        return service.page(
            request, "list.html", choice=choice, listed=listed, menus=menus, page=page, pages=pages
        )

    def for_the_maintainer() -> Response:
        with service.reading() as connection:
            return answer(connection)

    def for_anyone() -> bytes:
        with service.reading() as connection:
            return service.memo.get(connection, key, lambda: bytes(answer(connection).body))

    if request.session:  # the maintainer's page has their notes and their token, so it is not shared
        return await run_in_threadpool(for_the_maintainer)
    key = str(request.url), now.replace(second=0, microsecond=0)
    html = await service.memo.peek(service.database, key) or await run_in_threadpool(for_anyone)
    # The page's script counts down from this time, so it must be fresh.
    html = _SERVED_AT.sub(f'<body data-now="{clock.iso_instant(now)}"'.encode(), html, count=1)
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


@router.get("/editions/{edition_id:path}")
def edition(request: Request, service: Served, edition_id: str) -> Response:
    with service.reading() as connection:
        found = edition_by_id(connection, edition_id)
        if found.id != edition_id:  # a temporary redirect, since a split gives the id back
            return RedirectResponse(service.links(request).edition(found.id))
        shown = edition_page(connection, found, clock.now())
    return service.page(request, "edition.html", shown=shown)
