"""The API's records, for its OpenAPI description. A test holds them to what formats/ really writes."""

import datetime as dt
from typing import Annotated, Any, Literal

from fastapi import Query
from pydantic import BaseModel, Field

from confcrawl.model.edition import FIRST_YEAR, LAST_YEAR

Upcoming = Annotated[bool, Query(description="Only what has not yet passed.")]
Since = Annotated[
    str | None, Query(max_length=40, description="A day, an instant, or a time ago such as 36h or 7d.")
]
Limit = Annotated[int, Query(ge=1, le=500, description="Items on a page.")]
Day = Annotated[dt.date | None, Field(description="The calendar day as the site prints it.")]
Source = Literal["crawl", "import", "person"]


class Refusal(BaseModel):
    detail: str = Field(description="The cause, in words.")


READING_ANSWERS: dict[int | str, dict[str, Any]] = {
    304: {"description": "It still has the ETag given in If-None-Match."},
    "4XX": {"model": Refusal, "description": "A bad request. A feed gives the cause as plain text."},
}


Struck = Annotated[list[tuple[int, int]], Field(description="From and to where the quote is struck out.")]


class Quotation(BaseModel):
    quote: str
    page: str
    confidence: float = Field(description="The chance that the reading is right.")
    struck: Struck


class Rival(Quotation):
    """A different reading, which waits in review."""

    value: str | None
    time: str | None
    timezone: str | None
    instant: dt.datetime | None


class Evidence(Quotation):
    source: Source | None = Field(None, description="This and the rest only for a stored value.")
    locked: bool | None = None
    confirmed: bool | None = Field(None, description="By the latest visit.")
    confirmed_at: dt.datetime | None = None
    rival: Rival | None = None


class Deadline(Evidence):
    track: str
    round: int | None
    round_name: str | None
    step: str
    date: dt.date
    time: str | None
    timezone: str | None
    instant: dt.datetime | None
    assumed: list[Literal["time", "zone"]]
    time_evidence: Quotation | None
    zone_evidence: Quotation | None


class Round(BaseModel):
    abstract: Day
    paper: Day
    notification: Day
    camera_ready: Day


class Topic(BaseModel):
    """One of OpenAlex's, with its parents."""

    id: str
    name: str
    subfield: str
    field: str
    domain: str


class Edition(Round):
    """The top-level deadlines are those of the main track's next open round, else of its last."""

    id: str = Field(description="It never changes.")
    acronym: str | None
    year: int | None
    url: str
    start: Day
    end: Day
    timezone: str | None = Field(description="The paper deadline's, only where stated.")
    paper_time: str | None
    paper_instant: dt.datetime | None
    place: str | None
    name: str | None
    status: Literal["cancelled", "postponed"] | None
    disputed: list[str] = Field(description="The keys whose value has a rival.")
    tags: list[str]
    topics: list[Topic]
    key_phrases: list[str]
    rounds: list[Round]
    evidence: dict[str, Evidence] = Field(description="By the key of each top-level value.")
    deadlines: list[Deadline] = Field(description="Of every round, step and track.")
    snippet: str | None = Field(None, description="In a search: a passage of the call that has the words.")
    snippet_page: str | None = None


class Change(BaseModel):
    id: str = Field(description="The edition's.")
    acronym: str
    year: int
    field: str
    round: int | None
    old: str | None
    new: str | None
    kind: str
    run: int | None
    seen_at: dt.datetime
    quote: str | None
    page: str | None
    track: str
    old_time: str | None
    old_timezone: str | None
    new_time: str | None
    new_timezone: str | None
    confidence: float | None
    source: str
    change: int = Field(description="This entry's own number.")
    url: str
    struck: Struck


class Editions(BaseModel):
    items: list[Edition]
    next: str | None = Field(description="The URL of the next page.")


class Changes(BaseModel):
    items: list[Change]
    next: str | None = Field(description="The URL of the next page.")


class Site(BaseModel, extra="forbid"):
    url: str
    acronym: str = Field("", max_length=200, description="The conference, if the site is about several.")
    year: int | None = Field(None, ge=FIRST_YEAR, le=LAST_YEAR, description="By default, the one it shows.")
