"""Runs, failing sites, and crawling again."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.formats.records.changes import change_record, hold_record
from confcrawl.formats.records.runs import run_record
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.schedule import open_day
from confcrawl.store.crawls import runs
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.editing import editing
from confcrawl.store.own_table.mirror import RowError
from confcrawl.store.reading import history, schedules
from confcrawl.store.writing import review
from confcrawl.store.writing.held import HoldStatus
from confcrawl.store.writing.undo import undo
from confcrawl.text import count
from confcrawl.web.manage.once import once
from confcrawl.web.server.access import Form, gate_of
from confcrawl.web.server.service import Served, edition_by_id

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
    """Return the failing live editions with their last visits, newest first, and a count of past ones."""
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
        visits = _with_results(connection, number)
    return service.page(request, "manage/run.html", run=run, visits=visits)


def _with_results(connection: Connection, run: int) -> list[dict[str, Any]]:
    """The run's visits, each with what it changed and what it has left in review; the notable ones first."""
    visits: dict[str, dict[str, Any]] = {
        visit["id"]: visit | {"changes": [], "holds": []} for visit in runs.visits(connection, run)
    }
    for entry in history.changes(connection, history.ChangeSelection(run, with_baselines=True)):
        visits.get(entry["edition_id"], {"changes": []})["changes"].append(change_record(entry))
    for hold in review.queue(connection, HoldStatus.OPEN, open_day(clock.now())):
        if hold["edition_id"] in visits:
            visits[hold["edition_id"]]["holds"].append(hold_record(hold))
    for visit in visits.values():
        visit["is_trouble"] = visit["outcome"] in {outcome for outcome in Outcome if outcome.is_incomplete}
    return sorted(
        visits.values(), key=lambda v: (not v["is_trouble"], not v["changes"], v["outcome"] == Outcome.READ)
    )


@router.post("/manage/runs/{number}/undo")
@once
def take_back(request: Request, service: Served, form: Form, number: int) -> Response:
    edition, link = service.database.run(edition_by_id, form.get("edition", "")), service.links(request)
    try:
        with editing(service.database, service.settings, [edition.id]) as connection:
            result = undo(connection, number, clock.now(), [edition.id])
    except (InputError, RowError) as error:
        return service.onward(request, link.to("manage/runs/", number), str(error), is_a_fault=True)
    notes = [f"Undid {count(len(result.undone), 'change')} of run {number}."]
    notes += [f"Left alone: {entry['field']}, since {why}." for entry, why in result.left]
    return service.onward(request, link.edition(edition.id), *notes)


@router.post("/manage/recrawl")
@once
def recrawl(request: Request, service: Served, form: Form) -> Response:
    """Crawl the form's `edition`, or with `failing` every failing edition."""
    with service.reading() as connection:
        if "failing" in form:
            chosen = [edition for edition, _ in _failing(connection)[0]][:_MOST_AT_ONCE]
        else:
            chosen = [edition_by_id(connection, form.get("edition", ""))]
    if not chosen:
        return service.onward(request, service.links(request).to("manage/runs"), "No site is failing now.")
    gate_of(request).count_fetch()
    subject = count(len(chosen), "site") if chosen[1:] else f"{chosen[0].acronym} {chosen[0].year}"
    latest = service.database.run(runs.latest)
    job = service.jobs.crawl(subject, [edition.id for edition in chosen], latest["run"] if latest else 0)
    return service.onward(request, service.links(request).to("manage/crawls/", job.id))


@router.get("/manage/crawls/{job_id}")
def watch(request: Request, service: Served, job_id: str) -> Response:
    job = service.jobs.get(job_id)
    if not job.is_over or job.is_reading:
        return service.page(request, "manage/job.html", job=job)
    with service.reading() as connection:
        run = runs.first_of(connection, job.edition_ids, job.after_run)
        visits = _with_results(connection, run) if run else []
    return service.page(request, "manage/recrawled.html", job=job, number=run, visits=visits)
