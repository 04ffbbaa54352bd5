"""Taking an edition or a series out of the directory, and bringing it back."""

from fastapi import APIRouter, Request, Response

from confcrawl import clock
from confcrawl.store.reading import editions
from confcrawl.store.sources import corrections
from confcrawl.store.sources.register import EDITION, SERIES, Register
from confcrawl.text import count
from confcrawl.web.manage.once import once
from confcrawl.web.server.access import Form
from confcrawl.web.server.service import Served, edition_by_id

router = APIRouter()


@router.get("/manage/remove/{edition_id:path}")
def ask(request: Request, service: Served, edition_id: str) -> Response:
    edition = service.database.run(edition_by_id, edition_id)
    series = service.database.run(editions.of_series, edition.series)
    return service.page(request, "manage/remove.html", edition=edition, series=series)


@router.post("/manage/remove/{edition_id:path}")
@once
def remove(request: Request, service: Served, form: Form, edition_id: str) -> Response:
    extent = SERIES if form.get("extent") == SERIES else EDITION
    with service.database.transaction() as connection:
        register, edition = Register(connection, clock.now()), edition_by_id(connection, edition_id)
        ids = editions.of_series(connection, edition.series) if extent == SERIES else [edition.id]
        corrections.remove(register, ids, extent)
    link = service.links(request).to("manage/removed")
    return service.onward(request, link, f"Removed {count(len(ids), 'edition')}.")


@router.get("/manage/removed")
def removed(request: Request, service: Served) -> Response:
    return service.page(request, "manage/removed.html", editions=service.database.run(corrections.removed))


@router.post("/manage/removed")
@once
def bring_back(request: Request, service: Served, form: Form) -> Response:
    with service.database.transaction() as connection:
        register, edition_id = Register(connection, clock.now()), form.get("edition", "")
        corrections.restore(register, [row["id"] for row in corrections.removed(connection, [edition_id])])
    return service.onward(request, service.links(request).edition(edition_id), "It is back in the directory.")
