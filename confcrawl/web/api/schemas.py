"""The API's parameters, and what it wraps around the records."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, Field

from confcrawl.formats.records.types import ChangeRecord, MatchRecord
from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR

Upcoming = Annotated[bool, Query(description="Only what has not yet passed.")]
Since = Annotated[
    str | None, Query(max_length=40, description="A date, a timestamp, or an age such as 36h or 7d.")
]
Steps = Annotated[
    list[str],
    Query(
        default_factory=list,
        max_length=20,
        description="Which dates: deadlines, submissions, events, all, or steps such as rebuttal.",
    ),
]
Limit = Annotated[int, Query(ge=1, le=500, description="Items on a page.")]


class ErrorAnswer(BaseModel):
    detail: str = Field(description="The cause, in words.")


READING_ANSWERS: dict[int | str, dict[str, Any]] = {
    304: {"description": "Unchanged: the ETag matches If-None-Match."},
    "4XX": {"model": ErrorAnswer, "description": "A bad request. A feed gives the cause as plain text."},
}


class _Page(BaseModel, use_attribute_docstrings=True):
    next: str | None
    """The URL of the next page."""


class Editions(_Page):
    items: list[MatchRecord]


class Changes(_Page):
    items: list[ChangeRecord]


class ExtractRequest(BaseModel, extra="forbid"):
    url: str
    acronym: str = Field("", max_length=200, description="The conference, if the site is about several.")
    year: int | None = Field(None, ge=FIRST_YEAR, le=LAST_YEAR, description="Default: the site's own year.")
