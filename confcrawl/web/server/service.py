"""What the routes share: the database, the settings, jobs, and a way to answer with a page."""

import difflib
import secrets
from contextlib import AbstractContextManager
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from scrapy.settings import BaseSettings

from confcrawl import clock
from confcrawl.configuration import public_address
from confcrawl.errors import InputError
from confcrawl.model.edition import Edition
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import editions
from confcrawl.store.reading.search import LONGEST_QUERY
from confcrawl.web.pages.filters import ReaderFilters
from confcrawl.web.pages.links import Links
from confcrawl.web.pages.rendering import render
from confcrawl.web.server.jobs import Jobs
from confcrawl.web.server.memo import Memo

_Texts = tuple[str, ...]

_MOST_FILTERS = 100
_MOST_NOTES, _LONGEST_NOTE = 4, 200  # they travel in the cookie


class Service:
    def __init__(self, database: Database, settings: BaseSettings, jobs: Jobs) -> None:
        self.database, self.settings, self.jobs = database, settings, jobs
        self.title: str = settings["WEB_TITLE"]
        self.site = public_address(settings)
        self.root = urlsplit(self.site).path or "/"
        self.memo = Memo()

    def reading(self) -> AbstractContextManager[Connection]:
        return self.database.transaction(at_one_moment=True)

    def links(self, request: Request) -> Links:
        return Links(self.root, self.site or str(request.base_url))

    def page(self, request: Request, template: str, status: int = 200, **shown: Any) -> HTMLResponse:
        session = request.scope.get("session", {})
        shown |= {"form_token": session.get("form_token"), "notes": session.pop("notes", ())}
        shown["form_id"] = secrets.token_urlsafe(9)
        html = render(template, self.title, self.links(request), clock.now(), **shown)
        return HTMLResponse(html, status, {"Cache-Control": "no-store" if session else "no-cache"})

    def onward(self, request: Request, link: str, *notes: str, is_a_fault: bool = False) -> RedirectResponse:
        """Redirect after a form. The next page shows the notes once."""
        if notes:
            request.session["notes"] = is_a_fault, [note[:_LONGEST_NOTE] for note in notes[:_MOST_NOTES]]
        return RedirectResponse(link, 303)


def edition_by_id(connection: Connection, edition_id: str) -> Edition:
    if edition := editions.find(connection, edition_id):
        return edition
    raise HTTPException(404, f"There is no edition {edition_id[:100]!r}.")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def _any_of(description: str) -> Any:
    return Query(max_length=_MOST_FILTERS, description=f"{description} May be repeated.")


async def _choice(
    tag: Annotated[_Texts, _any_of("Only editions with any of these tags.")] = (),
    topic: Annotated[
        _Texts, _any_of("Only those with any of these OpenAlex topics, subfields or fields.")
    ] = (),
    conference: Annotated[_Texts, _any_of("Only these: an id, an ACRONYM or an ACRONYM:YEAR.")] = (),
    rank: Annotated[_Texts, _any_of("Only those with any of these ranks, such as A* or CCF-A.")] = (),
    where: Annotated[_Texts, _any_of("Only those in any of these countries or continents.")] = (),
    series: Annotated[_Texts, _any_of("Only these series, each by the id of any of its editions.")] = (),
    q: Annotated[str, Query(max_length=LONGEST_QUERY, description="Only what a search for this finds.")] = "",
) -> ReaderFilters:
    given = tag, topic, conference, rank, where, series
    lists = (tuple(dict.fromkeys(filter(None, map(str.strip, each)))) for each in given)
    return ReaderFilters(" ".join(q.split()), *lists)  # type: ignore[arg-type]


async def takes_its_parameters(request: Request) -> None:
    """Refuse unknown parameters, or a mistyped filter would return everything. Feeds allow unrelated ones."""
    if not request.query_params:
        return
    described = request.app.openapi()["paths"].get(request.scope["path"], {}).get("get", {})
    known = [parameter["name"] for parameter in described.get("parameters", ())]
    for name in request.query_params.keys() - known:
        close = difflib.get_close_matches(name[:40].lower(), known, n=1, cutoff=0.8)
        if close or request.scope["path"].startswith("/api/"):
            hint = f"Did you mean {close[0]}?" if close else f"It takes {', '.join(known) or 'none'}."
            raise InputError(f"This route has no parameter {name[:40]!r}. {hint}")


Served = Annotated[Service, Depends(_service)]
Chosen = Annotated[ReaderFilters, Depends(_choice)]
