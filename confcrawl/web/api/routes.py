"""The JSON API."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.formats.records.changes import change_record
from confcrawl.formats.records.editions import edition_record
from confcrawl.formats.records.types import EditionRecord
from confcrawl.reports.matches import find_matches, match_records
from confcrawl.store.reading import browsing, history, schedules
from confcrawl.store.reading.filters import narrowed
from confcrawl.text import printable
from confcrawl.web.api import schemas
from confcrawl.web.api.schemas import READING_ANSWERS, Limit, Since, Steps, Upcoming
from confcrawl.web.server.access import gate_of, has_token
from confcrawl.web.server.etags import tagged
from confcrawl.web.server.service import Chosen, Served, Service, edition_by_id

router = APIRouter(prefix="/api", tags=["api"])

_FROM_NEXT = "For paging; `next` sets it."


@router.get("/editions", response_model=schemas.Editions, responses=READING_ANSWERS, operation_id="editions")
def editions(
    request: Request,
    service: Served,
    choice: Chosen,
    upcoming: Upcoming = False,
    limit: Limit = 50,
    after: Annotated[str, Query(description=_FROM_NEXT)] = "",
    offset: Annotated[int, Query(ge=0, description=_FROM_NEXT)] = 0,
) -> Response:
    """Editions in order of id, or with `q` the best match first."""
    if after if choice.text else offset:
        raise InputError("`offset` is for a search, and `after` for the rest. Follow `next` to page.")
    now = clock.now()
    items: Sequence[EditionRecord]
    with service.reading() as connection:
        if choice.text:
            matches = find_matches(connection, choice.filters(upcoming), slice(offset, offset + limit), now)
            items = match_records(connection, matches, now)
            onward = {"offset": str(offset + limit)} if offset + limit < matches.total else {}
        else:
            chosen = choice.filters(upcoming).chosen(connection, now)
            ids = browsing.following(connection, after, limit + 1, *chosen)
            items = [edition_record(*each, now) for each in schedules.in_order(connection, ids[:limit])]
            onward = {"after": ids[limit - 1]} if len(ids) > limit else {}
    return _page(request, service, items, onward)


@router.get(
    "/editions/{id:path}", response_model=EditionRecord, responses=READING_ANSWERS, operation_id="edition"
)
def edition(request: Request, service: Served, id: str) -> Response:
    """One edition. The id of a merged edition returns the edition that it was merged into."""
    with service.reading() as connection:
        found = edition_by_id(connection, id)
        record = edition_record(found, schedules.load(connection, found.id), clock.now())
    return tagged(request, msgspec.json.encode(record), "application/json")


@router.get("/changes", response_model=schemas.Changes, responses=READING_ANSWERS, operation_id="changes")
def changes(
    request: Request,
    service: Served,
    choice: Chosen,
    steps: Steps,
    since: Since = None,
    until: Since = None,
    run: Annotated[int | None, Query(description="Only those of this run.")] = None,
    upcoming: Upcoming = False,
    with_all: Annotated[
        bool, Query(alias="all", description="Also first readings, other tracks and steps.")
    ] = False,
    limit: Limit = 50,
    before: Annotated[int | None, Query(ge=0, lt=2**63, description=_FROM_NEXT)] = None,
) -> Response:
    """Changes, newest first."""
    selection = history.ChangeSelection(
        run, *clock.parse_window(since, until), with_baselines=with_all, with_minor=with_all
    )
    with service.reading() as connection:
        selection = narrowed(connection, choice.filters(upcoming, steps), selection, clock.now())
        found = history.latest(connection, selection, before, limit + 1)
    onward = {"before": str(found[limit - 1]["id"])} if len(found) > limit else {}
    return _page(request, service, list(map(change_record, found[:limit])), onward)


def _page(request: Request, service: Service, items: Sequence[Any], onward: dict[str, str]) -> Response:
    kept = [pair for pair in request.query_params.multi_items() if pair[0] not in onward]
    here = service.links(request).site + request.scope["path"].lstrip("/")
    page = {"items": items, "next": f"{here}?{urlencode([*kept, *onward.items()])}" if onward else None}
    return tagged(request, msgspec.json.encode(page), "application/json")


@router.post(
    "/extract",
    response_model=EditionRecord,
    responses={"4XX": {"model": schemas.ErrorAnswer, "description": "422: the site could not be read."}},
    dependencies=[Depends(has_token)],
    operation_id="extract",
)
async def extract(request: Request, service: Served, site: schemas.ExtractRequest) -> Response:
    """Read a site or a document now, and store nothing. It takes some seconds."""
    gate_of(request).count_fetch()
    job = service.jobs.read(site.url, printable(site.acronym), site.year)
    await asyncio.shield(asyncio.wrap_future(job.exit_status))
    if job.has_failed or not job.record:
        raise HTTPException(422 if job.record else 503, job.last_words)
    return JSONResponse(job.record)
