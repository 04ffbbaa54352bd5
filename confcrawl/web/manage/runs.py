"""Runs, failing sites, and crawling again."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from confcrawl.base import clock
from confcrawl.base.errors import InputError
from confcrawl.base.text import count
from confcrawl.formats.runs import run_record
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.schedule import open_day
from confcrawl.store import runs, schedules
from confcrawl.store.queries import Connection
from confcrawl.web.access import Form, gate_of
from confcrawl.web.service import Served, edition_by_id

router = APIRouter()

_MOST_RUNS = 30
_MOST_AT_ONCE = 500  # editions


@router.get("/manage/runs")
def overview(request: Request, service: Served) -> Response:
    with service.reading() as connection:
        latest = [run_record(run) for run in reversed(runs.all_runs(connection, most=_MOST_RUNS))]
        failing, long_over = _failing(connection)
    return service.page(request, "manage/runs.html", runs=latest, failing=failing, long_over=long_over)


def _failing(connection: Connection) -> tuple[list[tuple[Edition, dict[str, Any]]], int]:
    """The live editions with their last visits, the newest failure first; and how many more are long over."""
    today = open_day(clock.now())
    visits = {key: visit for key, visit in runs.last_visits(connection).items() if visit["failing_since"]}
    found = schedules.in_order(connection, sorted(visits, key=lambda key: visits[key]["failing_since"])[::-1])
    live = [each for each, schedule in found if not schedule.is_long_over(each.year or today.year, today)]
    return [(edition, visits[edition.id]) for edition in live], len(found) - len(live)


@router.get("/manage/runs/{number}")
def one_run(request: Request, service: Served, number: int) -> Response:
    with service.reading() as connection:
        try:
            run = run_record(runs.get(connection, number))
        except InputError:
            raise HTTPException(404, f"There is no run {number}.") from None
        visits = runs.visits(connection, number)
    troubles = {outcome.value for outcome in Outcome if outcome.is_incomplete}
    visits.sort(key=lambda visit: (visit["outcome"] not in troubles, visit["outcome"] == Outcome.READ))
    return service.page(request, "manage/run.html", run=run, visits=visits, troubles=troubles)


@router.post("/manage/recrawl")
def recrawl(request: Request, service: Served, form: Form) -> Response:
    """One `edition`, or those that are `failing`."""
    with service.reading() as connection:
        if "failing" in form:
            chosen = [edition for edition, _ in _failing(connection)[0]][:_MOST_AT_ONCE]
        else:
            chosen = [edition_by_id(connection, form.get("edition", ""))]
    if not chosen:
        return service.onward(request, service.links(request).to("manage/runs"), "No site is failing now.")
    gate_of(request).count_fetch()
    subject = count(len(chosen), "site") if chosen[1:] else f"{chosen[0].acronym} {chosen[0].year}"
    job = service.jobs.crawl(subject, [edition.id for edition in chosen])
    return service.onward(request, service.links(request).to("manage/crawls/", job.id))


@router.get("/manage/crawls/{job_id}")
def watch(request: Request, service: Served, job_id: str) -> Response:
    return service.page(request, "manage/job.html", job=service.jobs.get(job_id))
