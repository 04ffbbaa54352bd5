from contextlib import suppress

from fastapi import HTTPException, Request

from confcrawl.web.server.access import gate_of
from confcrawl.web.server.service import Service


def begin_first_crawl(request: Request, service: Service, edition_id: str) -> list[str]:
    """Start a new edition's crawl and return notes to show. If too busy, leave it to the nightly run."""
    notes = []
    if (table := service.settings["DIRECTORY_TABLE"]) and not service.settings.getbool("DIRECTORY_ADD_ROWS"):
        notes.append(f"It gets no row in {table}, since DIRECTORY_ADD_ROWS is off.")
    with suppress(HTTPException):
        gate_of(request).count_fetch()
        service.jobs.crawl(edition_id, [edition_id])
        notes.append("Its first crawl has begun, and its page fills in as that ends.")
    return notes
