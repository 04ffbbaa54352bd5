"""The review queue."""

import math
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.formats.records.changes import hold_record
from confcrawl.model.schedule import open_day
from confcrawl.reports.changes import settlement
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.editing import editing
from confcrawl.store.own_table.mirror import RowError
from confcrawl.store.writing import edits, review
from confcrawl.store.writing.held import HoldStatus
from confcrawl.web.manage.first_crawl import begin_first_crawl
from confcrawl.web.manage.once import once
from confcrawl.web.pages.excerpts import excerpt_of
from confcrawl.web.server.access import Form
from confcrawl.web.server.service import Served

router = APIRouter()

Shown = Literal["live", "past", "rejected"]
Page = Annotated[int, Query(ge=1)]

_ON_A_PAGE = 15


@router.get("/manage")
def queue(request: Request, service: Served, show: Shown = "live", page: Page = 1) -> Response:
    with service.reading() as connection:
        today = open_day(clock.now())
        waiting = review.queue(connection, HoldStatus.OPEN, today)
        rejected = review.queue(connection, HoldStatus.REJECTED, today)
        lists = {
            "live": [hold for hold in waiting if not hold["long_over"]],
            "past": [hold for hold in waiting if hold["long_over"]],
            "rejected": sorted(rejected, key=lambda hold: -hold["id"]),
        }
        pages = max(math.ceil(len(lists[show]) / _ON_A_PAGE), 1)
        page = min(page, pages)  # its last reading may just have been settled
        cases = [_case(connection, hold) for hold in lists[show][(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE]]
    counts = {name: len(holds) for name, holds in lists.items()}
    return service.page(
        request, "manage/review.html", cases=cases, counts=counts, show=show, page=page, pages=pages
    )


def _case(connection: Connection, hold: dict[str, Any]) -> dict[str, Any]:
    return hold_record(hold) | {
        "url": hold["url"],
        "rows": {side: hold[side] for side in ("old", "new")},
        "is_event": bool(hold.get("end")),
        "pictures": {side: excerpt_of(connection, hold[side], hold["year"]) for side in ("old", "new")},
    }


@router.post("/manage/review/{hold_id}/{choice}")
@once
def settle(
    request: Request,
    service: Served,
    form: Form,
    hold_id: int,
    choice: Literal["accept", "reject"],
    show: Shown = "live",
    page: Page = 1,
    then: int = 0,
) -> Response:
    """`then` is the id of the reading to scroll to afterwards."""
    verdict = HoldStatus.ACCEPTED if choice == "accept" else HoldStatus.REJECTED
    edition_ids = service.database.run(review.editions_of, [hold_id])
    link = f"{service.root}manage?show={show}&page={page}#case-{then}"
    try:
        with editing(service.database, service.settings, edition_ids) as connection:
            found, settled = review.settle_any(connection, [hold_id], verdict, clock.now())
            notes = [each.in_words for each in found] + [settlement(hold, verdict) for hold in settled]
            if verdict is HoldStatus.ACCEPTED:
                notes += [note for key in edition_ids for note in edits.impossible_orders(connection, key)]
    except (InputError, RowError) as error:
        return service.onward(request, link, str(error), is_a_fault=True)
    notes += [
        note for each in found if each.added for note in begin_first_crawl(request, service, each.added)
    ]
    return service.onward(request, link, *notes or [f"[{hold_id}] was {verdict} already."])
