"""Adding a conference by its URL: read it, check the filled-in form, save."""

from collections.abc import Mapping

from fastapi import APIRouter, HTTPException, Request, Response

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.formats.records.editions import main_schedule
from confcrawl.model.listing import listing_of
from confcrawl.model.schedule import Schedule
from confcrawl.store.writing import additions, edits
from confcrawl.store.writing.additions import Caution, CheckedField
from confcrawl.web.manage.fields import FieldGroup, groups_of, has_faults, is_retyped, schedule_of
from confcrawl.web.manage.first_crawl import begin_first_crawl
from confcrawl.web.manage.once import once
from confcrawl.web.server.access import Form, gate_of
from confcrawl.web.server.jobs import Job
from confcrawl.web.server.service import Served, Service

router = APIRouter()

_HEADING = ("acronym", "year", "url", "tags")


@router.get("/manage/add")
def ask_for_a_url(request: Request, service: Served) -> Response:
    return service.page(request, "manage/add.html", url="", fault="")


@router.post("/manage/add")
def read(request: Request, service: Served, form: Form) -> Response:
    gate_of(request).count_fetch()
    try:
        job = service.jobs.read(form.get("url", ""))
    except InputError as error:
        return service.page(request, "manage/add.html", 400, url=form.get("url", ""), fault=str(error))
    return service.onward(request, service.links(request).to("manage/add/", job.id))


@router.get("/manage/add/{job_id}")
def watch_then_check(request: Request, service: Served, job_id: str) -> Response:
    job = _reading(service, job_id)
    if not job.is_over:
        return service.page(request, "manage/job.html", job=job)
    known = job.record or {}
    heading = {key: str(known.get(key) or "") for key in _HEADING} | {"url": job.subject}
    return _form(request, service, job, heading, _groups(job))


@router.post("/manage/add/{job_id}")
@once
def save(request: Request, service: Served, form: Form, job_id: str) -> Response:
    job = _reading(service, job_id)
    heading, groups = {key: form.get(key, "") for key in _HEADING}, _groups(job)
    fields = _checked(groups, form)
    try:
        listing = listing_of(1, heading)
    except ValueError as problem:
        return _form(request, service, job, heading, groups, f"This edition cannot be saved: {problem}.")
    if has_faults(groups):
        return _form(request, service, job, heading, groups, "Nothing was saved. See the marked fields.")
    cautions = _cautions(service, heading, groups)
    if cautions and _fingerprint(cautions) != form.get("cautions"):
        fault = "Nothing was saved yet. Save again if it is right."
        return _form(request, service, job, heading, groups, fault)
    try:
        edition_id = service.database.run(additions.add, listing, fields, clock.now())
    except InputError as error:
        return _form(request, service, job, heading, groups, str(error))
    notes = [f"{listing.acronym} {listing.year} is in the directory."]
    notes += service.database.run(edits.impossible_orders, edition_id)
    notes += begin_first_crawl(request, service, edition_id)
    return service.onward(request, service.links(request).edition(edition_id), *notes)


def _reading(service: Service, job_id: str) -> Job:
    if (job := service.jobs.get(job_id)).is_reading:
        return job
    raise HTTPException(404, "That job is a crawl, and adds nothing.")


def _groups(job: Job) -> list[FieldGroup]:
    return groups_of(main_schedule(job.record) if job.record else Schedule())


def _checked(groups: list[FieldGroup], form: Mapping[str, str]) -> list[CheckedField]:
    fields = []
    for number, group in enumerate(groups, 1):
        for box in group.boxes:
            box.typed = form.get(box.key, box.text)
            if is_retyped(box.typed, box.text):
                box.understand("")
            round_ = (number, group.round.name) if group.round else None
            fields.append(CheckedField(round_, box.field, box.value, box.new))
    return fields


def _cautions(service: Service, heading: Mapping[str, str], groups: list[FieldGroup]) -> list[Caution]:
    year = int(heading["year"]) if len(heading["year"]) == 4 and heading["year"].isdecimal() else 0
    schedule = schedule_of(groups)
    return service.database.run(additions.cautions, heading["acronym"], year, heading["url"], schedule)


def _fingerprint(cautions: list[Caution]) -> str:
    """This is sent with the form, so that `save` can tell whether the person has seen these cautions."""
    return " ".join(f"{each.text} {each.edition.id if each.edition else ''}".strip() for each in cautions)


def _form(
    request: Request,
    service: Service,
    job: Job,
    heading: dict[str, str],
    groups: list[FieldGroup],
    fault: str = "",
) -> Response:
    cautions = _cautions(service, heading, groups)
    shown = {"job": job, "heading": heading, "groups": groups, "fault": fault}
    shown |= {"cautions": cautions, "cautions_gist": _fingerprint(cautions)}
    return service.page(request, "manage/check.html", 400 if fault else 200, **shown)
