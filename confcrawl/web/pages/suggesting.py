"""Suggestions for a pasted abstract or bibliography. The text is neither stored nor logged."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from confcrawl import clock
from confcrawl.documents.draft.reader import read_text
from confcrawl.documents.kinds import Unreadable
from confcrawl.reports.suggestions import advise
from confcrawl.store.reading.profiles import profiles
from confcrawl.suggestions.ranking import Ranking
from confcrawl.web.pages import listing
from confcrawl.web.pages.filters import ReaderFilters
from confcrawl.web.server.access import gate_of
from confcrawl.web.server.service import Chosen, Served, Service

router = APIRouter()

_MOST_CHARACTERS, _SUGGESTIONS = 30_000, 10


@router.get("/suggest")
def empty_form(request: Request, service: Served, choice: Chosen) -> Response:
    return _page(request, service, choice)


@router.post("/suggest")
async def suggest(request: Request, service: Served, choice: Chosen) -> Response:
    gate_of(request).count_suggestion(request)
    async with request.form(max_files=0) as form:
        text, with_closed = str(form.get("text", "")).replace("\r\n", "\n").replace("\0", ""), "all" in form
    return await run_in_threadpool(_answer, request, service, choice, text, with_closed)


def _answer(
    request: Request, service: Service, choice: ReaderFilters, text: str, with_closed: bool
) -> Response:
    try:
        if len(text) > _MOST_CHARACTERS:
            raise Unreadable(f"it has {len(text):,} characters, and the limit is {_MOST_CHARACTERS:,}")
        draft, now = read_text(text, _MOST_CHARACTERS), clock.now()
    except Unreadable as reason:
        fault = f"This cannot be read: {reason}."
        return _page(request, service, choice, 400, text=text, with_closed=with_closed, fault=fault)
    with service.reading() as connection:
        ranking = service.memo.get(connection, "ranking", lambda: Ranking(profiles(connection)), may_lag=True)
        advice = advise(connection, ranking, draft, choice.filters(), with_closed, _SUGGESTIONS, now)
        entries = listing.entries(connection, [each.edition.id for each in advice.suggestions], now)
    return _page(request, service, choice, text=text, with_closed=with_closed, advice=advice, entries=entries)


def _page(
    request: Request, service: Service, choice: ReaderFilters, status: int = 200, **shown: object
) -> Response:
    blank = {
        "text": "",
        "with_closed": False,
        "fault": "",
        "advice": None,
        "most_characters": _MOST_CHARACTERS,
    }
    page = service.page(request, "suggest.html", status, choice=choice, **blank | shown)
    page.headers["Cache-Control"] = "no-store"
    return page
