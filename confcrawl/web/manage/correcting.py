"""Editing and locking an edition's values, and seeing why the crawler chose as it did."""

import base64
import hashlib
import re
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from confcrawl.base import clock
from confcrawl.base.errors import InputError
from confcrawl.base.text import count
from confcrawl.formats.account import Account
from confcrawl.model.edition import Edition
from confcrawl.model.schedule import URL, Evidence, Fact, Field
from confcrawl.store import edits, schedules, values
from confcrawl.store.directory.editing import editing
from confcrawl.store.directory.mirror import RowError
from confcrawl.store.edits import NEW_ROUND, Target
from confcrawl.store.queries import Connection
from confcrawl.web.access import Form
from confcrawl.web.manage.fields import Box, Group, groups_of, has_faults, is_retyped
from confcrawl.web.service import Served, edition_by_id

router = APIRouter()


@router.get("/manage/editions/{edition_id:path}")
def show(request: Request, service: Served, edition_id: str) -> Response:
    with service.reading() as connection:
        edition = edition_by_id(connection, edition_id)
        groups = _groups(connection, edition)
    return service.page(request, "manage/edit.html", edition=edition, groups=groups, note="", fault="")


@router.post("/manage/editions/{edition_id:path}")
def save(request: Request, service: Served, form: Form, edition_id: str) -> Response:
    edition, note = service.database.run(edition_by_id, edition_id), form.get("note", "")
    groups: list[Group] = []
    try:
        with editing(service.database, service.settings, [edition.id]) as connection:
            values.lock_edition(connection, edition.id)
            groups = _groups(connection, edition_by_id(connection, edition.id))
            retyped = {box.key for group in groups for box in group.boxes if _take(box, form, note)}
            _refuse_a_repeated_round(groups)
            if has_faults(groups):
                raise InputError("Nothing was saved. See the marked fields.")
            done = sum(_write(connection, edition, group, retyped) for group in groups)
            notes = edits.impossible_orders(connection, edition.id)
    except (InputError, RowError) as error:
        shown = {"edition": edition, "groups": groups, "note": note, "fault": str(error)}
        return service.page(request, "manage/edit.html", 400, **shown)
    if URL in retyped and (table := service.settings["DIRECTORY_TABLE"]):
        notes.append(f"The crawler follows the new URL, but confcrawl never writes one to a row of {table}.")
    outcome = f"Saved {count(done, 'edit')}." if done else "Nothing was changed."
    return service.onward(request, service.links(request).edition(edition.id), outcome, *notes)


def _refuse_a_repeated_round(groups: list[Group]) -> None:
    """As from a second tab, or a second click."""
    boxes = [(group.is_spare, box) for group in groups for box in group.boxes]
    stored = {(box.field, box.value.text) for _, box in boxes if box.value}
    for is_spare, box in boxes:
        if is_spare and box.new and box.field == Field.PAPER and (box.field, box.new.text) in stored:
            box.fault = "A round with this paper deadline is there already."


def _groups(connection: Connection, edition: Edition) -> list[Group]:
    schedule = schedules.load(connection, edition.id)
    groups = groups_of(schedule)
    link = schedule.facts.get(URL) or Fact(edition.url, Evidence("", "", 1.0))
    groups[-1].boxes.append(Box(URL, URL, link))
    return groups


def _take(box: Box, form: Mapping[str, str], note: str) -> bool:
    """Whether its value was retyped. Only what differs from the form as it was sent out is an edit."""
    if box.key not in form:
        return False
    was, is_locked = form.get(f"was.{box.key}", ""), f"lock.{box.key}" in form
    if is_locked != (f"was_locked.{box.key}" in form):
        box.is_locked = is_locked
    is_edited = is_retyped(form[box.key], was)
    if is_edited:
        box.typed = form[box.key]
        box.understand(note)
    if is_edited and box.field == URL and not (box.new or box.fault):
        box.fault = "An edition must have a URL."
    if (is_edited or box.is_locked != box.was_locked) and is_retyped(was, box.text):
        box.fault = f"Meanwhile this has become {box.text or 'empty'}. Save again to go on all the same."
    return is_edited


def _write(connection: Connection, edition: Edition, group: Group, retyped: set[str]) -> int:
    now, round_id, done = clock.now(), group.round.id if group.round else None, 0
    for box in group.boxes:
        target = Target(edition.id, box.field, NEW_ROUND if group.round and not round_id else "", round_id)
        if box.key in retyped and box.new:
            round_id = edits.set_value(connection, target, box.new, now, is_whole=True).round_id
        elif box.key in retyped and box.value:
            edits.remove_value(connection, target, now)
        elif box.is_locked != box.was_locked and box.value:
            edits.set_lock(connection, target, box.is_locked, now)
        else:
            continue
        done += 1
    return done


@router.get("/manage/explain/{edition_id:path}")
def explain(service: Served, edition_id: str) -> Response:
    """The very page that `explain --html` writes. It has its style inline, which the policy names by hash."""
    edition = service.database.run(edition_by_id, edition_id)
    html = Account.of(edition, service.database, service.settings).as_html()
    (style,) = re.findall("<style>(.*?)</style>", html, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"Content-Security-Policy": policy, "Cache-Control": "no-store"})
