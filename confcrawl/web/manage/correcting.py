"""Editing and locking an edition's values, and seeing why the crawler chose as it did."""

import base64
import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from confcrawl import clock
from confcrawl.errors import InputError
from confcrawl.extract.typed_value import typed_text
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import URL, Evidence, Fact, Field
from confcrawl.reports.explain import Explanation
from confcrawl.store.db.queries import Connection
from confcrawl.store.own_table.editing import editing
from confcrawl.store.own_table.mirror import RowError
from confcrawl.store.reading import schedules
from confcrawl.store.sources import corrections, entries
from confcrawl.store.sources.corrections import HEADING
from confcrawl.store.sources.register import Register
from confcrawl.store.writing import edits, values
from confcrawl.store.writing.edits import NEW_ROUND, EditTarget, ValueEdit
from confcrawl.text import count
from confcrawl.web.manage.fields import FieldGroup, FormField, groups_of, has_faults, is_retyped
from confcrawl.web.manage.once import once
from confcrawl.web.server.access import Form
from confcrawl.web.server.service import Served, Service, edition_by_id

router = APIRouter()


@router.get("/manage/editions/{edition_id:path}")
def show(request: Request, service: Served, edition_id: str) -> Response:
    with service.reading() as connection:
        edition = edition_by_id(connection, edition_id)
        groups = _groups(connection, edition)
    return _page(request, service, edition, groups, {})


@router.post("/manage/editions/{edition_id:path}")
@once
def save(request: Request, service: Served, form: Form, edition_id: str) -> Response:
    edition, note = service.database.run(edition_by_id, edition_id), form.get("note", "")
    renamed = [key for key in HEADING if key in form and is_retyped(form[key], form.get(f"was.{key}", ""))]
    groups: list[FieldGroup] = []
    try:
        with editing(service.database, service.settings, [edition.id]) as connection:
            if renamed:
                entries.lock(connection)  # always before an edition's lock
            values.lock_edition(connection, edition.id)
            groups = _groups(connection, edition_by_id(connection, edition.id))
            retyped = {box.key for group in groups for box in group.boxes if _take(box, form, note)}
            _refuse_a_repeated_round(groups)
            if has_faults(groups):
                raise InputError("Nothing was saved. See the marked fields.")
            locked = any(box.is_locked and not box.was_locked for group in groups for box in group.boxes)
            if note and not (retyped or renamed or locked):
                raise InputError("Nothing was saved. A note goes with a value that you type, remove or lock.")
            done = [edit for group in groups for edit in _write(connection, edition, group, retyped, note)]
            notes = edits.impossible_orders(connection, edition.id)
            for key in renamed:
                register = Register(connection, clock.now())
                notes += corrections.correct(register, edition.id, key, form[key], typed_text(note)).remarks
    except (InputError, RowError) as error:
        return _page(request, service, edition, groups, form, str(error))
    if dropped := sum(edit.dropped for edit in done):
        notes.append(f"Dropped {count(dropped, 'value')} that had been read from the other site.")
    if URL in retyped and (table := service.settings["DIRECTORY_TABLE"]):
        notes.append(f"The crawler follows the new URL, but confcrawl never writes one to a row of {table}.")
    saved = len(done) + len(renamed)
    outcome = f"Saved {count(saved, 'edit')}." if saved else "Nothing was changed."
    return service.onward(request, service.links(request).edition(edition.id), outcome, *notes)


def _page(
    request: Request,
    service: Service,
    edition: Edition,
    groups: list[FieldGroup],
    form: Mapping[str, str],
    fault: str = "",
) -> Response:
    stored = {key: corrections.as_text(getattr(edition, key)) for key in HEADING}
    shown = {"edition": edition, "groups": groups, "note": form.get("note", ""), "fault": fault}
    shown |= {"stored_heading": stored, "heading": {key: form.get(key, text) for key, text in stored.items()}}
    return service.page(request, "manage/edit.html", 400 if fault else 200, **shown)


def _refuse_a_repeated_round(groups: list[FieldGroup]) -> None:
    """Flag a new round that repeats a stored one, as after saving from a second tab."""
    boxes = [(group.is_spare, box) for group in groups for box in group.boxes]
    stored = {(box.field, box.value.text) for _, box in boxes if box.value}
    for is_spare, box in boxes:
        if is_spare and box.new and box.field == Field.PAPER and (box.field, box.new.text) in stored:
            box.fault = "A round with this paper deadline is there already."


def _groups(connection: Connection, edition: Edition) -> list[FieldGroup]:
    schedule = schedules.load(connection, edition.id)
    groups = groups_of(schedule)
    link = schedule.facts.get(URL) or Fact(edition.url, Evidence("", "", 1.0))
    groups[-1].boxes.append(FormField(URL, URL, link))
    return groups


def _take(box: FormField, form: Mapping[str, str], note: str) -> bool:
    """Read a field from the form. Returns whether it differs from the text that was sent out."""
    if box.key not in form:
        return False
    was, is_locked = form.get(f"was.{box.key}", ""), f"lock.{box.key}" in form
    if is_locked != (f"was_locked.{box.key}" in form):
        box.is_locked = is_locked
    is_edited = is_retyped(form[box.key], was)
    if is_edited:
        # A script ticks the lock on typing, and reports in `unticked` if the person then unticks it.
        was_unticked = f"was_locked.{box.key}" in form or f"unticked.{box.key}" in form
        box.stays_unlocked = was_unticked and not is_locked
        box.typed = form[box.key]
        box.understand(note)
    if is_edited and box.field == URL and not (box.new or box.fault):
        box.fault = "An edition must have a URL."
    if (is_edited or box.is_locked != box.was_locked) and is_retyped(was, box.text):
        box.fault = f"Meanwhile this has become {box.text or 'empty'}. Save again to go on all the same."
    return is_edited


def _write(
    connection: Connection, edition: Edition, group: FieldGroup, retyped: set[str], note: str
) -> Iterator[ValueEdit]:
    now, round_id = clock.now(), group.round.id if group.round else None
    for box in group.boxes:
        round_ = NEW_ROUND if group.round and not round_id else ""
        target = EditTarget(edition.id, box.field, round_, round_id)
        if box.key in retyped and box.new:
            # A new day keeps the old time and zone. With the same day, omitting them deletes them.
            is_whole = bool(box.value and box.value.text == box.new.text)
            yield (edit := edits.set_value(connection, target, box.new, now, is_whole))
            round_id = edit.round_id
            if box.stays_unlocked:
                edits.set_lock(connection, replace(target, round="", round_id=round_id), False, now)
        elif box.key in retyped and box.value:
            yield edits.remove_value(connection, target, now, typed_text(note))
        elif box.is_locked != box.was_locked and box.value:
            if box.is_locked and note:
                vouched = replace(box.value, evidence=Evidence(typed_text(note), "", 1.0))
                yield edits.set_value(connection, target, vouched, now)
            else:
                yield edits.set_lock(connection, target, box.is_locked, now)


@router.get("/manage/explain/{edition_id:path}")
def explain(service: Served, edition_id: str) -> Response:
    """Serve the page that `explain --html` writes. The CSP allows its inline style by hash."""
    edition = service.database.run(edition_by_id, edition_id)
    html = Explanation.of(edition, service.database, service.settings).as_html()
    (style,) = re.findall("<style>(.*?)</style>", html, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"Content-Security-Policy": policy, "Cache-Control": "no-store"})
