from contextlib import suppress

from fastapi import HTTPException, Request

from confcrawl.web.server.access import gate_of
from confcrawl.web.server.service import Service


def begin_first_crawl(request: Request, service: Service, edition_id: str) -> list[str]:
    """Of an edition just added; returns what to tell. If there is no room for it, the nightly one will do."""
    notes = []
    if (table := service.settings["DIRECTORY_TABLE"]) and not service.settings.getbool("DIRECTORY_ADD_ROWS"):
        notes.append(f"It gets no row in {table}, since DIRECTORY_ADD_ROWS is off.")
    with suppress(HTTPException):
        gate_of(request).count_fetch()
        service.jobs.crawl(edition_id, [edition_id])
        notes.append("Its first crawl has begun, and its page fills in as that ends.")
    return notes
